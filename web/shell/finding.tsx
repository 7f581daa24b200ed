// The command palette and the shortcut sheet.
import type { Engine } from "../engine/engine";
import { assetChoices } from "../panels/inspector/choices";
import { Chooser } from "../widgets/Chooser";
import { Dialog } from "../widgets/Dialog";
import { showOverlay } from "../widgets/overlays";
import { listActions, menuItem, shortcutText } from "./actions";
import { focusPanel, resetLayout } from "./layout";
import { panels } from "./panels";

export function showPalette(engine: Engine): void {
  const actions = listActions(engine)
    .filter((action) => action.intent !== "palette")
    .map((action) => ({ ...menuItem(engine, action), group: action.menu.replace("/", " › ") }));
  const layout = [
    ...panels.map(({ id, title }) => ({ label: `Show ${title}`, run: () => focusPanel(id) })),
    { label: "Reset Layout", run: resetLayout },
  ].map((item) => ({ ...item, group: "View" }));
  const prefabs = assetChoices(engine, "prefab", (prefab) =>
    engine.act({ op: "view.add_prefab", prefab }),
  ).map(({ label, run }) => ({ label: `Place ${label}`, group: "Add", run }));
  const choices = [...actions, ...layout, ...prefabs];
  showOverlay((close) => (
    <Dialog title="Command palette" className="palette" onClose={close}>
      <Chooser label="Type a command" choices={choices} keywords onClose={close} />
    </Dialog>
  ));
}

type Line = [what: string, ...keys: string[]];

const gestures: Record<string, Line[]> = {
  "Mouse in the scene": [
    ["Orbit", "Right drag"],
    ["Pan", "Middle drag", "Shift+Right drag"],
    ["Zoom", "Wheel"],
    ["Select several", "Shift+Click", "Drag a box"],
    ["Select a part", "Double-click"],
    ["Copy", "Alt+Drag"],
  ],
  "Objects panel": [
    ["Walk the tree", "Arrows"],
    ["Select a range", "Shift+↑↓", "Shift+Click"],
    ["Reorder or reparent", "Alt+Arrows", "Drag"],
    ["Open all below", "Alt+Click"],
  ],
  "Number fields": [
    ["Change", "Drag", "↑↓"],
    ["Change finely", "Shift"],
    ["Calculate", "2*(1,5+1)", "30 cm"],
    ["Change each object", "+=1", "*=2"],
  ],
};

export function showShortcuts(engine: Engine): void {
  const groups: Record<string, Line[]> = {};
  for (const { menu, label, shortcuts } of listActions(engine))
    if (shortcuts.length) (groups[menu.replace(/\/.*/, "")] ??= []).push([label, ...shortcuts]);
  showOverlay((close) => (
    <Dialog title="Keyboard shortcuts" onClose={close}>
      <div className="shortcuts" tabIndex={0}>
        {Object.entries({ ...groups, ...gestures }).map(([title, lines]) => (
          <section key={title}>
            <h3>{title}</h3>
            {lines.map(([what, ...keys]) => (
              <p key={what}>
                <span className="grow">{what}</span>
                {keys.slice(0, 2).map((key) => (
                  <kbd key={key}>{shortcutText(key)}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  ));
}
