// A whole workspace as a zip. The engine says what goes in.
import { createElement } from "react";
import type { Engine } from "../engine/engine";
import { zip } from "../jobs/client";
import { ask } from "./ask";
import { download } from "./transfer";

/** See src/workspace/archive_commands.c. */
interface Contents {
  names: string[];
  blank_files: string[];
  user_file_count: number;
  version: string | null;
  question?: string;
  warning?: string;
}

export const sharedFiles = (engine: Engine): Contents => engine.query({ op: "workspace.files" });

/** Gives whether to go on. */
async function offerToSave(engine: Engine): Promise<boolean> {
  const { question, user_file_count } = sharedFiles(engine);
  if (!question) return true;
  const choice = await ask("Save before exporting?", createElement("p", null, question), [
    user_file_count > 0 && "Export Without",
    "Save and Export",
  ]);
  if (choice?.answer === "Save and Export") await engine.run({ op: "save" });
  return choice !== null;
}

/** Gives false if the user cancels. */
export async function exportWorkspace(engine: Engine): Promise<boolean> {
  const { storage } = engine;
  await engine.run({ op: "refresh" });
  if (!(await offerToSave(engine))) return false;
  const { names, blank_files, user_file_count, warning } = sharedFiles(engine);
  if (!user_file_count)
    throw new Error(`${storage.workspace.name} has no files to export yet. Save a scene first.`);
  const files = blank_files.map((name) => ({ name, bytes: new Blob() }));
  for (const name of names)
    files.push({ name, bytes: new Blob([(await storage.read(storage.handle(name))).bytes]) });
  download(`${storage.workspace.name}.zip`, new Blob([await zip(files)]));
  if (warning) engine.notify({ level: "warning", text: warning });
  return true;
}
