import { useQuery } from "../../engine/hooks";
import type { Id } from "../../engine/types";

export interface Material {
  id: Id;
  name: string;
  users: number;
}

/** Null if there is no such material. */
export const useMaterial = (material: Id | null): Material | null =>
  useQuery({ op: "materials.row", material }, ["materials", "references", "tree"]);

export const usersText = (users: number): string =>
  users === 0 ? "Unused" : `${users.toLocaleString("en")} ${users === 1 ? "user" : "users"}`;
