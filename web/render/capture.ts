// Takes what a picture needs out of the engine. Its C side is src/wasm/engine/render_exports.c,
// and video_exports.c beside it.
import { bytesAt, type EngineModule } from "../engine/core";
import type { Engine } from "../engine/engine";
import type { Id } from "../engine/types";
import type { Look, TraceJob } from "./messages";

export interface RenderExports extends EngineModule {
  _render_error(): number;
  _render_look(): number;
  _render_release(): void;
  _render_hold_view(isOn: boolean): void;
  _render_pack(usesView: boolean, seconds: number, cores: number, memory: number): number;
  _render_piece(index: number): number;
  _render_scene_number(): number;
  _render_raster_take(usesView: boolean, seconds: number, width: number, height: number): number;
  _render_raster_restyle(): void;
  _render_raster_begin(isHdr: boolean): number;
  _render_raster_lacks_assets(): number;
  _render_raster_lend(pack: number): void;
  _render_raster_step(): number;
  _render_raster_drop(): void;
  _render_raster_end(): number;
  _video_begin(usesView: boolean, hasAlpha: boolean): number;
  _video_seek(index: number): number;
  _video_pack(cores: number, memory: number): number;
  _video_raster_step(): number;
  _video_end(): void;
}

/** The value of `render.state`. */
export interface RenderState {
  settings: { width: number; height: number; samples: number; engine: "trace" | "raster" };
  camera: Id | null;
  cameras: { value: Id; label: string }[];
  /** The objects that are hidden in the editor, and that a render shows. */
  hidden: { value: Id; label: string }[];
  /** What a video would be. */
  video: { frames: number; fps: number; start: number; is_turntable: boolean };
}

const now = (): number => performance.now() / 1000;

/** `take` gives null or 0 after an error. */
export function capture<T>(engine: Engine, take: (wasm: RenderExports) => T | null): T {
  const wasm = engine.module as RenderExports;
  try {
    const result = take(wasm);
    if (!result) throw new Error(new TextDecoder().decode(bytesAt(wasm, wasm._render_error())));
    return result;
  } finally {
    wasm._render_release();
  }
}

export function copyPack(wasm: RenderExports): Blob {
  const pieces = [];
  for (let piece; (piece = wasm._render_piece(pieces.length));) pieces.push(bytesAt(wasm, piece));
  return new Blob(pieces);
}

/** Tells the open scene from those that were open before. */
export const sceneNumber = (engine: Engine): number =>
  (engine.module as RenderExports)._render_scene_number();

/** Renders that `work` starts all have the viewport's present view. */
export async function holdingView(engine: Engine, work: () => Promise<void>): Promise<void> {
  const wasm = engine.module as RenderExports;
  wasm._render_hold_view(true);
  await work().finally(() => wasm._render_hold_view(false));
}

export function captureLook(engine: Engine): Look {
  const wasm = engine.module as RenderExports;
  return bytesAt(wasm, wasm._render_look()).slice();
}

/** Cores, and bytes: a render may take half of the memory. Only some browsers say how much there is. */
export function machine(): [number, number] {
  const { deviceMemory = 4, hardwareConcurrency } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return [hardwareConcurrency, (deviceMemory * 2 ** 30) / 2];
}

export function captureJob(engine: Engine, usesView: boolean): TraceJob {
  const { width, height, samples } = engine.query<RenderState>({ op: "render.state" }).settings;
  return capture(engine, (wasm) => {
    const workers = wasm._render_pack(usesView, now(), ...machine());
    return workers
      ? { frame: copyPack(wasm), width, height, samples, workers, series: "still" }
      : null;
  });
}

/** The rasterised picture so far, as RGBA bytes or an HDR file. */
export const captureRaster = (engine: Engine): Uint8Array<ArrayBuffer> =>
  capture(engine, (wasm) => {
    const result = wasm._render_raster_end();
    return result ? bytesAt(wasm, result).slice() : null;
  });

/** The scene as it was when a rasterised render began. The engine holds only the latest. */
export class RasterShot {
  readonly width: number;
  private readonly wasm: RenderExports;
  private readonly pack: Blob;

  constructor(
    private readonly engine: Engine,
    usesView: boolean,
  ) {
    const { width, height } = engine.query<RenderState>({ op: "render.state" }).settings;
    this.width = width;
    this.wasm = engine.module as RenderExports;
    this.pack = capture(engine, (wasm) =>
      wasm._render_raster_take(usesView, now(), width, height) ? copyPack(wasm) : null,
    );
  }

  restyle(): void {
    this.wasm._render_raster_restyle();
  }

  begin(isHdr: boolean): void {
    capture(this.engine, (wasm) => wasm._render_raster_begin(isHdr));
  }

  /** Whether the scene's meshes, materials or images have changed, so that `lend` is needed. */
  get lacksAssets(): boolean {
    return Boolean(this.wasm._render_raster_lacks_assets());
  }

  readPack(): Promise<ArrayBuffer> {
    return this.pack.arrayBuffer();
  }

  lend(pack: ArrayBuffer): void {
    const address = this.wasm._malloc(pack.byteLength) >>> 0;
    if (!address) throw new Error("There is not enough memory left to draw the picture again.");
    this.wasm.HEAPU8.set(new Uint8Array(pack), address);
    this.wasm._render_raster_lend(address);
  }

  /** Returns the share that is done. */
  step(): number {
    return this.wasm._render_raster_step();
  }

  end(): Uint8Array<ArrayBuffer> {
    return captureRaster(this.engine);
  }

  drop(): void {
    this.wasm._render_raster_drop();
  }
}
