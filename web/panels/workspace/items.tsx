// What the workspace holds, and what the user can do with each kind of thing.
import { ArchiveRestore, FilePlus, FolderOpen, Mountain, PaintBucket } from "lucide-react";
import { Pencil, Plus, RefreshCw, SquarePen, Trash2, type LucideIcon } from "lucide-react";
import type { Engine } from "../../engine/engine";
import type { Command, Id } from "../../engine/types";
import { ask } from "../../files/ask";
import { chooseFiles } from "../../files/transfer";
import type { MenuItem } from "../../widgets/Menu";

/** See src/app/asset_list.c. */
export interface Item {
  kind: "draft" | "scene" | "prefab" | "model" | "material" | "image" | "trash";
  name: string;
  /** Null for what is only a file: a scene, a draft, or something in the trash. */
  id: Id | null;
  /** These four are absent until it is first saved. */
  file?: string;
  size?: number;
  thumbnail?: string;
  has_thumbnail?: boolean;
  loaded: boolean;
  /** The files that a loaded model names and lacks. */
  missing: string[];
}

export const keyOf = (item: Item): string => item.id ?? item.file ?? "";

export const listItems = (engine: Engine, search = ""): Item[] =>
  engine.query({ op: "assets", search, other_tabs: engine.host.tabs });

/** How commands name it. */
export const subject = (item: Pick<Item, "id" | "file">) =>
  item.id ? { asset: item.id } : { file: item.file };

/** Asks first, if it is in use. */
export async function deleteItem(
  engine: Engine,
  item: Pick<Item, "kind" | "name" | "id" | "file">,
): Promise<void> {
  const users = item.id
    ? await engine.run<{ kind: string; name: string }[]>({ op: "asset.users", asset: item.id })
    : [];
  const isEdit = item.kind === "prefab" || item.kind === "material";
  const wayBack = isEdit ? "Undo brings it back." : "It can be restored from the trash.";
  const question = (
    <>
      <p>
        <b>{item.name}</b> is used by:
      </p>
      <ul aria-label="Users">
        {users.map(({ kind, name }, index) => (
          <li key={index}>
            {name} <span className="muted">({kind})</span>
          </li>
        ))}
      </ul>
      <p className="muted">They keep their references, and show a placeholder. {wayBack}</p>
    </>
  );
  if (users.length && !(await ask("Delete something in use?", question, ["Delete"]))) return;
  await engine.run({ op: "asset.delete", ...subject(item) });
  engine.notify({ level: "info", text: `Deleted ${item.name}. ${wayBack}` });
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
  const sky = /\.hdr$/i.test(file ?? "") ? [deed("Use as Sky", Mountain, asSky)] : [];
  const remove = { ...deed("Delete", Trash2, deleteItem), shortcut: "Delete" };
  const manage = [{ label: "Rename", icon: Pencil, shortcut: "F2", run: rename }, remove];
  return {
    draft: [deed("Open", FolderOpen, { op: "open.draft", file }), remove],
    scene: [deed("Open", FolderOpen, { op: "open", file }), ...manage],
    prefab: [deed("Edit Prefab", SquarePen, { op: "prefab.edit", prefab: id }), place, ...manage],
    model: [place, replace, ...supply, ...manage],
    material: [
      deed("Assign to Selection", PaintBucket, { op: "material.assign", material: id }),
      ...manage,
    ],
    image: [...sky, ...manage, replace],
    trash: [deed("Restore", ArchiveRestore, { op: "asset.restore", file })],
  }[item.kind];
}
