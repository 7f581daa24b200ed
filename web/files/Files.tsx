// The File menu's intents, the page's watch on the workspace, and the bar that says what is wrong.
import { CircleAlert, TriangleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Engine } from "../engine/engine";
import { useEngine, useStatus } from "../engine/hooks";
import { expectJob } from "../jobs/client";
import { keepScenePicture } from "../panels/workspace/Picture";
import { handleIntent, raiseIntent, type IntentHandler } from "../shell/intents";
import { Button, IconButton } from "../widgets/Button";
import { ConflictAlert, resolveConflicts } from "./Conflicts";
import { importChosen, importChosenMaps, importChosenWorkspace } from "./dialogs";
import { showOpen, showWorkspaces } from "./dialogs";
import { EvictionWarning } from "./EvictionWarning";
import "./files.css";
import { downloadScene, downloadWorkspace, save, saveAs, wouldLoseWork } from "./saving";
import { droppedFiles } from "./transfer";

const REFRESH_MS = 10_000;

const intents: Record<string, IntentHandler> = {
  "file.new": (engine) => engine.run({ op: "new" }),
  "file.open": showOpen,
  "file.save": save,
  "file.save_as": saveAs,
  "file.conflicts": resolveConflicts,
  "file.import": (engine) => importChosen(engine, { multiple: true }),
  "file.import_folder": (engine) => importChosen(engine, { webkitdirectory: true }),
  "file.import_maps": importChosenMaps,
  "file.export": async () => (await import("./deliver/ExportDialog")).showExportDialog(),
  "file.publish": async () => (await import("./deliver/PublishDialog")).showPublishDialog(),
  simplify: async (engine) => (await import("./deliver/simplify")).askToSimplify(engine),
  "file.workspaces": showWorkspaces,
  "file.import_workspace": importChosenWorkspace,
  "file.export_workspace": downloadWorkspace,
};

/** Looks for changes made outside. A failure is left for the next edit or save to report. */
function watchFolder(engine: Engine, signal: AbortSignal): void {
  let isLooking = false;
  const look = async () => {
    if (isLooking || document.hidden) return;
    isLooking = true;
    await engine
      .complete()
      .then(() => engine.run({ op: "refresh" }))
      .catch(() => undefined);
    isLooking = false;
  };
  const timer = setInterval(() => void look(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["focus", "visibilitychange"])
    addEventListener(type, () => void look(), { signal });
}

/** Takes the files that no panel stopped. Left alone, one would replace the page. */
function catchDrops(engine: Engine, signal: AbortSignal): void {
  const take = (event: DragEvent) => {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    const place = !(event.target as Element).closest(".workspace");
    droppedFiles(transfer)
      .then((files) => engine.importFiles(files, { place }))
      .catch(engine.report);
  };
  addEventListener("dragover", take, { signal });
  addEventListener("dragenter", expectJob, { signal });
  addEventListener("drop", take, { signal });
}

function Alerts() {
  const engine = useEngine();
  const journalError = useStatus((status) => status.journal_error);
  const [notice, setNotice] = useState(engine.storage.capabilities.notice);
  const workspaces = engine.storage.capabilities.overwriteInPlace && (
    <Button onClick={() => raiseIntent(engine, "file.workspaces")}>Workspaces…</Button>
  );
  return (
    <>
      {notice && (
        <div className="alert" role="alert">
          <TriangleAlert />
          <span>{notice}</span>
          {workspaces}
          <IconButton icon={X} label="Dismiss" onClick={() => setNotice(null)} />
        </div>
      )}
      <ConflictAlert />
      <EvictionWarning />
      {journalError && (
        <div className="alert error" role="alert">
          <CircleAlert />
          <span>
            <b>Your changes are not being stored.</b> {journalError}
          </span>
          <Button onClick={() => downloadScene(engine)}>Download a Copy</Button>
          <Button onClick={() => engine.act({ op: "refresh" })}>Retry</Button>
        </div>
      )}
    </>
  );
}

export function Files() {
  const engine = useEngine();
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    for (const [name, handler] of Object.entries(intents))
      signal.addEventListener("abort", handleIntent(name, handler));
    watchFolder(engine, signal);
    catchDrops(engine, signal);
    signal.addEventListener("abort", keepScenePicture(engine));
    const warn = (event: Event) => wouldLoseWork(engine) && event.preventDefault();
    addEventListener("beforeunload", warn, { signal });
    return () => stop.abort();
  }, [engine]);
  return <Alerts />;
}
