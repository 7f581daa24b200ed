// What the grids of tiles in the Workspace and Materials panels share.
import { useState, type KeyboardEvent, type RefObject } from "react";
import { TextField } from "./TextField";

/** The index that an arrow, Home or End leads to. It is -1 for other keys, and in an empty grid. */
export function tileAfterKey(
  { key }: KeyboardEvent,
  index: number,
  total: number,
  columns: number,
): number {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const step = ({ ...steps, Home: -total, End: total } as Record<string, number>)[key];
  return step ? Math.min(Math.max(0, index + step), total - 1) : -1;
}

/** Whether the chosen tile's name is being typed. Afterwards the keys go back to `grid`. */
export function useRenaming(grid: RefObject<HTMLElement | null>) {
  const [renaming, setRenaming] = useState(false);
  const endRenaming = () => {
    setRenaming(false);
    if (document.activeElement === document.body) grid.current?.focus();
  };
  return { renaming, startRenaming: () => setRenaming(true), endRenaming };
}

interface TileCaptionProps {
  name: string;
  note: string;
  isRenaming: boolean;
  onRename: (name: string) => unknown;
  onDone: () => void;
}

export function TileCaption({ name, note, isRenaming, onRename, onDone }: TileCaptionProps) {
  if (isRenaming)
    return (
      <TextField label="New name" autoFocus value={name} onCommit={onRename} onDone={onDone} />
    );
  return (
    <>
      <span className="clipped">{name}</span>
      <small>{note}</small>
    </>
  );
}
