// How the dock's room is shared. The panels around the Scene keep their widths and heights, and the
// Scene takes whatever is left.
import { GAP, isSplit, panelsIn, sum, type Axis, type Cell, type Size, type Split } from "./grid";
import { panelsAt } from "./panels";

/** What each panel last had while it stood beside the Scene, or above or below it. */
export type Sizes = Record<string, Partial<Size> | undefined>;

/** The others shrink before the Scene has less than this share of a row or column. */
const LEAST_SHARE = 0.25;

/** The Scene, or the panel that stands in for it while it is not docked. */
function flexiblePanel(grid: Split): string {
  const docked = panelsIn(grid);
  return [...panelsAt("middle"), ...panelsAt("bottom")].find((id) => docked.includes(id)) ?? "";
}

/** `sizes`, with what the panels have in `grid`. */
export function measure(grid: Split, sizes: Sizes): Sizes {
  const flexible = flexiblePanel(grid);
  const measured = { ...sizes };
  const visit = (split: Cell) => {
    if (!isSplit(split)) return;
    for (const cell of split.cells) {
      const ids = panelsIn(cell);
      if (ids.includes(flexible)) visit(cell);
      else for (const id of ids) measured[id] = { ...measured[id], [split.axis]: cell.length };
    }
  };
  if (flexible) visit(grid);
  return measured;
}

/** A share of the dock, but in a small one enough for three numbers, or a row of tiles. */
function usualLength(ids: string[], axis: Axis, { width, height }: Size): number {
  if (panelsAt("middle").some((id) => ids.includes(id))) return { width, height }[axis] * 0.3;
  if (axis === "height") return Math.max(height * 0.25, Math.min(height * 0.31, 172));
  if (ids.every((id) => panelsAt("left").includes(id))) return width * 0.17;
  return Math.max(width * 0.21, Math.min(width * 0.3, 290));
}

/** Sets the length of every cell, in pixels, so that `grid` fills `dock`. */
export function fit(grid: Split, sizes: Sizes, dock: Size): void {
  const flexible = flexiblePanel(grid);

  const keptLength = (cell: Cell, axis: Axis) => {
    const ids = panelsIn(cell);
    return Math.max(...ids.map((id) => sizes[id]?.[axis] ?? 0)) || usualLength(ids, axis, dock);
  };

  const weights = ({ axis, cells }: Split, room: number) => {
    const at = cells.findIndex((cell) => panelsIn(cell).includes(flexible));
    if (at < 0) return cells.map((cell) => cell.length);
    const kept = cells.map((cell, index) => (index === at ? 0 : keptLength(cell, axis)));
    return kept.with(at, Math.max(room - sum(kept), room * LEAST_SHARE));
  };

  const share = (split: Split, size: Size) => {
    const room = size[split.axis] - GAP * (split.cells.length - 1);
    const wanted = weights(split, room);
    split.cells.forEach((cell, index) => {
      cell.length = (room * (wanted[index] ?? 0)) / sum(wanted);
      if (isSplit(cell)) share(cell, { ...size, [split.axis]: cell.length });
    });
  };
  share(grid, dock);
}
