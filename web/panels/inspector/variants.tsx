import type { Engine } from "../../engine/engine";
import { ask, NameField } from "../../files/ask";

export async function askForVariantName(engine: Engine, verb: "Add" | "Rename"): Promise<void> {
  const reply = await ask(`${verb} variant`, <NameField value="" />, [verb]);
  const op = verb === "Add" ? "variant.add" : "variant.rename";
  if (reply) await engine.run({ op, name: reply.fields.name?.trim() });
}
