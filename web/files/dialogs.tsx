// Open, Import, and the choice of a workspace.
import { FileUp, Folder } from "lucide-react";
import type { Engine, ImportOptions } from "../engine/engine";
import type { Id } from "../engine/types";
import { listItems } from "../panels/workspace/item";
import { Picture } from "../panels/workspace/Picture";
import type { Workspace } from "../storage/storage";
import { expectJob } from "../jobs/client";
import { Button } from "../widgets/Button";
import { Chooser } from "../widgets/Chooser";
import { Dialog } from "../widgets/Dialog";
import { showOverlay } from "../widgets/overlays";
import { ask, NameField } from "./ask";
import { wouldLoseWork } from "./saving";
import { chooseFiles } from "./transfer";

export async function importChosen(
  engine: Engine,
  how: Parameters<typeof chooseFiles>[0],
  options?: ImportOptions,
): Promise<Id[]> {
  expectJob();
  const files = await chooseFiles(how);
  return files.length ? engine.importFiles(files, options) : [];
}

export async function importChosenMaps(engine: Engine): Promise<void> {
  const images = await importChosen(engine, { multiple: true }, { pictures: true });
  if (images.length) await engine.run({ op: "material.from_maps", images, assign: true });
}

export async function importChosenWorkspace(engine: Engine): Promise<void> {
  const files = await chooseFiles({ accept: ".zip" });
  if (files.length) await engine.runOnFiles({ op: "workspace.import" }, files);
}

export function showOpen(engine: Engine): void {
  const choices = listItems(engine)
    .filter(({ kind }) => kind === "scene" || kind === "draft")
    .map((item) => ({
      label: item.name,
      group: item.kind === "draft" ? "Draft" : item.file?.replace(/\/?[^/]*$/, ""),
      picture: <Picture item={item} />,
      run: () => engine.act({ op: item.kind === "draft" ? "open.draft" : "open", file: item.file }),
    }));
  showOverlay((close) => (
    <Dialog title="Open a scene" className="question" onClose={close}>
      {choices.length ? (
        <Chooser label="Search scenes" choices={choices} onClose={close} />
      ) : (
        <p>No scene has been saved in {engine.storage.workspace.name} yet.</p>
      )}
      <footer>
        <Button
          icon={FileUp}
          onClick={() => {
            close();
            importChosen(engine, { accept: ".ffscene,.zip" }).catch(engine.report);
          }}
        >
          Open a File…
        </Button>
      </footer>
    </Dialog>
  ));
}

/** The page starts afresh in the other workspace. Unsaved work waits in this one's journal. */
async function enter(engine: Engine, open: () => Promise<Workspace | null>): Promise<void> {
  const { id } = engine.storage.workspace;
  if (engine.status.task) throw new Error(`${engine.status.task} has not finished yet.`);
  const workspace = await open();
  if (workspace?.id === id) await engine.run({ op: "refresh" });
  else if (workspace) location.reload();
}

async function choose(engine: Engine, verb: "Open" | "Create"): Promise<Workspace | null> {
  const { storage } = engine;
  const open = (text: string) => (verb === "Open" ? storage.open(text) : storage.create(text));
  const { chooseBy } = storage.capabilities;
  if (chooseBy === "picker") return open("");
  const field =
    chooseBy === "path" ? (
      <NameField label="Folder" value={storage.workspace.location.replace(/[^/]*$/, "")} />
    ) : (
      <NameField value="" />
    );
  const choice = await ask(`${verb} a workspace`, field, [verb]);
  return choice && open(choice.fields.name ?? "");
}

export async function showWorkspaces(engine: Engine): Promise<void> {
  const { storage } = engine;
  if (!storage.capabilities.overwriteInPlace)
    throw new Error("This browser keeps no workspaces. Export and import them as zips instead.");
  // Only this workspace is on offer then: choosing it asks for a permission that was lost.
  const isStuck = wouldLoseWork(engine);
  const recent = await storage.recent();
  showOverlay((close) => {
    const go = (open: () => Promise<Workspace | null>) => () => {
      close();
      enter(engine, open).catch(engine.report);
    };
    return (
      <Dialog title="Workspaces" className="question" onClose={close}>
        <div className="workspaces scroll" role="group" aria-label="Recent workspaces">
          {recent.map(({ id, name, location }) => (
            <button
              key={id}
              className="row"
              aria-current={id === storage.workspace.id}
              disabled={isStuck && id !== storage.workspace.id}
              title={location}
              onClick={go(() => storage.openRecent(id))}
            >
              <Folder />
              <b className="clipped">{name}</b>
              <span className="muted grow">{location}</span>
            </button>
          ))}
        </div>
        <p className="muted">
          {isStuck
            ? "Your latest changes have not been stored yet, so this workspace must stay open."
            : "Unsaved changes wait in their workspace until you come back."}
        </p>
        <footer>
          <Button disabled={isStuck} onClick={go(() => choose(engine, "Create"))}>
            New Workspace…
          </Button>
          <Button disabled={isStuck} primary onClick={go(() => choose(engine, "Open"))}>
            Open Workspace…
          </Button>
        </footer>
      </Dialog>
    );
  });
}
