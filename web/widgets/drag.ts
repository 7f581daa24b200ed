// Assets dragged between panels.
import type { DragEvent } from "react";
import type { Id } from "../engine/types";

const ASSET_TYPE = "application/x-firefly-asset";

export interface DraggedAsset {
  kind: "model" | "prefab" | "material" | "image" | "scene";
  id: Id;
}

// A drag's data cannot be read until the drop, so its kind travels as a type of its own too.
const typeOfKind = (kind: string) => `${ASSET_TYPE}-${kind}`;

export function startAssetDrag({ dataTransfer }: DragEvent, asset: DraggedAsset): void {
  dataTransfer.setData(ASSET_TYPE, JSON.stringify(asset));
  dataTransfer.setData(typeOfKind(asset.kind), asset.id);
  dataTransfer.effectAllowed = "copy";
}

export const carriesAsset = ({ dataTransfer }: DragEvent, ...kinds: string[]): boolean =>
  kinds.some((kind) => dataTransfer.types.includes(typeOfKind(kind)));

export function droppedAsset({ dataTransfer }: DragEvent): DraggedAsset | null {
  const text = dataTransfer.getData(ASSET_TYPE);
  return text ? (JSON.parse(text) as DraggedAsset) : null;
}
