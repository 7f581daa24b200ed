// Dragging tiles, or files from outside, onto a folder's tile or a crumb.
import { useState, type DragEvent } from "react";
import type { Engine } from "../../engine/engine";
import { droppedFiles } from "../../files/transfer";
import { startAssetDrag, type DraggedAsset } from "../../widgets/drag";
import { canMoveTo, importInto, moveItems } from "./filing";
import { keyOf, nameOfAll, type Item } from "./item";

const ITEMS_TYPE = "application/x-firefly-items";

/** A drag's data cannot be read until the drop, and a target must know before. */
let dragged: Item[] = [];

function showCount({ dataTransfer }: DragEvent, items: Item[]): void {
  const label = Object.assign(document.createElement("div"), {
    className: "drag-count",
    textContent: nameOfAll(items),
  });
  document.body.append(label);
  dataTransfer.setDragImage(label, -12, 0);
  requestAnimationFrame(() => label.remove());
}

/** One item alone may be dropped in the scene, or on a field, too. */
export function startDrag(event: DragEvent, items: Item[]): void {
  const [only] = items;
  dragged = items;
  if (items.length > 1) showCount(event, items);
  else if (only && only.kind !== "folder")
    startAssetDrag(event, { kind: only.kind, id: keyOf(only) } as DraggedAsset);
  event.dataTransfer.setData(ITEMS_TYPE, nameOfAll(items));
  event.dataTransfer.effectAllowed = "copyMove";
  addEventListener("dragend", () => (dragged = []), { once: true });
}

const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer.types.includes("Files");

/** Gives the props that make an element stand for the folder `to`. */
export function useDropTargets(engine: Engine) {
  const [hovered, setHovered] = useState<string | null>(null);
  return (to: string) => {
    const accepts = (event: DragEvent) =>
      carriesFiles(event) ||
      (event.dataTransfer.types.includes(ITEMS_TYPE) && canMoveTo(dragged, to));
    const hover = (event: DragEvent) => {
      if (!accepts(event)) return;
      event.preventDefault();
      event.stopPropagation();
      event.dataTransfer.dropEffect = carriesFiles(event) ? "copy" : "move";
      setHovered(to);
    };
    const onDrop = (event: DragEvent) => {
      setHovered(null);
      if (!accepts(event)) return;
      event.preventDefault();
      event.stopPropagation();
      const done = carriesFiles(event)
        ? droppedFiles(event.dataTransfer).then((files) => importInto(engine, files, to))
        : moveItems(engine, dragged, to);
      done.catch(engine.report);
    };
    const onDragLeave = () => setHovered(null);
    return {
      "data-drop": hovered === to,
      onDragEnter: hover,
      onDragOver: hover,
      onDragLeave,
      onDrop,
    };
  };
}

export type DropTargets = ReturnType<typeof useDropTargets>;
