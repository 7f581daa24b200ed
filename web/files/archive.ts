// A whole workspace as a zip. src/app/sharing.h says what travels, and takes one in.
import type { Engine } from "../engine/engine";
import { zip } from "../jobs/client";
import { download } from "./transfer";

export const MARKER = "workspace.ffworkspace";

export const sharedFiles = (engine: Engine) =>
  engine.query<{ names: string[]; version: string | null }>({ op: "workspace.files" });

export async function exportWorkspace(engine: Engine): Promise<void> {
  const { storage } = engine;
  await engine.run({ op: "refresh" });
  const { names } = sharedFiles(engine);
  const files = [];
  for (const name of names)
    files.push({ name, bytes: new Blob([(await storage.read(storage.handle(name))).bytes]) });
  // Only the first save writes the marker, and the zip is known by it.
  if (!names.includes(MARKER)) files.push({ name: MARKER, bytes: new Blob() });
  download(`${storage.workspace.name}.zip`, new Blob([await zip(files)]));
}
