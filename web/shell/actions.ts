// Menus, from the engine's table of actions.
import type { Engine } from "../engine/engine";
import { actionsQuery, type Action } from "../viewport/actions";
import type { MenuItem, MenuItems } from "../widgets/Menu";
import { raiseIntent } from "./intents";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const shortcutText = (shortcut: string): string =>
  isApple
    ? shortcut.replace("Mod+", "⌘").replace("Alt+", "⌥").replace("Shift+", "⇧")
    : shortcut.replace("Mod", "Ctrl");

export const listActions = (engine: Engine): Action[] => engine.query(actionsQuery);

function stepOf(engine: Engine, action: Action): string | null | undefined {
  const { undo, redo } = engine.status;
  return { undo, redo }[action.command?.op ?? ""];
}

export function perform(engine: Engine, action: Action): void {
  // The last thing done may have been no edit, such as deleting a file, so the step is named.
  const step = stepOf(engine, action);
  if (step) engine.notify({ level: "info", text: `${action.label}: ${step}` });
  if (action.menu.startsWith("Animate") && action.intent !== "video")
    raiseIntent(engine, "timeline");
  if (action.command) engine.act(action.command);
  else if (action.intent) raiseIntent(engine, action.intent);
}

export function menuItem(engine: Engine, action: Action): MenuItem & { run: () => void } {
  const step = stepOf(engine, action);
  return {
    label: step ? `${action.label} ${step}` : action.label,
    shortcut: shortcutText(action.shortcuts[0] ?? ""),
    checked: action.checked,
    disabled: !action.enabled,
    run: () => perform(engine, action),
  };
}

/** The items of a menu such as "Object" or "Object/Align", with its submenus. */
export function menuItems(engine: Engine, menu: string, actions = listActions(engine)): MenuItems {
  return actions.flatMap((action, index): MenuItems => {
    const line = action.section && "-";
    if (action.menu === menu) return [line, menuItem(engine, action)];
    if (!action.menu.startsWith(`${menu}/`) || actions[index - 1]?.menu === action.menu) return [];
    const label = action.menu.slice(menu.length + 1);
    return [line, { label, items: menuItems(engine, action.menu, actions) }];
  });
}

/** What a right click on an object offers. */
export function objectMenu(engine: Engine): MenuItems {
  const actions = listActions(engine);
  const pick = (...labels: string[]) =>
    labels.flatMap((label) =>
      actions.filter((action) => action.label === label).map((action) => menuItem(engine, action)),
    );
  return [
    ...pick("Frame Selection", "Rename", "Duplicate", "Delete"),
    "-",
    ...pick("Cut", "Copy", "Paste"),
    "-",
    ...pick("Group", "Ungroup", "Array…"),
    "-",
    ...pick("Make Prefab", "Replace with Prefab…"),
    { label: "Prefab", items: menuItems(engine, "Object/Prefab", actions) },
    "-",
    ...pick("Hide", "Isolate", "Lock"),
  ];
}
