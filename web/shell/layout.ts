// Which panels are open and where.
import type { AddPanelPositionOptions, DockviewApi, SerializedDockview } from "dockview-react";
import type { Engine } from "../engine/engine";
import { recall, remember } from "../engine/tab";
import type { MenuItems } from "../widgets/Menu";
import type { Panel, Place } from "./panels";

interface Dock {
  api: DockviewApi;
  panels: Panel[];
}

let dock: Dock | null = null;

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

/** Any open panel that belongs to the place. */
const occupant = ({ api, panels }: Dock, place: Place) =>
  api.panels.find((open) => panels.some((known) => known.id === open.id && known.place === place));

function positionOf(dock: Dock, place: Place): AddPanelPositionOptions {
  const by = (other: Place, direction: string) => {
    const referencePanel = occupant(dock, other);
    return referencePanel && { referencePanel, direction };
  };
  const anew = {
    middle: by("bottom", "above") ?? by("right", "left") ?? { direction: "right" },
    bottom: by("middle", "below") ?? { direction: "below" },
    left: { direction: "left" },
    right: { direction: "right" },
  };
  return by(place, "within") ?? anew[place];
}

/** A share of the window, but in a small one enough for three numbers, or a row of tiles. */
function resize(dock: Dock, place: Place): void {
  const { width, height } = dock.api;
  const sizes = {
    middle: null,
    left: { width: width * 0.17 },
    right: { width: Math.max(width * 0.21, Math.min(width * 0.3, 250)) },
    bottom: { height: Math.max(height * 0.25, Math.min(height * 0.31, 172)) },
  };
  if (sizes[place]) occupant(dock, place)?.group.api.setSize(sizes[place]);
}

function open(dock: Dock, { id, title, place }: Panel, inactive: boolean): void {
  dock.api.addPanel({ id, title, component: id, position: positionOf(dock, place), inactive });
}

/** A new column takes an equal share from all the others, which only the middle should give. */
function reopen(dock: Dock, panel: Panel): void {
  const isFirst = !occupant(dock, panel.place);
  const sides = [occupant(dock, "left")?.group, occupant(dock, "right")?.group];
  const widths = sides.map((group) => group?.width);
  const hadMiddle = occupant(dock, "middle") ?? occupant(dock, "bottom");
  open(dock, panel, false);
  if (!isFirst) return;
  sides.forEach((group, i) => group?.api.setSize({ width: widths[i] }));
  const others: Place[] = hadMiddle ? ["bottom"] : ["left", "right"];
  for (const place of panel.place === "middle" ? others : [panel.place]) resize(dock, place);
}

/** Brings a panel to the front, opening it if it is closed. */
export function showPanel(id: string): void {
  const panel = dock?.panels.find((candidate) => candidate.id === id);
  if (!dock || !panel) return;
  if (!dock.api.getPanel(id)) reopen(dock, panel);
  dock.api.getPanel(id)?.api.setActive();
}

/** The same, and the Tab key then leads into it. */
export function focusPanel(id: string): void {
  showPanel(id);
  const group = dock?.api.getPanel(id)?.group.element;
  // Later, since a dialog that is closing first gives the focus back to where it was.
  setTimeout(() => group?.querySelector<HTMLElement>(".dv-active-tab")?.focus());
}

export function resetLayout(): void {
  if (!dock) return;
  dock.api.clear();
  for (const panel of dock.panels) open(dock, panel, Boolean(occupant(dock, panel.place)));
  for (const { place } of dock.panels) resize(dock, place);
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
