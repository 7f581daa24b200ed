// Which panels are open and where.
import type { DockviewApi, SerializedDockview } from "dockview-react";
import type { Engine } from "../engine/engine";
import { recall, remember } from "../engine/tab";
import type { MenuItems } from "../widgets/Menu";
import type { Panel } from "./panels";

let dock: { api: DockviewApi; panels: Panel[] } | null = null;

const SETTING = "layout";

/** The tab keeps a copy, because a reload can overtake the setting on its way to storage. */
export function keepLayout({ storage }: Engine, layout: SerializedDockview): void {
  remember(SETTING, JSON.stringify(layout));
  storage.setSetting(SETTING, layout).catch(() => null); // not worth troubling the user
}

export async function readLayout({ storage }: Engine): Promise<unknown> {
  try {
    return JSON.parse(recall(SETTING) ?? "null") ?? (await storage.getSetting(SETTING));
  } catch {
    return null;
  }
}

function resize(api: DockviewApi, { id, side, share }: Panel): void {
  const isRow = side === "above" || side === "below";
  if (!share) return;
  const size = isRow ? { height: api.height * share } : { width: api.width * share };
  api.getPanel(id)?.group.api.setSize(size);
}

function open(api: DockviewApi, panel: Panel, inactive: boolean): void {
  const { id, title, side } = panel;
  const referencePanel = api.getPanel(panel.by ?? "");
  const position = referencePanel
    ? { referencePanel, direction: side }
    : { direction: side === "within" ? "right" : side };
  api.addPanel({ id, title, component: id, position, inactive });
}

/** Brings a panel to the front, opening it if it is closed. */
export function showPanel(id: string): void {
  const panel = dock?.panels.find((candidate) => candidate.id === id);
  if (!dock || !panel) return;
  const { api, panels } = dock;
  if (!api.getPanel(id)) {
    const widths = api.panels.map((other) => [other, other.group.width] as const);
    // The scene returns above the panel that first stood below it.
    const under = panels.find((it) => it.by === id && it.side === "below" && api.getPanel(it.id));
    open(api, under ? { ...panel, by: under.id, side: "above" } : panel, false);
    // A new column takes an equal share from all the others, which only the scene should give.
    for (const [other, width] of widths)
      if (panels.some((known) => known.id === other.id && /left|right/.test(known.side)))
        other.group.api.setSize({ width });
    resize(api, under ?? panel);
  }
  api.getPanel(id)?.api.setActive();
}

export function resetLayout(): void {
  if (!dock) return;
  const { api, panels } = dock;
  api.clear();
  const first = panels.filter((panel) => !panel.startsClosed);
  for (const panel of first) open(api, panel, panel.side === "within" && Boolean(panel.by));
  for (const panel of first) resize(api, panel);
}

/** `stored` is whatever the settings held. If it is no layout of these panels, it is ignored. */
export function startLayout(api: DockviewApi, panels: Panel[], stored: unknown): void {
  dock = { api, panels };
  try {
    const layout = stored as SerializedDockview;
    if (!Object.keys(layout.panels).every((id) => panels.some((panel) => panel.id === id)))
      throw new Error("The layout names an unknown panel");
    api.fromJSON(layout);
  } catch {
    resetLayout();
  }
}

export function layoutMenu(): MenuItems {
  const panelItems = (dock?.panels ?? []).map(({ id, title }) => {
    const open = dock?.api.getPanel(id);
    return {
      label: title,
      checked: Boolean(open),
      run: () => (open?.api.isVisible ? open.api.close() : showPanel(id)),
    };
  });
  return [...panelItems, { label: "Reset Layout", run: resetLayout }];
}
