// What src/panels/field_rows.c and inspector.c write. A null `text` or `value` is mixed.
import type { Id } from "../../engine/types";
import type { IconName } from "../objects/ObjectIcon";

export type AssetKind = "object" | "mesh" | "material" | "image" | "prefab";

export type FieldRow = {
  /** Such as "transform.position". */
  path: string;
  label: string;
  overridden: boolean;
  /** Whether resetting it would change anything. */
  resets: boolean;
  /** If it can have keys: whether it has any, and one at the playhead, or a clip drives it. */
  keys?: "none" | "played" | "elsewhere" | "here";
} & (
  | { type: "numbers"; unit?: string; parts: NumberPart[] }
  | { type: "bool"; value: boolean | null }
  | { type: "properties"; entries: { name: string; text: string }[] }
  | { type: "text" | "json"; text: string | null }
  | { type: "enum"; value: string | null; options: { value: string; label: string }[] }
  | { type: "color"; text: string | null; value: number[] | null }
  | { type: "asset"; text: string | null; value: Id | null; kind: AssetKind; details?: FieldRow[] }
  | { type: "slot"; text: string | null; value: Id | null; part?: number }
);

interface NumberPart {
  axis?: string;
  text: string | null;
  fill?: number;
}

export interface InstanceInfo {
  root: Id;
  prefab: Id;
  name: string;
  icon: IconName;
  /** The prefab of which its prefab is a variant. */
  variant_of?: string;
  /** Not counted for a very large instance. */
  differences?: number;
}

export interface Selection {
  /** The active object, which gives the name, icon and instance. */
  id: Id;
  count: number;
  name: string;
  /** Whether the name is an override. */
  renamed: boolean;
  icon: IconName;
  /** For the root of a variant that is being edited: the prefab that it varies. */
  variant_of?: string;
  instance?: InstanceInfo;
  /** One without `rows` is a component that could be added. */
  sections: { key: string; label: string; optional: boolean; added: boolean; rows?: FieldRow[] }[];
}

/** As `prefab.differences` gives them. */
export interface Differences {
  levels: { id: Id; name: string }[];
  count: number;
  differences: Difference[];
}

export interface Difference {
  kind: string;
  object: Id;
  name: string;
  field?: string;
  label?: string;
  value?: unknown;
  prefab_value?: unknown;
}
