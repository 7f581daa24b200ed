// What the page, the film's worker and the tracing workers say to each other.

/** C's Look: exposure, background and denoising. Only C reads it. */
export type Look = Uint8Array<ArrayBuffer>;

export const SERIES = ["still", "video", "live"] as const;

export interface TraceJob {
  /** C's FramePack. Every tracing worker reads its own copy. */
  frame: Blob;
  width: number;
  height: number;
  samples: number;
  workers: number;
  /** But for a still, the workers stay for the next job. A video shows only finished pictures. */
  series: (typeof SERIES)[number];
}

export type ToFilm =
  | { type: "start"; job: TraceJob; look: Look }
  | { type: "look"; look: Look }
  | { type: "stop" }
  | { type: "hdr" };

export type FromFilm =
  /** `samples` is the mean over the picture; `seconds` leaves out the time to prepare. */
  | { type: "progress"; samples: number; seconds: number }
  | { type: "picture"; bitmap: ImageBitmap }
  /** In place of that, for the Traced view. */
  | { type: "pixels"; rgba: Uint8Array<ArrayBuffer>; width: number; height: number; stage: number }
  /** Follows the last picture of the tracing. */
  | { type: "done" }
  | { type: "hdr"; file: Blob }
  | { type: "failed"; message: string };

/** Rows of the film from `first` on, to be brought to `samples` and sent back. */
export interface Rows {
  width: number;
  height: number;
  first: number;
  count: number;
  samples: number;
  pixels: Uint8Array<ArrayBuffer>;
}

export type ToTracer = TraceJob | Rows;
export type FromTracer = Rows["pixels"] | { failure: string };

/** A FramePack, and then the number of each job to do. */
export type ToBaker = Blob | number;
export type FromBaker =
  { jobCount: number } | { offset: number; bytes: Uint8Array<ArrayBuffer> } | { failure: string };
