import { CommandError } from "../../engine/core";
import type { Engine } from "../../engine/engine";
import { messageOf } from "../../jobs/protocol";
import { ask } from "../ask";
import { readAmount } from "./Options";

function check(engine: Engine, input: HTMLInputElement): void {
  try {
    readAmount(engine, input.value);
    input.setCustomValidity("");
  } catch (error) {
    input.setCustomValidity(error instanceof CommandError ? error.forUser : messageOf(error));
  }
}

export async function askToSimplify(engine: Engine): Promise<void> {
  const { whole, shown } = engine.query<{ whole: number; shown: number }>({ op: "simplify.count" });
  const choice = await ask(
    "Simplify",
    <>
      <label className="stacked">
        Triangles to keep
        <input
          name="amount"
          defaultValue="50%"
          autoComplete="off"
          onInput={(event) => check(engine, event.currentTarget)}
        />
      </label>
      <p className="muted">
        {`It has ${shown.toLocaleString("en")}`}
        {shown === whole ? ". " : `, of ${whole.toLocaleString("en")} at first. `}
        Give a share, or a number such as 5000. The model's file stays as it is, and 100% brings all
        back.
      </p>
    </>,
    ["Simplify"],
  );
  if (!choice) return;
  const { simplify, triangles } = readAmount(engine, choice.fields.amount ?? "");
  await engine.run({ op: "simplify", ...(triangles ? { triangles } : { ratio: simplify }) });
}
