// Save and Save As, and what to ask when a save is refused or fails.
import type { Engine } from "../engine/engine";
import { messageOf } from "../jobs/protocol";
import { exportWorkspace, sharedFiles } from "./archive";
import { ask, NameField } from "./ask";
import { resolveConflicts } from "./Conflicts";
import { download } from "./transfer";

/** An append past this size may be too large for the browser to hold through a reload. */
const SURELY_HELD_SIZE = 500_000;

/** The version of the workspace that the user last took away. */
const downloaded = new WeakMap<Engine, string | null>();

export function wouldLoseWork(engine: Engine): boolean {
  const { scene, journal_error, journal_lags } = engine.status;
  if (!engine.storage.capabilities.overwriteInPlace)
    return scene.unsaved || sharedFiles(engine).version !== (downloaded.get(engine) ?? null);
  const isBehind = journal_lags || engine.host.unsentSize > SURELY_HELD_SIZE;
  return scene.unsaved && (journal_error !== null || isBehind);
}

/** It needs no storage, so it is also the way out when that fails. */
export function downloadScene(engine: Engine, name = engine.status.scene.name): void {
  const text = engine.query<string>({ op: "save.text" });
  download(name.replace(/(\.ffscene)?$/i, ".ffscene"), new Blob([text]));
}

export async function downloadWorkspace(engine: Engine): Promise<void> {
  if (await exportWorkspace(engine)) downloaded.set(engine, sharedFiles(engine).version);
}

interface SaveOptions {
  file?: string;
  replace?: boolean;
  overwrite?: boolean;
}

async function askToReplace(engine: Engine, options: SaveOptions, name: string): Promise<boolean> {
  const body = (
    <p>
      <b>{name}</b> already exists.
    </p>
  );
  const choice = await ask("Replace the scene?", body, ["Replace", "Choose Another Name"]);
  if (!choice) return false;
  return choice.answer === "Replace"
    ? write(engine, { ...options, replace: true })
    : writeAs(engine);
}

/** For files that cannot be merged: they are unreadable, or have changed again in mid-save. */
async function askToOverwrite(engine: Engine, options: SaveOptions): Promise<boolean> {
  const { conflicts, scene } = engine.status;
  const choice = await ask(
    "Changed outside this editor",
    <>
      <p>
        Something else has changed <b>{conflicts.join(", ")}</b>, and that could not be merged with
        your changes. Nothing has been saved yet.
      </p>
      <p className="muted">If Git has left conflict markers there, remove them and retry.</p>
    </>,
    ["Overwrite", conflicts.join() === scene.file && "Save As…", "Retry"],
  );
  if (!choice) return false;
  if (choice.answer === "Save As…") return writeAs(engine);
  return write(engine, { ...options, overwrite: choice.answer === "Overwrite" });
}

async function askAboutRefusal(engine: Engine, options: SaveOptions): Promise<boolean> {
  const { conflicts, conflict_count, scene } = engine.status;
  const [first = ""] = conflicts;
  if (options.file && conflicts.length === 1 && first !== scene.file && first.endsWith(".ffscene"))
    return askToReplace(engine, options, first);
  if (conflict_count === 0) return askToOverwrite(engine, options);
  return (await resolveConflicts(engine)) && write(engine, options);
}

/** Gives whether the scene was saved in the end. */
async function write(engine: Engine, options: SaveOptions = {}): Promise<boolean> {
  try {
    await engine.run({ op: "save", ...options });
    return true;
  } catch (error) {
    if (engine.status.conflicts.length) return askAboutRefusal(engine, options);
    const choice = await ask(
      "The scene was not saved",
      <>
        <p role="alert">{messageOf(error)}</p>
        <p className="muted">Your changes are still here, and no file has been damaged.</p>
      </>,
      ["Download a Copy", "Save As…", "Retry"],
    );
    if (choice?.answer === "Retry") return write(engine, options);
    if (choice?.answer === "Save As…") return writeAs(engine);
    if (choice) downloadScene(engine);
    return false;
  }
}

async function writeAs(engine: Engine): Promise<boolean> {
  const { workspace, capabilities } = engine.storage;
  const { file, name } = engine.status.scene;
  const lasts = capabilities.overwriteInPlace;
  const choice = await ask(
    "Save the scene",
    <>
      <NameField value={file?.replace(/\.ffscene$/i, "") ?? name} />
      <p className="muted">
        {lasts
          ? `It goes into the workspace ${workspace.name}.`
          : "Nothing is kept in this browser, so the scene is downloaded: as a zip, if it has other files with it."}
      </p>
    </>,
    lasts ? ["Download a Copy", "Save"] : ["Download"],
  );
  const chosen = choice?.fields.name?.trim();
  if (choice?.answer === "Download a Copy") downloadScene(engine, chosen);
  else if (choice) return write(engine, { file: chosen });
  return false;
}

export async function saveAs(engine: Engine): Promise<void> {
  if (!(await writeAs(engine)) || engine.storage.capabilities.overwriteInPlace) return;
  if (sharedFiles(engine).user_file_count > 1) return downloadWorkspace(engine);
  downloadScene(engine);
  downloaded.set(engine, sharedFiles(engine).version);
}

/** A scene that is new, or was opened from outside the workspace, has no file to overwrite. */
export async function save(engine: Engine): Promise<void> {
  const inPlace = engine.storage.capabilities.overwriteInPlace && engine.status.scene.file !== null;
  await (inPlace ? write(engine) : saveAs(engine));
}
