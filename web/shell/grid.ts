// The docked panels as a tree of rows and columns, and dockview's form of it.
import { Orientation, type SerializedDockview } from "dockview-react";

export type Axis = "width" | "height";
export type Size = Record<Axis, number>;

/** A cell's `length` lies along its parent's axis. */
export interface Tabs {
  length: number;
  panels: string[];
  active?: string;
}

/** A row if its axis is "width". A split inside it has the other axis. */
export interface Split {
  length: number;
  axis: Axis;
  cells: Cell[];
}

export type Cell = Tabs | Split;

type Grid = SerializedDockview["grid"];

/** Pixels between neighbours. */
export const GAP = 3;

export const isSplit = (cell: Cell): cell is Split => "cells" in cell;
export const across = (axis: Axis): Axis => (axis === "width" ? "height" : "width");
export const tabsIn = (cell: Cell): Tabs[] => (isSplit(cell) ? cell.cells.flatMap(tabsIn) : [cell]);
export const panelsIn = (cell: Cell): string[] => tabsIn(cell).flatMap((tabs) => tabs.panels);
export const sum = (lengths: number[]): number => lengths.reduce((a, b) => a + b, 0);
export const lengthOf = (cells: Cell[]): number => sum(cells.map((cell) => cell.length));

/** Dockview takes sizes with a share of the gaps, but gives them without. */
export const gapShare = (count: number) => (GAP * (count - 1)) / Math.max(count, 1);

function readCell({ data }: Grid["root"], axis: Axis, length: number): Cell {
  if (!Array.isArray(data)) return { length, panels: [...data.views], active: data.activeView };
  const cells = data.map((node) => readCell(node, across(axis), node.size ?? 0));
  return { length, axis, cells };
}

export const readGrid = ({ root, orientation }: Grid): Split =>
  readCell(root, orientation === Orientation.HORIZONTAL ? "width" : "height", 0) as Split;

function writeCell(cell: Cell, size: number): Grid["root"] {
  if (!isSplit(cell)) {
    const { panels, active = panels[0] } = cell;
    return { type: "leaf", size, data: { id: panels.join(), views: panels, activeView: active } };
  }
  const share = gapShare(cell.cells.length);
  const data = cell.cells.map((inner) => writeCell(inner, inner.length + share));
  return { type: "branch", size, data };
}

export const writeGrid = (root: Split, size: Size): Grid => ({
  ...size,
  root: writeCell(root, size[across(root.axis)]),
  orientation: root.axis === "width" ? Orientation.HORIZONTAL : Orientation.VERTICAL,
});
