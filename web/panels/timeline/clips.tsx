import type { Engine } from "../../engine/engine";
import { ask, NameField } from "../../files/ask";
import type { Sheet } from "./types";

export async function renameClip(engine: Engine, copy: boolean): Promise<void> {
  const { clip } = engine.query<Sheet>({ op: "timeline.sheet" });
  const verb = copy ? "Duplicate" : "Rename";
  const reply = await ask(`${verb} clip`, <NameField value={copy ? `${clip} copy` : clip} />, [
    verb,
  ]);
  if (reply) await engine.run({ op: "clip.rename", name: reply.fields.name?.trim(), copy });
}
