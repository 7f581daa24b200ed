// What may be dropped on the tree: its own rows, a material, or a prefab or model.
import { useState, type DragEvent, type SyntheticEvent } from "react";
import { useEngine } from "../../engine/hooks";
import type { Command, Id } from "../../engine/types";
import { carriesAsset, droppedAsset } from "../../widgets/drag";

export const OBJECTS_TYPE = "application/x-firefly-objects";

/** As `tree.drop` and `tree.nudge` give it. */
export interface Move {
  zone: string;
  command: Command;
}

export const rowElement = ({ target }: SyntheticEvent): HTMLElement | null =>
  (target as Element).closest("[data-id]");

/** Gives where the drag would land, and the tree's handlers. `move` runs a move of its rows. */
export function useDropping(move: (command: Command) => void) {
  const engine = useEngine();
  const [hint, setHint] = useState<{ id: Id | null; zone: string } | null>(null);

  const findMove = (event: DragEvent): Move | null => {
    if (!event.dataTransfer.types.includes(OBJECTS_TYPE)) return null;
    const row = rowElement(event);
    const box = row?.getBoundingClientRect();
    const height = box && Math.min(1, Math.max(0, (event.clientY - box.top) / box.height));
    return engine.query({ op: "tree.drop", target: row?.dataset.id, height });
  };

  const onDragOver = (event: DragEvent) => {
    const id = rowElement(event)?.dataset.id ?? null;
    const takesAsset = carriesAsset(event, "prefab", "model", id ? "material" : "");
    const zone = takesAsset ? (id ? "into" : "end") : findMove(event)?.zone;
    if (zone) event.preventDefault();
    if (hint?.id !== id || hint.zone !== zone) setHint(zone ? { id, zone } : null);
  };

  const onDrop = (event: DragEvent) => {
    const target = rowElement(event)?.dataset.id;
    const asset = droppedAsset(event);
    const found = findMove(event);
    setHint(null);
    if (found) move(found.command);
    else if (asset?.kind === "material")
      engine.act({ op: "material.assign", material: asset.id, target, spare: true });
    else if (asset) engine.act({ op: "view.add_prefab", prefab: asset.id, parent: target });
    if (found ?? asset) event.preventDefault();
  };

  return { hint, handlers: { onDragOver, onDrop, onDragLeave: () => setHint(null) } };
}
