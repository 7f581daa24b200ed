// A plan is a grid that has every panel, the closed ones too. A panel reopens beside the nearest of
// its neighbours in the plan that is open.
import { isSplit, lengthOf, panelsIn, tabsIn, type Axis, type Cell, type Split } from "./grid";

interface Neighbour {
  panels: string[];
  axis: Axis;
  /** Whether it comes before the panel along that axis. */
  isBefore: boolean;
  /** The panel's length over the neighbour's. */
  ratio: number;
}

const holds = (cell: Cell, panels: string[]) => panelsIn(cell).some((id) => panels.includes(id));

/** The nearest first. */
function neighboursOf(cell: Cell, id: string): Neighbour[] {
  if (!isSplit(cell)) return [];
  const at = cell.cells.findIndex((inner) => holds(inner, [id]));
  const own = cell.cells[at];
  if (!own) return [];
  const siblings = [...cell.cells.entries()]
    .filter(([index]) => index !== at)
    .sort(([a], [b]) => Math.abs(a - at) - Math.abs(b - at))
    .map(([index, sibling]) => ({
      panels: panelsIn(sibling),
      axis: cell.axis,
      isBefore: index < at,
      ratio: own.length / sibling.length,
    }));
  return [...neighboursOf(own, id), ...siblings];
}

/** Whether the neighbour is only a part of `cell`, so that the panel belongs inside it. */
const encloses = (cell: Split, { panels, axis }: Neighbour) =>
  cell.axis === axis ||
  (cell.cells.filter((inner) => holds(inner, panels)).length === 1 &&
    panelsIn(cell).some((id) => !panels.includes(id)));

function insertBeside(split: Split, neighbour: Neighbour, id: string): void {
  const { panels, axis, isBefore, ratio } = neighbour;
  const first = split.cells.findIndex((cell) => holds(cell, panels));
  const run = split.cells.slice(
    first,
    split.cells.findLastIndex((cell) => holds(cell, panels)) + 1,
  );
  const only = run.length === 1 ? run[0] : undefined;
  const length = lengthOf(run);
  if (only && isSplit(only) && encloses(only, neighbour)) {
    insertBeside(only, neighbour, id);
  } else if (split.axis === axis) {
    split.cells.splice(isBefore ? first + run.length : first, 0, {
      length: length * ratio,
      panels: [id],
    });
  } else {
    const pair: Cell[] = [
      only ? { ...only, length: 1 } : { length: 1, axis: split.axis, cells: run },
      { length: ratio, panels: [id] },
    ];
    split.cells.splice(first, run.length, {
      length,
      axis,
      cells: isBefore ? pair : pair.reverse(),
    });
  }
}

/** Adds a panel to `grid` where `plan` has it. Lengths are right only in proportion afterwards. */
export function insertAsPlanned(grid: Split, plan: Split, id: string): void {
  const planned = tabsIn(plan).find((tabs) => tabs.panels.includes(id))?.panels ?? [];
  const shared = tabsIn(grid).find((tabs) => holds(tabs, planned));
  const neighbour = neighboursOf(plan, id).find(({ panels }) => holds(grid, panels));
  if (shared) {
    const later = shared.panels.findIndex((other) => planned.indexOf(other) > planned.indexOf(id));
    shared.panels.splice(later < 0 ? shared.panels.length : later, 0, id);
  } else if (neighbour) {
    insertBeside(grid, neighbour, id);
  } else {
    grid.cells.push({ length: lengthOf(grid.cells) || 1, panels: [id] });
  }
}

/** The plan in which the docked panels are where `grid` has them, and the rest where they were. */
export function revisePlan(plan: Split, grid: Split): Split {
  const revised = structuredClone(grid);
  for (const id of panelsIn(plan)) if (!holds(grid, [id])) insertAsPlanned(revised, plan, id);
  return revised;
}
