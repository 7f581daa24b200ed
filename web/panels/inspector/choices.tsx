// Lists of assets to choose from.
import type { Engine } from "../../engine/engine";
import type { Id } from "../../engine/types";
import type { Choice } from "../../widgets/Chooser";
import { Thumbnail } from "../../widgets/Thumbnail";
import type { AssetKind } from "./types";

interface Asset {
  id: Id;
  name: string;
  kind?: string;
  group?: string;
}

export const hasThumbnail = (kind: AssetKind): boolean => kind !== "mesh" && kind !== "object";

/** Those that are loaded, and those that the workspace holds. */
export function assetChoices(engine: Engine, kind: AssetKind, choose: (id: Id) => void): Choice[] {
  const stored = engine
    .query<Asset[]>({ op: "assets" })
    .filter((asset) => asset.kind === kind || (asset.kind === "model" && kind === "prefab"));
  const loaded = engine.query<Asset[]>({ op: "inspector.choices", kind });
  const byId = new Map([...stored, ...loaded].map((asset) => [asset.id, asset]));
  return [...byId.values()].map(({ id, name, group }) => ({
    label: name,
    group,
    picture: hasThumbnail(kind) && <Thumbnail id={id} />,
    run: () => choose(id),
  }));
}
