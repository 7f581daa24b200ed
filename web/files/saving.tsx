// Save and Save As, and what to ask when a save is refused or fails.
import type { Engine } from "../engine/engine";
import { messageOf } from "../jobs/protocol";
import { exportWorkspace, MARKER, sharedFiles } from "./archive";
import { ask, NameField } from "./ask";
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

async function settleConflict(engine: Engine, file?: string): Promise<boolean> {
  const { conflicts, scene } = engine.status;
  const names = <b>{conflicts.join(", ")}</b>;
  if (
    file &&
    conflicts.length === 1 &&
    conflicts[0] !== scene.file &&
    conflicts[0]?.startsWith(file)
  ) {
    const body = <p>{names} already exists.</p>;
    const choice = await ask("Replace the scene?", body, ["Replace", "Choose Another Name"]);
    if (!choice) return false;
    return choice.answer === "Replace" ? write(engine, file, true) : writeAs(engine);
  }
  const choice = await ask(
    "Changed outside this editor",
    <>
      <p>
        Something else has changed {names} since it was opened here. Nothing has been saved yet.
      </p>
      {scene.file && <p className="muted">If you open theirs, your changes are kept as a draft.</p>}
    </>,
    [
      "Overwrite",
      scene.file !== null && "Open Theirs",
      conflicts.join() === scene.file && "Save As…",
    ],
  );
  if (choice?.answer === "Overwrite") return write(engine, file, true);
  if (choice?.answer === "Save As…") return writeAs(engine);
  if (choice?.answer === "Open Theirs") {
    await engine.run({ op: "open", file: scene.file });
    await engine.run({ op: "refresh" }); // for prefabs and materials that had edits until now
  }
  return false;
}

/** Gives whether the scene was saved in the end. */
async function write(engine: Engine, file?: string, overwrite = false): Promise<boolean> {
  try {
    await engine.run({ op: "save", file, overwrite });
    return true;
  } catch (error) {
    if (engine.status.conflicts.length) return settleConflict(engine, file);
    const choice = await ask(
      "The scene was not saved",
      <>
        <p role="alert">{messageOf(error)}</p>
        <p className="muted">Your changes are still here, and no file has been damaged.</p>
      </>,
      ["Download a Copy", "Save As…", "Retry"],
    );
    if (choice?.answer === "Retry") return write(engine, file, overwrite);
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
  else if (choice) return write(engine, chosen);
  return false;
}

export async function saveAs(engine: Engine): Promise<void> {
  if (!(await writeAs(engine)) || engine.storage.capabilities.overwriteInPlace) return;
  if (sharedFiles(engine).names.filter((name) => name !== MARKER).length > 1)
    return downloadWorkspace(engine);
  downloadScene(engine);
  downloaded.set(engine, sharedFiles(engine).version);
}

/** A scene that is new, or was opened from outside the workspace, has no file to overwrite. */
export async function save(engine: Engine): Promise<void> {
  const inPlace = engine.storage.capabilities.overwriteInPlace && engine.status.scene.file !== null;
  await (inPlace ? write(engine) : saveAs(engine));
}
