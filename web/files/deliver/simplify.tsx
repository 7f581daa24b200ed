import type { Engine } from "../../engine/engine";
import { messageOf } from "../../jobs/protocol";
import { ask } from "../ask";
import { readAmount } from "./Options";

function check({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  try {
    readAmount(input.value);
    input.setCustomValidity("");
  } catch (error) {
    input.setCustomValidity(messageOf(error));
  }
}

export async function askToSimplify(engine: Engine): Promise<void> {
  const choice = await ask(
    "Simplify",
    <>
      <label className="stacked">
        Triangles to keep
        <input name="amount" defaultValue="50%" autoComplete="off" onInput={check} />
      </label>
      <p className="muted">
        A share, or a number such as 5000. The model's file stays as it is, and 100% brings all
        back.
      </p>
    </>,
    ["Simplify"],
  );
  if (!choice) return;
  const { simplify, triangles } = readAmount(choice.fields.amount ?? "");
  await engine.run({ op: "simplify", ...(triangles ? { triangles } : { ratio: simplify }) });
}
