// Takes what a picture needs out of the engine. Its C side is src/wasm/engine/render_exports.c.
import { bytesAt, type EngineModule } from "../engine/core";
import type { Engine } from "../engine/engine";
import type { Id } from "../engine/types";
import type { Look, TraceJob } from "./messages";

interface RenderExports extends EngineModule {
  _render_error(): number;
  _render_look(): number;
  _render_release(): void;
  _render_pack(usesView: boolean, seconds: number, cores: number, memory: number): number;
  _render_piece(index: number): number;
  _render_raster_begin(
    usesView: boolean,
    seconds: number,
    width: number,
    height: number,
    isHdr: boolean,
  ): number;
  _render_raster_step(seconds: number): number;
  _render_raster_end(): number;
}

/** The value of `render.state`. */
export interface RenderState {
  settings: { width: number; height: number; samples: number; engine: "trace" | "raster" };
  camera: Id | null;
  cameras: { value: Id; label: string }[];
}

const now = (): number => performance.now() / 1000;

/** `take` gives null or 0 after an error. */
function capture<T>(engine: Engine, take: (wasm: RenderExports) => T | null): T {
  const wasm = engine.module as RenderExports;
  try {
    const result = take(wasm);
    if (!result) throw new Error(new TextDecoder().decode(bytesAt(wasm, wasm._render_error())));
    return result;
  } finally {
    wasm._render_release();
  }
}

export function captureLook(engine: Engine): Look {
  const wasm = engine.module as RenderExports;
  return bytesAt(wasm, wasm._render_look()).slice();
}

export function captureJob(engine: Engine, usesView: boolean): TraceJob {
  const { width, height, samples } = engine.query<RenderState>({ op: "render.state" }).settings;
  // The render may take half of the memory. Only some browsers say how much there is.
  const { deviceMemory = 4, hardwareConcurrency } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return capture(engine, (wasm) => {
    const workers = wasm._render_pack(
      usesView,
      now(),
      hardwareConcurrency,
      (deviceMemory * 2 ** 30) / 2,
    );
    if (!workers) return null;
    const pieces = [];
    for (let piece; (piece = wasm._render_piece(pieces.length));) pieces.push(bytesAt(wasm, piece));
    return { frame: new Blob(pieces), width, height, samples, workers };
  });
}

interface RasterJob {
  usesView: boolean;
  width: number;
  height: number;
  isHdr: boolean;
}

export function beginRaster(engine: Engine, { usesView, width, height, isHdr }: RasterJob): void {
  capture(engine, (wasm) => wasm._render_raster_begin(usesView, now(), width, height, isHdr));
}

/** Returns the share that is done. */
export const stepRaster = (engine: Engine): number =>
  (engine.module as RenderExports)._render_raster_step(now());

/** The picture so far, as RGBA bytes or an HDR file. */
export const endRaster = (engine: Engine): Uint8Array<ArrayBuffer> =>
  capture(engine, (wasm) => {
    const result = wasm._render_raster_end();
    return result ? bytesAt(wasm, result).slice() : null;
  });

export function dropRaster(engine: Engine): void {
  const wasm = engine.module as RenderExports;
  wasm._render_raster_end();
  wasm._render_release();
}
