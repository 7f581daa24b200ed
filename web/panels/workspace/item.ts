// What the workspace holds, and how commands name it.
import type { Engine } from "../../engine/engine";
import type { Id } from "../../engine/types";

/** See src/workspace/filing/asset_list.c. */
export interface Item {
  kind: "folder" | "draft" | "scene" | "prefab" | "model" | "material" | "image" | "trash";
  name: string;
  /** Null for what is only a file: a folder, a scene, a draft, or something in the trash. */
  id: Id | null;
  /** These four are absent until it is first saved. A folder has only its path, in `file`. */
  file?: string;
  size?: number;
  thumbnail?: string;
  has_thumbnail?: boolean;
  /** The path of the folder that it is shown in; "" for the top. */
  folder: string;
  variant_of?: string;
  loaded: boolean;
  /** The files that a model names and lacks. */
  missing: string[];
}

export type Subject = Pick<Item, "kind" | "name" | "id" | "file">;

export interface User {
  kind: string;
  name: string;
}

export const keyOf = (item: Subject): string => item.id ?? item.file ?? "";

export const canMove = ({ kind }: Subject): boolean => kind !== "draft" && kind !== "trash";

export const listItems = (engine: Engine, search = "", folders = false): Item[] =>
  engine.query({ op: "assets", search, folders, other_tabs: engine.host.tabs });

/** The arguments that name them in a command. */
export function subjects(items: Subject[]) {
  const files = items.filter(({ id }) => !id);
  return {
    asset: items.flatMap(({ id }) => id ?? []),
    file: files.filter(({ kind }) => kind !== "folder").map(keyOf),
    folder: files.filter(({ kind }) => kind === "folder").map(keyOf),
  };
}

export const nameOfAll = (items: Subject[]): string =>
  items.length === 1 && items[0] ? items[0].name : `${items.length} items`;

export const findUsers = (engine: Engine, items: Subject[]): Promise<User[]> =>
  engine.run({ op: "asset.users", ...subjects(items) });
