// The Traced view. It sends each change to the film's worker, and shows the pictures that come back.
import { bytesAt } from "../../engine/core";
import type { Engine } from "../../engine/engine";
import { theViewport } from "../../viewport/viewport";
import { capture, copyPack, machine, type RenderState } from "../capture";
import type { FromFilm, ToFilm } from "../messages";
import type { PreviewExports } from "./exports";
import { tracingNote, type Preview } from "./previews";

export class LiveTrace implements Preview {
  private readonly wasm: PreviewExports;
  private readonly film = new Worker(new URL("film.worker.js", import.meta.url), {
    type: "module",
  });
  /** Each job gets as far as its first picture, or a drag would show none. */
  private isAwaited = false;
  private hasEnded = false;
  /** A glide and a playing clip change the view without a command. */
  private readonly unsubscribe = theViewport().loop.stats.subscribe(() => this.check());

  constructor(private readonly engine: Engine) {
    this.wasm = engine.module as PreviewExports;
    this.film.onerror = () => this.fail("a worker could not start");
    this.film.onmessage = ({ data }: MessageEvent<FromFilm>) => this.receive(data);
  }

  check(): void {
    const { engine, wasm } = this;
    const { canvas, loop } = theViewport();
    if (this.isAwaited || this.hasEnded || engine.hasStopped || loop.isPaused) return;
    const [width, height] = [canvas.width, canvas.height];
    if (!wasm._live_has_changed(performance.now() / 1000, width, height)) return;
    const { samples } = engine.query<RenderState>({ op: "render.state" }).settings;
    try {
      const message = capture(engine, (): ToFilm | null => {
        const workers = wasm._live_pack(width, height, ...machine());
        if (!workers) return null;
        const job = {
          frame: copyPack(wasm),
          width,
          height,
          samples,
          workers,
          series: "live",
        } as const;
        return { type: "start", job, look: bytesAt(wasm, wasm._live_look()).slice() };
      });
      this.film.postMessage(message);
      this.isAwaited = true;
      tracingNote.set("Tracing…");
    } catch (error) {
      this.fail((error as Error).message);
    }
  }

  end(): void {
    this.hasEnded = true;
    this.unsubscribe();
    this.film.onmessage = null;
    this.film.terminate();
    if (!this.engine.hasStopped) this.wasm._live_end();
    tracingNote.set(null);
  }

  private receive(message: FromFilm): void {
    if (message.type === "failed") this.fail(message.message);
    if (message.type === "done" && !this.isAwaited) tracingNote.set(null);
    if (message.type !== "pixels" || this.engine.hasStopped) return;
    const address = this.wasm._malloc(message.rgba.length) >>> 0;
    if (!address) {
      this.fail("out of memory");
      return;
    }
    this.wasm.HEAPU8.set(message.rgba, address);
    this.wasm._live_show(address, message.width, message.height);
    theViewport().loop.schedule();
    if (message.stage === 0) this.isAwaited = false;
    this.check();
  }

  private fail(reason: string): void {
    this.hasEnded = true;
    this.engine.report(`The Traced view has stopped: ${reason}`);
    this.engine.act({ op: "tool", view_mode: "shaded" });
  }
}
