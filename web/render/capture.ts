// Takes what a picture needs out of the engine. Its C side is src/wasm/engine/render_exports.c.
import type { EngineModule } from "../engine/core";
import type { Engine } from "../engine/engine";
import type { Id } from "../engine/types";
import type { Look, TraceJob } from "./messages";

interface RenderExports extends EngineModule {
  _render_error(): number;
  _render_look(): number;
  _render_begin(usesView: boolean, seconds: number): void;
  _render_pack(cores: number, memory: number): number;
  _render_piece(index: number): number;
  _render_raster(): number;
  _render_end(): void;
}

/** The value of `render.state`. */
export interface RenderState {
  settings: { width: number; height: number; samples: number; engine: "trace" | "raster" };
  camera: Id | null;
  cameras: { value: Id; label: string }[];
}

/** The bytes whose address and size stand at `pair`. The view lasts until the next call. */
function view(wasm: EngineModule, pair: number): Uint8Array<ArrayBuffer> {
  const [start = 0, size = 0] = wasm.HEAPU32.subarray(pair >>> 2, (pair >>> 2) + 2);
  return wasm.HEAPU8.subarray(start, start + size);
}

/** `take` gives null after an error. */
function capture<T>(engine: Engine, usesView: boolean, take: (wasm: RenderExports) => T | null): T {
  const wasm = engine.module as RenderExports;
  wasm._render_begin(usesView, performance.now() / 1000);
  try {
    const result = take(wasm);
    if (!result) throw new Error(new TextDecoder().decode(view(wasm, wasm._render_error())));
    return result;
  } finally {
    wasm._render_end();
  }
}

export function captureLook(engine: Engine): Look {
  const wasm = engine.module as RenderExports;
  return view(wasm, wasm._render_look()).slice();
}

export function captureJob(engine: Engine, usesView: boolean): TraceJob {
  const { width, height, samples } = engine.query<RenderState>({ op: "render.state" }).settings;
  // The render may take half of the memory. Only some browsers say how much there is.
  const { deviceMemory = 4, hardwareConcurrency } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return capture(engine, usesView, (wasm) => {
    const workers = wasm._render_pack(hardwareConcurrency, (deviceMemory * 2 ** 30) / 2);
    if (!workers) return null;
    const pieces = [];
    for (let piece; (piece = wasm._render_piece(pieces.length));) pieces.push(view(wasm, piece));
    return { frame: new Blob(pieces), width, height, samples, workers };
  });
}

export function captureRaster(engine: Engine, usesView: boolean): ImageData {
  const { width } = engine.query<RenderState>({ op: "render.state" }).settings;
  return capture(engine, usesView, (wasm) => {
    const rgba = wasm._render_raster();
    return rgba ? new ImageData(new Uint8ClampedArray(view(wasm, rgba)), width) : null;
  });
}
