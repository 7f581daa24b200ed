// The messages between client.ts, on the main thread, and jobs.worker.ts.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

/** The Pixels of src/assets/image.h. `format` is a PixelFormat. */
export interface Pixels {
  data: Bytes;
  width: number;
  height: number;
  format: number;
  blocks?: number;
}

export interface ExportedFiles {
  /** The main one first. */
  files: NamedBytes[];
  warnings: string[];
  /** JSON: an ExportReport. */
  report: Bytes;
}

/** The rows of src/formats/export_options.c. */
export interface ExportOptions {
  preset: string;
  compress: string;
  tidy: boolean;
  instance: boolean;
  simplify: number;
  triangles: number;
  max_texture: number;
  texture_format: string;
  folder: boolean;
}

/** Bad input. After any other error, a wasm instance is not to be trusted. */
export class Refusal extends Error {}

/** A file's content on its way to the worker: in pieces, or as a Blob for the worker to read. */
export type Content = Bytes[] | Blob;

export interface Input {
  name: string;
  content: Content;
}

/** What each kind of job takes and gives. */
export interface Jobs {
  import: (request: { name: string; names: string[]; hints: string }) => Bytes;
  export: (model: Input & { options: ExportOptions }) => ExportedFiles;
  simplify: (model: Input & { share: number }) => Bytes;
  decodeImage: (request: { content: Content; format: number; longestSide: number }) => Pixels;
  outline: (request: { text: string }) => Bytes;
  unzip: (archive: Content) => NamedBytes[];
  zip: (files: Input[]) => Bytes;
}

export type Request<Kind extends keyof Jobs> = Parameters<Jobs[Kind]>[0];
export type Result<Kind extends keyof Jobs> = ReturnType<Jobs[Kind]>;
export type JobMessage = {
  [Kind in keyof Jobs]: { kind: Kind; request: Request<Kind> };
}[keyof Jobs];

/** A file that could not be read comes with the reason in place of its content. */
export type ToWorker = JobMessage | { kind: "file"; name: string; content: Content | string };

export type FromWorker =
  /** `sizeAhead` is how many bytes a codec is about to make. */
  | { kind: "alive"; sizeAhead: number }
  | { kind: "read"; name: string }
  | { kind: "progress"; fraction: number }
  | { kind: "done"; result: unknown; isReusable: boolean }
  | { kind: "failed"; message: string; isReusable: boolean };

/** The buffers inside a message, so that they can be moved rather than copied. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (value instanceof Uint8Array) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value ? Object.values(value).flatMap(buffersIn) : [];
}

/** How many bytes of content a message carries. */
export function sizeIn(value: unknown): number {
  if (value instanceof Uint8Array) return value.length;
  if (value instanceof Blob) return value.size;
  if (typeof value !== "object" || !value) return 0;
  return Object.values(value).reduce((sum: number, part) => sum + sizeIn(part), 0);
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
