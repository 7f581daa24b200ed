import type { Engine } from "../../engine/engine";
import { ask, NameField } from "../ask";
import { readAmount } from "./Options";

export async function askToSimplify(engine: Engine): Promise<void> {
  const choice = await ask(
    "Simplify",
    <>
      <NameField label="Triangles to keep" value="50%" />
      <p className="muted">
        A share, or a number such as 5000. The model's file stays as it is, and 100% brings all
        back.
      </p>
    </>,
    ["Simplify"],
  );
  if (!choice) return;
  const { simplify, triangles } = readAmount(choice.fields.name ?? "");
  await engine.run({ op: "simplify", ...(triangles ? { triangles } : { ratio: simplify }) });
}
