// The frames of a video, one at a time, from either engine.
import { bytesAt } from "../../engine/core";
import type { Engine } from "../../engine/engine";
import { theViewport } from "../../viewport/viewport";
import {
  capture,
  captureRaster,
  copyPack,
  machine,
  type RenderExports,
  type RenderState,
} from "../capture";
import type { FromFilm, Look, ToFilm } from "../messages";
import { restBetweenSteps } from "../rasterising";
import { usesView } from "../state";

export class Frames {
  readonly count: number;
  private readonly wasm: RenderExports;
  private readonly settings: RenderState["settings"];
  private film: Worker | undefined;

  /** Once `stop` is aborted, a frame that is under way gives null. */
  constructor(
    private readonly engine: Engine,
    hasAlpha: boolean,
    private readonly stop: AbortSignal,
  ) {
    this.wasm = engine.module as RenderExports;
    this.settings = engine.query<RenderState>({ op: "render.state" }).settings;
    this.count = this.wasm._video_begin(usesView.get(), hasAlpha);
    theViewport().loop.isPaused = true;
  }

  draw(index: number): Promise<ImageBitmap | null> {
    const look = capture(this.engine, (wasm) => {
      const result = wasm._video_seek(index);
      return result ? bytesAt(wasm, result).slice() : null;
    });
    return this.settings.engine === "trace" ? this.trace(look) : this.rasterise();
  }

  end(): void {
    this.film?.terminate();
    this.wasm._video_end();
    theViewport().loop.isPaused = false;
    this.engine.refresh();
  }

  /** A quick GPU gets many steps at once, and a slow one time to catch up. */
  private async rasterise(): Promise<ImageBitmap | null> {
    for (let steps = 1; !this.stop.aborted; steps++) {
      if (this.wasm._video_raster_step() === 1 && !theViewport().isLost) {
        const rgba = new Uint8ClampedArray(captureRaster(this.engine).buffer);
        return createImageBitmap(new ImageData(rgba, this.settings.width));
      }
      if (steps % 8 === 0) await restBetweenSteps();
    }
    return null;
  }

  private trace(look: Look): Promise<ImageBitmap | null> {
    const { width, height, samples } = this.settings;
    const job = capture(this.engine, (wasm) => {
      const workers = wasm._video_pack(...machine());
      return workers
        ? { frame: copyPack(wasm), width, height, samples, workers, series: "video" as const }
        : null;
    });
    const film = (this.film ??= new Worker(new URL("film.worker.js", import.meta.url), {
      type: "module",
    }));
    return new Promise((resolve, reject) => {
      this.stop.onabort = () => resolve(null);
      film.onerror = () => reject(new Error("A worker could not start."));
      film.onmessage = ({ data }: MessageEvent<FromFilm>) => {
        if (data.type === "picture") resolve(data.bitmap);
        if (data.type === "failed") reject(new Error(`The render has stopped (${data.message}).`));
      };
      film.postMessage({ type: "start", job, look } satisfies ToFilm);
    });
  }
}
