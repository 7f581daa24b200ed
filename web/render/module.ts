// The exports of src/wasm/trace.
import instantiate from "wasm/trace";

type Pointer = number;

export interface TraceModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPU32: Uint32Array;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _bake_begin(block: Pointer): number;
  _bake_run(job: number): Pointer;
  _trace_take(block: Pointer, series: number): void;
  _trace_refine_row(width: number, height: number, y: number, row: Pointer, samples: number): void;
  _print_create(width: number, height: number, samples: number, stage: number): Pointer;
  _print_passes(print: Pointer): Pointer;
  _print_destroy(print: Pointer): void;
  _print_row(print: Pointer, y: number): Pointer;
  _print_next_pass(print: Pointer): number;
  _print_job(print: Pointer, index: number): Pointer;
  _print_mean_samples(print: Pointer, doneCount: number): number;
  _print_develop_start(print: Pointer, look: Pointer, hdr: boolean, filmChanged: boolean): void;
  _print_develop_row(print: Pointer, y: number): void;
  _print_develop_next_pass(print: Pointer): boolean;
  _print_result(print: Pointer): Pointer;
}

export const loadModule = (): Promise<TraceModule> =>
  instantiate<TraceModule>({ locateFile: (name: string) => new URL(name, import.meta.url).href });

export function allocate(wasm: TraceModule, size: number): Pointer {
  const block = wasm._malloc(size) >>> 0;
  if (!block) throw new Error("out of memory");
  return block;
}

/** In pieces, so that a large one is never in memory twice. */
export async function copyIn(wasm: TraceModule, blob: Blob): Promise<Pointer> {
  const block = allocate(wasm, blob.size);
  const reader = blob.stream().getReader();
  for (let at = block, piece; (piece = (await reader.read()).value); at += piece.length)
    wasm.HEAPU8.set(piece, at);
  return block;
}

/** The 32-bit members of a struct, until the memory next grows. */
export const membersAt = (wasm: TraceModule, pointer: Pointer): Uint32Array =>
  wasm.HEAPU32.subarray(pointer >>> 2);
