// What the Render panel shows. It outlives the panel, so closing that loses nothing.
import { Store } from "../widgets/store";

export interface Progress {
  /** A finishing render has stopped tracing, and is developing its last picture. */
  phase: "preparing" | "working" | "finishing" | "done";
  /** From 0 to 1. */
  share: number;
  seconds: number;
  /** Null for the rasteriser. */
  trace: { samples: number; wanted: number; workers: number } | null;
}

/** A render by either engine. It keeps `picture` and `progress` up to date until it is ended. */
export interface Rendering {
  /** Keeps the picture so far. */
  stop(): void;
  /** The exposure, background or denoising has changed. */
  restyle(): void;
  /** Null if the render ended or failed first. */
  hdr(): Promise<Blob | null>;
  end(): void;
}

export const picture = new Store<ImageBitmap | null>(null);
export const progress = new Store<Progress | null>(null);

/** Whether to look through the viewport instead of a camera. Views are not saved with a scene. */
export const usesView = new Store(false);

export function show(bitmap: ImageBitmap): void {
  const old = picture.get();
  picture.set(bitmap);
  if (old) setTimeout(() => old.close(), 1000); // by when it is off the screen
}

export function update(change: Partial<Progress>): void {
  const before = progress.get();
  if (before) progress.set({ ...before, ...change });
}
