import { useEffect, useRef, useSyncExternalStore, type ReactNode } from "react";
import { useEngine } from "../engine/hooks";
import type { Id } from "../engine/types";
import { thumbnailsOf } from "../viewport/thumbnails";

/**
 * Of a material, prefab, loaded model, image or OPEN_SCENE. It is as wide as CSS makes it.
 * `fallback`, such as an icon, shows while there is no picture.
 */
export function Thumbnail({ id, fallback }: { id: Id; fallback?: ReactNode }) {
  const thumbnails = thumbnailsOf(useEngine());
  const { pictures } = thumbnails;
  const ref = useRef<HTMLSpanElement>(null);
  const url = useSyncExternalStore(pictures.subscribe, () => pictures.get().get(id)?.url);
  useEffect(() => (ref.current ? thumbnails.watch(ref.current, id) : undefined), [thumbnails, id]);

  return (
    <span ref={ref} className="thumbnail" aria-hidden>
      {url ? <img src={url} alt="" draggable={false} /> : fallback}
    </span>
  );
}
