// Making folders, renaming and moving. The palette reaches these while the panel is closed, so the
// panel's place and choice are kept here.
import { Folder, FolderPlus, House } from "lucide-react";
import type { Engine } from "../../engine/engine";
import type { DroppedFile } from "../../engine/types";
import { ask, NameField } from "../../files/ask";
import { handleIntent } from "../../shell/intents";
import { Chooser, type Choice } from "../../widgets/Chooser";
import { Dialog } from "../../widgets/Dialog";
import { showOverlay } from "../../widgets/overlays";
import { Store } from "../../widgets/store";
import { canMove, findUsers, keyOf, listItems, nameOfAll, subjects, type Item } from "./item";
import { Users } from "./Users";

export const TOP = "Top level";

/** The path of the folder that the panel shows. */
export const openFolder = new Store("");
/** The keys of the chosen tiles. The last is the one that the keyboard is on. */
export const chosenKeys = new Store<string[]>([]);

export function showFolder(path: string, chosen: string[] = []): void {
  openFolder.set(path);
  chosenKeys.set(chosen);
}

/** The folders that lead to `path`, itself included. It is empty if there is no such folder. */
export function trailTo(path: string, items: Item[]): Item[] {
  const folder = items.find(({ kind, file }) => kind === "folder" && file === path);
  return folder ? [...trailTo(folder.folder, items), folder] : [];
}

/** Gives the path of the new folder, or null for Cancel. */
async function askForFolder(engine: Engine): Promise<string | null> {
  const parent = trailTo(openFolder.get(), listItems(engine, "", true)).at(-1);
  const title = parent ? `New folder in ${parent.name}` : "New folder";
  const name = (await ask(title, <NameField value="" />, ["Create"]))?.fields.name?.trim();
  if (name === undefined) return null;
  return engine.run({ op: "folder.create", folder: parent ? `${keyOf(parent)}/${name}` : name });
}

export async function createFolder(engine: Engine): Promise<void> {
  const path = await askForFolder(engine);
  if (path === null) return;
  const made = listItems(engine, "", true).find(({ file }) => file === path);
  showFolder(made?.folder ?? "", [path]);
  engine.notify({ level: "info", text: `Made the folder ${path}.` });
}

/** A model's file names its textures, and only Firefly knows where one has gone. */
async function confirmRelinking(engine: Engine, items: Item[], verb: "Rename" | "Move") {
  if (!items.some(({ kind }) => kind === "image" || kind === "folder")) return true;
  const models = (await findUsers(engine, items)).filter(({ kind }) => kind === "model");
  const question = (
    <>
      <p>
        <b>{nameOfAll(items)}</b> is used by:
      </p>
      <Users users={models} />
      <p className="muted">
        Firefly keeps the link. Another program that opens the model’s file will no longer find it.
      </p>
    </>
  );
  return !models.length || (await ask(`${verb} what a model uses?`, question, [verb])) !== null;
}

export async function renameItem(engine: Engine, item: Item, name: string): Promise<void> {
  if (name === item.name) return;
  if (name.trim() && !(await confirmRelinking(engine, [item], "Rename"))) return;
  const subject = item.id ? { asset: item.id } : subjects([item]);
  const path = await engine.run<string>({ op: "asset.rename", name, ...subject });
  if (!item.id) chosenKeys.set([path]);
}

export async function moveItems(engine: Engine, items: Item[], to: string): Promise<void> {
  const moving = items.filter((item) => canMove(item) && item.folder !== to);
  if (!moving.length || !(await confirmRelinking(engine, moving, "Move"))) return;
  await engine.run({ op: "asset.move", to, ...subjects(moving) });
  const place = to ? to.replace(/.*\//, "") : "the top level";
  engine.notify({ level: "info", text: `Moved ${nameOfAll(moving)} to ${place}.` });
}

export async function importInto(engine: Engine, files: DroppedFile[], to: string): Promise<void> {
  const asset = files.length ? await engine.importFiles(files, { place: false }) : [];
  if (to && asset.length) await engine.run({ op: "asset.move", to, asset });
}

/** Whether any of them could go into the folder `to`, and none would go into itself. */
export const canMoveTo = (items: Item[], to: string): boolean =>
  items.some((item) => canMove(item) && item.folder !== to) &&
  !items.some((item) => item.kind === "folder" && `${to}/`.startsWith(`${keyOf(item)}/`));

function choose(title: string, label: string, choices: Choice[]): void {
  showOverlay((close) => (
    <Dialog title={title} className="question" onClose={close}>
      <Chooser label={label} choices={choices} onClose={close} />
    </Dialog>
  ));
}

export function showMove(engine: Engine, items: Item[]): void {
  const move = (to: string | null) => (to === null ? undefined : moveItems(engine, items, to));
  const place = (label: string, to: string, group: string, Icon = Folder): Choice => ({
    label,
    group,
    picture: <Icon />,
    disabled: !canMoveTo(items, to),
    run: () => void move(to)?.catch(engine.report),
  });
  const folders = listItems(engine, "", true).filter(({ kind }) => kind === "folder");
  choose(`Move ${nameOfAll(items)} to`, "Search folders", [
    place(TOP, "", "", House),
    ...folders.map((folder) => place(folder.name, keyOf(folder), folder.folder)),
    {
      label: "New Folder…",
      picture: <FolderPlus />,
      run: () => void askForFolder(engine).then(move).catch(engine.report),
    },
  ]);
}

/** With no tile chosen, it first asks what to move. */
function moveChosen(engine: Engine): void {
  const keys = new Set(chosenKeys.get());
  const all = listItems(engine, "", true).filter(canMove);
  const chosen = all.filter((item) => keys.has(keyOf(item)));
  if (chosen.length) {
    showMove(engine, chosen);
    return;
  }
  const choices = all.map((item) => ({
    label: item.name,
    group: item.folder,
    run: () => showMove(engine, [item]),
  }));
  choose("Move to a folder", "Search the workspace", choices);
}

handleIntent("workspace.new_folder", createFolder);
handleIntent("workspace.move", moveChosen);
