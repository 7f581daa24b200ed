import type { Engine } from "../../engine/engine";
import { ask, NameField } from "../../files/ask";

export async function askForVariantName(engine: Engine, verb: "Add" | "Rename"): Promise<void> {
  const { variants } = engine.query<{ variants: string[] }>({ op: "render.state", variants: true });
  const body = (
    <>
      <NameField value="" />
      {verb === "Add" && variants.length === 0 && (
        <label className="stacked">
          Keep the present look as
          <input
            name="original"
            defaultValue="Original"
            placeholder="No variant"
            autoComplete="off"
          />
        </label>
      )}
    </>
  );
  const reply = await ask(`${verb} variant`, body, [verb]);
  if (!reply) return;
  const [name, original] = [reply.fields.name?.trim(), reply.fields.original?.trim()];
  const op = verb === "Add" ? "variant.add" : "variant.rename";
  await engine.run({ op, name, ...(original ? { original } : {}) });
}
