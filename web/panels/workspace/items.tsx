// What the user can do with each kind of thing in the workspace.
import { ArchiveRestore, FilePlus, FolderInput, FolderOpen, Mountain } from "lucide-react";
import {
  PaintBucket,
  Pencil,
  Plus,
  RefreshCw,
  SquarePen,
  Trash2,
  type LucideIcon,
} from "lucide-react";
import type { Engine } from "../../engine/engine";
import type { Command } from "../../engine/types";
import { ask } from "../../files/ask";
import { chooseFiles } from "../../files/transfer";
import type { MenuItem } from "../../widgets/Menu";
import { showFolder, showMove } from "./filing";
import { canMove, findUsers, keyOf, nameOfAll, subjects, type Item, type Subject } from "./item";
import { Users } from "./Users";

export { listItems } from "./item";

function wayBack(items: Subject[]): string {
  const edits = items.filter(({ kind }) => kind === "prefab" || kind === "material");
  const it = items.length === 1 ? "it" : "them";
  if (edits.length === items.length) return `Undo brings ${it} back.`;
  return edits.length
    ? "Undo brings back prefabs and materials, and the rest is in the trash."
    : `You can restore ${it} from the trash.`;
}

/** Asks first, if any is in use. */
export async function deleteItem(engine: Engine, ...items: Subject[]): Promise<void> {
  const users = await findUsers(engine, items);
  const isOne = items.length === 1 && items[0]?.kind !== "folder";
  const question = (
    <>
      <p>
        {isOne || (items.length === 1 ? "Something in " : "Some of these ")}
        <b>{nameOfAll(items)}</b> {items.length === 1 ? "is" : "are"} used by:
      </p>
      <Users users={users} />
      <p className="muted">They keep their references, and do without. {wayBack(items)}</p>
    </>
  );
  if (users.length && !(await ask("Delete something in use?", question, ["Delete"]))) return;
  await engine.run({ op: "asset.delete", ...subjects(items) });
  engine.notify({ level: "info", text: `Deleted ${nameOfAll(items)}. ${wayBack(items)}` });
}

export async function emptyTrash(engine: Engine): Promise<void> {
  const question = <p>All that is in it will be deleted for good.</p>;
  if (await ask("Empty the trash?", question, ["Empty Trash"]))
    await engine.run({ op: "trash.empty" });
}

export async function supplyFiles(engine: Engine): Promise<void> {
  const files = await chooseFiles({ multiple: true });
  if (files.length) await engine.importFiles(files);
}

async function reimport(engine: Engine, item: Item): Promise<void> {
  const files = await chooseFiles({ multiple: item.kind === "model" });
  if (files.length) await engine.importFiles(files, { replace: keyOf(item) });
}

async function restore(engine: Engine, items: Item[]): Promise<void> {
  for (const { file } of items) await engine.run({ op: "asset.restore", file });
  engine.notify({ level: "info", text: `Restored ${nameOfAll(items)}.` });
}

/** What can be done to one item or to many. */
export function sharedDeeds(engine: Engine, items: Item[]): MenuItem[] {
  const attempt = (work: () => Promise<void>) => () => void work().catch(engine.report);
  if (items[0]?.kind === "trash")
    return [{ label: "Restore", icon: ArchiveRestore, run: attempt(() => restore(engine, items)) }];
  const move = {
    label: "Move to…",
    icon: FolderInput,
    shortcut: "M",
    run: () => showMove(engine, items),
  };
  const remove = attempt(() => deleteItem(engine, ...items));
  return [
    ...(items.every(canMove) ? [move] : []),
    { label: "Delete", icon: Trash2, shortcut: "Delete", run: remove },
  ];
}

/** The first is what a double-click does. */
export function deedsOf(engine: Engine, item: Item, rename: () => void): MenuItem[] {
  const { id, file } = item;
  const deed = (label: string, icon: LucideIcon, work: Command | typeof reimport): MenuItem => ({
    label,
    icon,
    run: () => {
      const done = typeof work === "function" ? work(engine, item) : engine.run(work);
      done.catch(engine.report);
    },
  });
  const place = deed("Add to Scene", Plus, { op: "view.add_prefab", prefab: id });
  const replace = deed("Re-import from…", RefreshCw, reimport);
  const supply = item.missing.length ? [deed("Supply Missing Files…", FilePlus, supplyFiles)] : [];
  const asSky = { op: "set", field: "environment", value: { sky: "image", image: id } };
  const sky = /\.(hdr|exr)$/i.test(file ?? "") ? [deed("Use as Sky", Mountain, asSky)] : [];
  const shared = sharedDeeds(engine, [item]);
  const manage = [{ label: "Rename", icon: Pencil, shortcut: "F2", run: rename }, ...shared];
  return {
    folder: [{ label: "Open", icon: FolderOpen, run: () => showFolder(keyOf(item)) }, ...manage],
    draft: [deed("Open", FolderOpen, { op: "open.draft", file }), ...shared],
    scene: [deed("Open", FolderOpen, { op: "open", file }), ...manage],
    prefab: [deed("Edit Prefab", SquarePen, { op: "prefab.edit", prefab: id }), place, ...manage],
    model: [place, replace, ...supply, ...manage],
    material: [
      deed("Assign to Selection", PaintBucket, { op: "material.assign", material: id }),
      ...manage,
    ],
    image: [...sky, ...manage, replace],
    trash: shared,
  }[item.kind];
}
