// The table of src/editor/actions/actions.c, from which the menus, the palette and the keys are made.
import type { Command } from "../engine/types";

/** What only the page can do. */
export type Intent =
  | "file.new"
  | "file.open"
  | "file.save"
  | "file.save_as"
  | "file.conflicts"
  | "file.import"
  | "file.import_folder"
  | "file.import_maps"
  | "file.export"
  | "file.workspaces"
  | "file.import_workspace"
  | "file.export_workspace"
  | "workspace.new_folder"
  | "workspace.move"
  | "palette"
  | "shortcuts"
  | "rename"
  | "differences"
  | "replace"
  | "array"
  | "room"
  | "scatter"
  | "randomise"
  | "model"
  | "clip.rename"
  | "clip.duplicate"
  | "variant.add"
  | "variant.rename"
  | "video"
  | "cut"
  | "copy"
  | "paste";

/** It has either a `command` or an `intent`. */
export interface Action {
  /** "Object", or "Object/Align" for a submenu. */
  menu: string;
  /** No two are the same. */
  label: string;
  /** Such as "Mod+Shift+Z", where Mod is Ctrl or Command. A menu shows the first. */
  shortcuts: string[];
  command?: Command;
  intent?: Intent;
  enabled: boolean;
  /** Absent where it is no switch. */
  checked?: boolean;
  /** Whether a line stands above it, or above its submenu if it is the first there. */
  section: boolean;
}

/** Gives `Action[]`, in the order of the menus. */
export const actionsQuery: Command = { op: "actions" };

/** Gives `Action | null`. */
export function actionForKeyQuery(event: KeyboardEvent): Command {
  // Windows reports AltGr, which types signs such as [, as Ctrl and Alt together.
  const typesSign = event.getModifierState("AltGraph") && event.ctrlKey;
  return {
    op: "action.for_key",
    key: event.key === " " ? "Space" : event.key,
    code: event.code,
    mod: (event.ctrlKey || event.metaKey) && !typesSign,
    alt: event.altKey && !typesSign,
    shift: event.shiftKey,
  };
}
