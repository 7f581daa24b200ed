// The one canvas, its WebGL2 context and the draw loop. They outlive the Scene panel, which only
// lends the canvas a place. The C side is src/wasm/engine/viewport_exports.c.
import type { EngineModule } from "../engine/core";
import type { Engine } from "../engine/engine";
import type { FrameStats } from "../engine/global";
import { pause } from "../jobs/pause";
import { Store } from "../widgets/store";
import { handleClipboard } from "./clipboard";
import { gpuFinished } from "./fence";
import { forwardInput } from "./input";
import { keepPreferences } from "./preferences";
import type { EditorStatus } from "./status";

interface ViewportModule extends EngineModule {
  GL: {
    registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): void;
  };
  _viewport_start(): number;
  _viewport_stop(): void;
  _viewport_resize(width: number, height: number, pixelRatio: number): void;
  _viewport_update(seconds: number): number;
  _viewport_draw_scene(): number;
  _viewport_present(): void;
  _viewport_work_ahead(): number;
  _viewport_draw_calls(): number;
  _viewport_triangles(): number;
  _viewport_problem(): number;
}

const NO_WEBGL2 =
  "Firefly draws with WebGL2, which this browser does not offer. Turn on hardware acceleration in its settings, or try a current Chrome, Firefox or Safari.";
const CONTEXT_LOST =
  "The graphics context was lost. Your work is safe, and the picture will return when the browser restores it.";

class Viewport {
  readonly canvas = document.createElement("canvas");
  /** Why some or all of the picture is missing. */
  readonly problem = new Store<string | null>(null);
  /** Of the last frame. `interval_ms` is the time since the one before, if that led to it. */
  readonly stats = new Store<(FrameStats & { interval_ms: number | null }) | null>(null);

  private readonly module: ViewportModule;
  private readonly gl: WebGL2RenderingContext | null;
  private isWorking = false;
  private isScheduled = false;
  private hasRoom = false;
  /** While a picture is on its way, the draw loop starts no other. */
  private awaitedCount = 0;
  private ahead: Promise<void> | null = null;
  private lastDrawnAt: number | null = null;

  constructor(engine: Engine) {
    const { canvas } = this;
    this.module = engine.module as ViewportModule;
    canvas.setAttribute("aria-label", "Scene viewport");
    canvas.setAttribute("role", "application");
    canvas.tabIndex = 0;
    [canvas.width, canvas.height] = [1280, 720];

    // The renderer has its own depth buffer and smoothing, and only copies its picture here.
    const attributes = { alpha: false, depth: false, antialias: false };
    this.gl = canvas.getContext("webgl2", { ...attributes, powerPreference: "high-performance" });
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would never restore it
      this.module._viewport_stop();
      this.isWorking = false;
      this.problem.set(CONTEXT_LOST);
    });
    canvas.addEventListener("webglcontextrestored", () => this.start());
    this.start();

    new ResizeObserver(() => this.fit()).observe(canvas);
    this.followPixelRatio();
    engine.subscribe(() => {
      canvas.style.cursor = (engine.status.editor as EditorStatus).cursor;
      void this.workAhead();
      this.schedule();
    });
    forwardInput(engine, canvas);
    handleClipboard(engine);
    keepPreferences(engine);
  }

  /** A ref callback for the element that is to hold the canvas. */
  readonly attach = (holder: HTMLElement | null): (() => void) => {
    holder?.append(this.canvas);
    this.fit();
    return () => {
      if (this.canvas.parentElement === holder) this.canvas.remove();
    };
  };

  /** Draws one frame, whether or not anything has changed, and waits for the GPU. */
  readonly drawFrame = async (): Promise<FrameStats> => {
    const { gl } = this;
    if (!gl || !this.isWorking) throw new Error(this.problem.get() ?? NO_WEBGL2);
    const stats = await this.holdingLoop(async () => {
      await this.workAhead();
      const startedAt = performance.now();
      this.module._viewport_update(startedAt / 1000);
      return this.draw(startedAt, null, true);
    });

    // Browsers return from finish() at once, but cannot give a pixel before it is drawn.
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return stats;
  };

  /** Resolves when the GPU has nothing left to do, so that a call which waits for it is quick. */
  async whenIdle(): Promise<void> {
    do if (this.gl) await gpuFinished(this.gl);
    while (this.gl && this.awaitedCount);
  }

  private start(): void {
    if (!this.gl) {
      this.problem.set(NO_WEBGL2);
      return;
    }
    const { GL } = this.module;
    GL.makeContextCurrent(GL.registerContext(this.gl, { majorVersion: 2 }));
    this.isWorking = Boolean(this.module._viewport_start());
    this.readProblem();
    this.schedule();
  }

  private readProblem(): void {
    const start = this.module._viewport_problem() >>> 0;
    const heap = this.module.HEAPU8;
    const text = start
      ? new TextDecoder().decode(heap.subarray(start, heap.indexOf(0, start)))
      : null;
    if (text !== this.problem.get()) this.problem.set(text);
  }

  /** It changes with the page's zoom, and between monitors. */
  private followPixelRatio(): void {
    const onChange = () => {
      this.fit();
      this.followPixelRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { once: true });
  }

  /** A hidden panel measures nothing, and the picture then keeps its last size. */
  private fit(): void {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const width = Math.round(box.width * devicePixelRatio);
    const height = Math.round(box.height * devicePixelRatio);
    this.hasRoom = width > 0 && height > 0;
    if (!this.hasRoom) return;
    const isResized = width !== canvas.width || height !== canvas.height;
    if (isResized) [canvas.width, canvas.height] = [width, height];
    this.module._viewport_resize(width, height, devicePixelRatio);

    // Resizing empties the canvas, and waiting for the next frame would show that.
    if (isResized && this.stats.get()) this.drawIfChanged(true);
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled || !this.hasRoom) return;
    this.isScheduled = true;
    requestAnimationFrame(() => {
      this.isScheduled = false;
      this.drawIfChanged();
    });
  }

  private async holdingLoop<T>(work: () => Promise<T>): Promise<T> {
    this.awaitedCount++;
    try {
      return await work();
    } finally {
      this.awaitedCount--;
      this.schedule();
    }
  }

  private workAhead(): Promise<void> {
    if (this.ahead || !this.module._viewport_work_ahead()) return this.ahead ?? Promise.resolve();
    return (this.ahead = this.holdingLoop(async () => {
      do await pause();
      while (this.module._viewport_work_ahead());
      this.ahead = null;
    }));
  }

  /** The loop runs on while there is more to show, and otherwise sleeps until the next change. */
  private drawIfChanged(isUrgent = false): void {
    const now = performance.now();
    const previous = this.lastDrawnAt;
    if (this.awaitedCount && !isUrgent) return;
    this.lastDrawnAt = null;
    if (!this.hasRoom || !this.module._viewport_update(now / 1000)) return void this.workAhead();
    this.lastDrawnAt = now;
    void this.draw(now, previous === null ? null : now - previous, isUrgent);
  }

  /** Unless it is urgent, a slow picture is awaited off the canvas, so that the panels stay alive. */
  private async draw(
    startedAt: number,
    interval_ms: number | null,
    isUrgent = false,
  ): Promise<FrameStats> {
    const { gl, module } = this;
    const isSlow = this.isWorking && module._viewport_draw_scene();
    let cpu_ms = performance.now() - startedAt;
    if (gl && isSlow && !isUrgent) await this.holdingLoop(() => gpuFinished(gl));
    const presentedAt = performance.now();
    if (this.isWorking) module._viewport_present();
    cpu_ms += performance.now() - presentedAt;

    const stats = {
      cpu_ms,
      draw_calls: module._viewport_draw_calls(),
      triangles: module._viewport_triangles(),
    };
    this.stats.set({ ...stats, interval_ms });
    this.readProblem();
    this.schedule();
    return stats;
  }
}

let only: Viewport | null = null;

/** Call it once, before the Scene panel is shown. */
export function createViewport(engine: Engine): void {
  only = new Viewport(engine);
}

export function theViewport(): Viewport {
  if (!only) throw new Error("The viewport has not been created");
  return only;
}

export const drawFrame = (): Promise<FrameStats> => theViewport().drawFrame();
