// Which panels are open and where.
import type { DockviewApi, SerializedDockview } from "dockview-react";
import type { Engine } from "../engine/engine";
import { recall, remember } from "../engine/tab";
import type { MenuItems } from "../widgets/Menu";
import { gapShare, isSplit, panelsIn, readGrid, tabsIn, writeGrid, type Split } from "./grid";
import { panels, panelsAt, type Panel, type Place } from "./panels";
import { insertAsPlanned, revisePlan } from "./plan";
import { fit, measure, type Sizes } from "./sizing";

type FloatingPosition = NonNullable<SerializedDockview["floatingGroups"]>[number]["position"];

/** What dockview forgets of a panel that has been closed. */
interface Memory {
  plan: Split;
  sizes: Sizes;
  /** Of the panels that were floating when last seen. */
  floating: Record<string, FloatingPosition | undefined>;
}

/** Version 0.1 stored no `memory`. */
type StoredLayout = SerializedDockview & { memory?: Memory };

interface Dock {
  api: DockviewApi;
  memory: Memory;
}

let dock: Dock | null = null;

const SETTING = "layout";

/** The tab keeps a copy, because a reload can overtake the setting on its way to storage. */
function keepLayout({ storage }: Engine, { api, memory }: Dock): void {
  const layout: StoredLayout = { ...api.toJSON(), memory };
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

function firstMemory(): Memory {
  const tabs = (place: Place, length: number) => ({ length, panels: panelsAt(place) });
  const centre: Split = {
    length: 3,
    axis: "height",
    cells: [tabs("middle", 3), tabs("bottom", 1)],
  };
  const cells = [tabs("left", 1), centre, tabs("right", 1)];
  return { plan: { length: 1, axis: "width", cells }, sizes: {}, floating: {} };
}

/** A drop first makes an empty group, which has already pushed the others aside. */
const isSettled = (grid: Split) => tabsIn(grid).every((tabs) => tabs.panels.length > 0);

/** Notes where the panels are, before one of them is closed or moved. */
function memorize({ api, memory }: Dock): void {
  const layout = api.toJSON();
  const grid = readGrid(layout.grid);
  if (!isSettled(grid)) return;
  memory.plan = revisePlan(memory.plan, grid);
  memory.sizes = measure(grid, memory.sizes);
  for (const id of panelsIn(grid)) memory.floating[id] = undefined;
  for (const { data, grid: nested, position } of layout.floatingGroups ?? [])
    for (const id of nested ? panelsIn(readGrid(nested)) : (data?.views ?? []))
      memory.floating[id] = position;
}

/** Dockview takes each change of size from the last cell, so the cells are set from the first. */
function applyLengths(api: DockviewApi, { axis, cells }: Split): void {
  for (const cell of cells) {
    const tabs = isSplit(cell) ? cell.cells.find((inner) => !isSplit(inner)) : cell;
    const [id = ""] = tabs ? panelsIn(tabs) : [];
    api
      .getPanel(id)
      ?.group.api.setSize({ [axis]: Math.round(cell.length + gapShare(cells.length)) });
  }
  for (const split of cells.filter(isSplit)) applyLengths(api, split);
}

/** Left alone, dockview shares the room equally when a column or row comes or goes. */
function restoreSizes({ api, memory }: Dock): void {
  const grid = readGrid(api.toJSON().grid);
  if (!isSettled(grid)) return;
  fit(grid, memory.sizes, { width: api.width, height: api.height });
  applyLengths(api, grid);
}

/** Rebuilds the dock around the panels that are open, which keep their state. */
function rebuild({ api, memory }: Dock, grid: Split, rest: Partial<SerializedDockview>): void {
  const size = { width: api.width, height: api.height };
  fit(grid, memory.sizes, size);
  const docked = panels
    .filter(({ id }) => panelsIn(grid).includes(id))
    .map(({ id, title }) => [id, { id, title, contentComponent: id }] as const);
  // An element that is moved forgets how far it was scrolled.
  const scrolled = [...document.querySelectorAll(".scroll")].map(
    (list) => [list, list.scrollTop] as const,
  );
  api.fromJSON(
    {
      ...rest,
      grid: writeGrid(grid, size),
      panels: { ...rest.panels, ...Object.fromEntries(docked) },
    },
    { reuseExistingPanels: true },
  );
  for (const [list, top] of scrolled) list.scrollTop = top;
}

function reopenFloating({ api, memory }: Dock, { id, title }: Panel, at: FloatingPosition): void {
  const referencePanel = api.panels.find(
    (other) => JSON.stringify(memory.floating[other.id]) === JSON.stringify(at),
  );
  const { width, height, ...position } = at;
  const where = referencePanel
    ? { position: { referencePanel } }
    : { floating: { width, height, position } };
  api.addPanel({ id, title, component: id, ...where });
}

function reopen(dock: Dock, panel: Panel): void {
  memorize(dock);
  const floating = dock.memory.floating[panel.id];
  if (floating) {
    reopenFloating(dock, panel, floating);
    return;
  }
  const { grid: stored, panels: open, floatingGroups } = dock.api.toJSON();
  const grid = readGrid(stored);
  insertAsPlanned(grid, dock.memory.plan, panel.id);
  rebuild(dock, grid, { panels: open, floatingGroups });
}

/** Brings a panel to the front, opening it if it is closed. */
export function showPanel(id: string): void {
  const panel = panels.find((candidate) => candidate.id === id);
  if (!dock || !panel) return;
  if (!dock.api.getPanel(id)) reopen(dock, panel);
  dock.api.getPanel(id)?.api.setActive();
}

/** The same, unless it is in sight, or would hide the Scene panel. */
export function revealPanel(id: string): void {
  const panel = dock?.api.getPanel(id);
  if (!panel?.api.isVisible && (!panel || panel.group !== dock?.api.getPanel("scene")?.group))
    showPanel(id);
}

/** As showPanel, and the Tab key then leads into it. */
export function focusPanel(id: string): void {
  showPanel(id);
  const group = dock?.api.getPanel(id)?.group.element;
  // Later, since a dialog that is closing first gives the focus back to where it was.
  setTimeout(() => group?.querySelector<HTMLElement>(".dv-active-tab")?.focus());
}

export function resetLayout(): void {
  if (!dock) return;
  dock.memory = firstMemory();
  rebuild(dock, structuredClone(dock.memory.plan), {});
}

/** Throws if `layout` is no layout of these panels. */
function load(dock: Dock, layout: StoredLayout): void {
  if (!Object.keys(layout.panels).every((id) => panels.some((panel) => panel.id === id)))
    throw new Error("The layout names an unknown panel");
  dock.api.fromJSON(layout);
  dock.memory = layout.memory ?? dock.memory;
  for (const { id } of panels)
    // one that is newer than the layout
    if (!panelsIn(dock.memory.plan).includes(id))
      insertAsPlanned(dock.memory.plan, firstMemory().plan, id);
  memorize(dock);
}

/** `stored` is whatever the settings held. If it is no layout, it is ignored. */
export function startLayout(engine: Engine, api: DockviewApi, stored: unknown): void {
  const started = (dock = { api, memory: firstMemory() });
  try {
    load(started, stored as StoredLayout);
  } catch {
    resetLayout();
  }
  const rearranges = (kind: string) => ["add", "remove", "move", "float"].includes(kind);
  api.onWillDragPanel(() => memorize(started));
  api.onWillDragGroup(() => memorize(started));
  api.onWillMutateLayout(({ kind }) => rearranges(kind) && memorize(started));
  api.onDidMutateLayout(({ kind }) => rearranges(kind) && restoreSizes(started));
  api.onDidLayoutChange(() => keepLayout(engine, started));
}

export function layoutMenu(): MenuItems {
  const panelItems = panels.map(({ id, title }) => {
    const open = dock?.api.getPanel(id);
    return {
      label: title,
      checked: Boolean(open),
      run: () => (open?.api.isVisible ? open.api.close() : showPanel(id)),
    };
  });
  return [...panelItems, { label: "Reset Layout", run: resetLayout }];
}
