// Import, export, image decoding and zip, each done in a worker so that the page stays responsive.
// Bytes that are passed in stay the caller's. Every rejection has a message for the user.
import { Lanes } from "./lanes";
import { pause, PIECE_SIZE } from "./pause";
import { buffersIn, messageOf, sizeIn } from "./protocol";
import type { Bytes, Content, ExportedFiles, FromWorker, Input, Jobs } from "./protocol";
import type { ExportOptions, NamedBytes, Pixels, Request, Result } from "./protocol";
import { Watchdog } from "./watchdog";

export type { ExportedFiles, NamedBytes, Pixels };

export interface FileSource {
  /** Relative paths, with "/" between folders. */
  names: string[];
  /** A Blob is best: it reaches the worker without the main thread copying it. */
  read(name: string): Promise<Uint8Array | Blob>;
  /** What is known of the model's side files. See src/formats/side_files/file_finder.h. */
  hints?: string;
}

export interface JobOptions {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** Gives the blob that imported_model_unpack takes. Only the files that the model needs are read. */
export function importModel(
  source: FileSource,
  name: string,
  options: JobOptions = {},
): Promise<Bytes> {
  return run(
    "import",
    { name, names: source.names, hints: source.hints ?? "" },
    { ...options, source },
  );
}

/** What a page is made from lies beside the editor's own files. */
const viewerFiles: FileSource = {
  names: [],
  async read(name) {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    return response.blob();
  },
};

/** `packedModel` is from model_pack, and the extension of `name` picks the format. */
export async function exportModel(
  packedModel: Uint8Array,
  name: string,
  options: ExportOptions,
  how: JobOptions = {},
): Promise<ExportedFiles> {
  const content = await toContent(packedModel);
  return run("export", { name, content, options }, { ...how, source: viewerFiles });
}

export async function simplifyModel(
  packedModel: Uint8Array,
  name: string,
  share: number,
  how: JobOptions,
): Promise<Bytes> {
  return run("simplify", { name, content: await toContent(packedModel), share }, how);
}

/** `format` is an ImageFormat. A scene may ask for hundreds at once, so these wait their turn,
 * and `bytes` must last until then. */
export function decodeImage(
  bytes: Uint8Array | Blob,
  format: number,
  options: JobOptions = {},
  longestSide = 0,
): Promise<Pixels> {
  const decode = async () =>
    run("decodeImage", { content: await toContent(bytes), format, longestSide }, options);
  return decoders.run(decode, options.signal);
}

export function outlineText(text: string, options: JobOptions): Promise<Bytes> {
  return run("outline", { text }, options);
}

export async function unzip(
  bytes: Uint8Array | Blob,
  options: JobOptions = {},
): Promise<NamedBytes[]> {
  return run("unzip", await toContent(bytes), options);
}

export async function zip(
  files: { name: string; bytes: Uint8Array | Blob }[],
  options: JobOptions = {},
): Promise<Bytes> {
  const inputs: Input[] = [];
  for (const { name, bytes } of files) inputs.push({ name, content: await toContent(bytes) });
  return run("zip", inputs, options);
}

/** At least two, so that one which hangs does not stop the rest. */
const decoders = new Lanes(Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4));

let copiedSincePause = 0;

/** Copies in pieces, with pauses, because one large copy would freeze the page. */
async function toContent(bytes: Uint8Array | Blob): Promise<Content> {
  if (bytes instanceof Blob) return bytes;
  const isViewOfMore = bytes.length < bytes.buffer.byteLength; // such as wasm memory, which can move
  if (isViewOfMore) return [bytes.slice()];
  const pieces: Bytes[] = [];
  for (let at = 0; at < bytes.length; at += PIECE_SIZE) {
    const piece = bytes.slice(at, at + PIECE_SIZE);
    pieces.push(piece);
    copiedSincePause += piece.length;
    if (copiedSincePause >= PIECE_SIZE) {
      copiedSincePause = 0;
      await pause();
    }
  }
  return pieces;
}

const IDLE_MS = 10_000;
const idleWorkers = new Map<Worker, ReturnType<typeof setTimeout>>();

function takeWorker(): Worker {
  for (const [worker, timer] of idleWorkers) {
    clearTimeout(timer);
    idleWorkers.delete(worker);
    return worker;
  }
  return new Worker(new URL("jobs.worker.js", import.meta.url), { type: "module" });
}

function keepForAWhile(worker: Worker): void {
  const retire = () => {
    idleWorkers.delete(worker);
    worker.terminate();
  };
  idleWorkers.set(worker, setTimeout(retire, IDLE_MS));
}

/** Starts a worker for a job that is about to come. */
export function expectJob(): void {
  keepForAWhile(takeWorker());
}

const HUNG = "the work on it never finished, and was stopped; the file may be damaged";

function run<Kind extends keyof Jobs>(
  kind: Kind,
  request: Request<Kind>,
  { signal, onProgress, source }: JobOptions & { source?: FileSource } = {},
): Promise<Result<Kind>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = takeWorker();
    const blame = (cause: string) =>
      new Error("name" in request ? `${request.name}: ${cause}` : cause);
    const watchdog = new Watchdog(() => finish(false, blame(HUNG)));
    const send = (message: object) => {
      watchdog.allowFor(sizeIn(message));
      worker.postMessage(message, buffersIn(message));
    };
    const finish = (isReusable: boolean, error?: Error) => {
      watchdog.stop();
      signal?.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (isReusable) keepForAWhile(worker);
      else worker.terminate();
      if (error) reject(error);
    };
    const abort = () => finish(false, signal?.reason as Error);
    const supply = async (name: string) => {
      const read = async () => (source ? toContent(await source.read(name)) : "no such file");
      send({ kind: "file", name, content: await read().catch(messageOf) });
    };

    signal?.addEventListener("abort", abort);
    worker.onerror = (event) => {
      event.preventDefault(); // or it would be thrown in the page too
      finish(false, blame("a background worker could not be loaded, or has died"));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      watchdog.noteSignOfLife();
      if (data.kind === "alive") watchdog.allowFor(data.sizeAhead);
      else if (data.kind === "read") void supply(data.name);
      else if (data.kind === "progress") onProgress?.(data.fraction);
      else if (data.kind === "failed") finish(data.isReusable, new Error(data.message));
      else {
        finish(data.isReusable);
        resolve(data.result as Result<Kind>);
      }
    };
    send({ kind, request });
  });
}
