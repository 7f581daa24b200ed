// Keeps the viewport's baked light fresh. After an edit the old light stays, and is said to be stale,
// until the scene has rested and workers have baked it again.
import type { Engine } from "../../engine/engine";
import { theViewport } from "../../viewport/viewport";
import { capture, copyPack, machine } from "../capture";
import type { FromBaker, ToBaker } from "../messages";
import type { PreviewExports } from "./exports";
import { bakingNote, type Preview } from "./previews";

const REST_MS = 400;
const STALE = "Baked light is out of date";

type Piece = Extract<FromBaker, { offset: number }>;

function ask<T extends FromBaker>(worker: Worker, message: ToBaker, stop: AbortSignal): Promise<T> {
  worker.postMessage(message);
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    stop.onabort = () => reject(new Error("stopped"));
    worker.onerror = () => reject(new Error("a worker could not start"));
    worker.onmessage = ({ data }: MessageEvent<FromBaker>) =>
      "failure" in data ? reject(new Error(data.failure)) : resolve(data as T);
  });
}

async function bakePieces(engine: Engine, stop: AbortSignal): Promise<Piece[]> {
  const { frame, count } = capture(engine, (wasm) => {
    const count = (wasm as PreviewExports)._bake_pack(...machine());
    return count ? { frame: copyPack(wasm), count } : null;
  });
  const url = new URL("bake.worker.js", import.meta.url);
  const workers = Array.from({ length: count }, () => new Worker(url, { type: "module" }));
  const pieces: Piece[] = [];
  const note = `${STALE}. Baking`;
  let next = 0;
  const feed = async (worker: Worker): Promise<void> => {
    const { jobCount } = await ask<{ jobCount: number }>(worker, frame, stop);
    while (next < jobCount) {
      pieces.push(await ask<Piece>(worker, next++, stop));
      if (!stop.aborted)
        bakingNote.set(`${note}: ${Math.floor((100 * pieces.length) / jobCount)}%`);
    }
  };
  try {
    await Promise.all(workers.map(feed));
    return pieces;
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

export class Baking implements Preview {
  private readonly wasm: PreviewExports;
  private timer: number | undefined;
  private seen = "";
  /** As `bake_wanted` gave it for the last bake that was begun. */
  private begun = 0;
  private stop = new AbortController();
  private work = Promise.resolve();

  constructor(private readonly engine: Engine) {
    this.wasm = engine.module as PreviewExports;
  }

  check(): void {
    const { revisions, task, playing } = this.engine.status;
    const state = JSON.stringify([revisions, task, playing]);
    if (state === this.seen) return;
    this.seen = state;
    clearTimeout(this.timer);
    if (!task && !playing) this.timer = setTimeout(() => void this.now(), REST_MS);
  }

  /** Resolves when the light is fresh, or its baking has been given up. */
  now(): Promise<void> {
    if (this.engine.hasStopped || theViewport().loop.isPaused) return this.work;
    const wanted = this.wasm._bake_wanted();
    this.wasm._render_release();
    if (wanted && wanted === this.begun) return this.work;
    this.stop.abort();
    this.stop = new AbortController();
    this.begun = wanted;
    bakingNote.set(wanted ? STALE : null);
    return (this.work = wanted ? this.bake(this.stop) : Promise.resolve());
  }

  end(): void {
    clearTimeout(this.timer);
    this.stop.abort();
    if (!this.engine.hasStopped) this.wasm._bake_install(0);
    bakingNote.set(null);
  }

  private async bake(stop: AbortController): Promise<void> {
    const { engine, wasm } = this;
    const cancel = (): void => {
      stop.abort();
      bakingNote.set(STALE);
    };
    engine.host.work.background.add(cancel);
    try {
      const pieces = await bakePieces(engine, stop.signal);
      stop.signal.throwIfAborted();
      const bake = wasm._bake_create() >>> 0;
      for (const { offset, bytes } of pieces) wasm.HEAPU8.set(bytes, bake + offset);
      wasm._bake_install(bake);
      bakingNote.set(null);
      theViewport().loop.schedule();
    } catch (error) {
      if (stop.signal.aborted) return;
      cancel();
      engine.report(`The light could not be baked: ${(error as Error).message}`);
    } finally {
      engine.host.work.background.delete(cancel);
    }
  }
}
