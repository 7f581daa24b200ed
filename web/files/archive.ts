// A whole workspace as a zip. src/workspace/archive.h says what travels, and takes one in.
import { createElement } from "react";
import type { Engine } from "../engine/engine";
import { zip } from "../jobs/client";
import { listItems } from "../panels/workspace/item";
import { ask } from "./ask";
import { download } from "./transfer";

export const MARKER = "workspace.ffworkspace";

export const sharedFiles = (engine: Engine) =>
  engine.query<{ names: string[]; version: string | null }>({ op: "workspace.files" });

const hasFiles = (engine: Engine) => sharedFiles(engine).names.some((name) => name !== MARKER);

/** The panel also lists what has never been saved. Gives whether to go on. */
async function offerToSave(engine: Engine): Promise<boolean> {
  const { scene } = engine.status;
  const unsaved = listItems(engine).filter(({ file }) => !file);
  const isSceneNew = !scene.file && (scene.unsaved || unsaved.length > 0);
  const names = [...(isSceneNew ? [scene.name] : []), ...unsaved.map(({ name }) => name)];
  if (!names.length) return true;
  const more = names.length > 4 ? ` and ${names.length - 3} more` : "";
  const listed = (more ? names.slice(0, 3) : names).join(", ") + more;
  const choice = await ask(
    "Save before exporting?",
    createElement("p", null, `A zip holds only saved files, so it would lack ${listed}.`),
    [hasFiles(engine) && "Export Without", "Save and Export"],
  );
  if (choice?.answer === "Save and Export") await engine.run({ op: "save" });
  return choice !== null;
}

/** Gives false if the user cancels. */
export async function exportWorkspace(engine: Engine): Promise<boolean> {
  const { storage } = engine;
  await engine.run({ op: "refresh" });
  if (!(await offerToSave(engine))) return false;
  if (!hasFiles(engine))
    throw new Error(`${storage.workspace.name} has no files to export yet. Save a scene first.`);
  const { names } = sharedFiles(engine);
  const files = [];
  for (const name of names)
    files.push({ name, bytes: new Blob([(await storage.read(storage.handle(name))).bytes]) });
  // Only the first save writes the marker, and the zip is known by it.
  if (!names.includes(MARKER)) files.push({ name: MARKER, bytes: new Blob() });
  download(`${storage.workspace.name}.zip`, new Blob([await zip(files)]));
  const { name, unsaved } = engine.status.scene;
  if (unsaved)
    engine.notify({ level: "warning", text: `The zip lacks the unsaved changes to ${name}.` });
  return true;
}
