// The one canvas, its size and its WebGL2 context. They outlive the Scene panel, which only lends
// the canvas a place.
import type { Engine } from "../engine/engine";
import type { FrameStats } from "../engine/global";
import { tolerateLoss } from "../render/lostContext";
import { Store } from "../widgets/store";
import { handleClipboard } from "./clipboard";
import type { ViewportModule } from "./exports";
import { forwardInput } from "./input";
import { DrawLoop } from "./loop";
import { keepPreferences } from "./preferences";
import type { EditorStatus } from "./status";

const NO_WEBGL2 =
  "Firefly draws with WebGL2, which this browser does not offer. Turn on hardware acceleration in its settings, or try a current Chrome, Firefox or Safari.";
const CONTEXT_LOST =
  "The graphics context was lost. Your work is safe, and the picture will return when the browser restores it.";

class Viewport {
  readonly canvas = document.createElement("canvas");
  /** Why some or all of the picture is missing. */
  readonly problem = new Store<string | null>(null);
  readonly loop: DrawLoop;

  private readonly module: ViewportModule;
  private readonly gl: WebGL2RenderingContext | null;
  private hasRenderer = false;

  constructor(engine: Engine) {
    const { canvas } = this;
    this.module = engine.module as ViewportModule;
    this.loop = new DrawLoop(this.module);
    this.loop.stats.subscribe(() => this.readProblem());
    canvas.setAttribute("aria-label", "Scene viewport");
    canvas.setAttribute("role", "application");
    canvas.tabIndex = 0;
    [canvas.width, canvas.height] = [1280, 720];

    // The renderer has its own depth buffer and smoothing, and only copies its picture here.
    const attributes = { alpha: false, depth: false, antialias: false };
    this.gl = canvas.getContext("webgl2", { ...attributes, powerPreference: "high-performance" });
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would never restore it
      this.stop();
    });
    canvas.addEventListener("webglcontextrestored", () => this.start());
    this.start();

    new ResizeObserver(() => this.fit()).observe(canvas);
    this.followPixelRatio();
    engine.subscribe(() => {
      canvas.style.cursor = (engine.status.editor as EditorStatus).cursor;
      this.loop.wake();
      if (this.hasRenderer) this.readProblem();
    });
  }

  get isLost(): boolean {
    return this.gl?.isContextLost() ?? false;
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
  async drawFrame(): Promise<FrameStats> {
    const { gl } = this;
    if (!gl || !this.hasRenderer) throw new Error(this.problem.get() ?? NO_WEBGL2);
    const stats = await this.loop.drawAnyway();

    // Browsers return from finish() at once, but cannot give a pixel before it is drawn.
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return stats;
  }

  private start(): void {
    if (!this.gl) {
      this.problem.set(NO_WEBGL2);
      return;
    }
    const { GL } = this.module;
    tolerateLoss(this.gl);
    GL.stringCache = {}; // a context that was lost while it started named no extensions
    GL.makeContextCurrent(GL.registerContext(this.gl, { majorVersion: 2 }));
    this.hasRenderer = !this.isLost && Boolean(this.module._viewport_start());
    this.loop.setContext(this.hasRenderer ? this.gl : null);
    this.readProblem();
  }

  private stop(): void {
    this.module._viewport_stop();
    this.hasRenderer = false;
    this.loop.setContext(null);
    this.readProblem();
  }

  private readProblem(): void {
    const text = this.isLost ? CONTEXT_LOST : this.rendererProblem();
    if (text !== this.problem.get()) this.problem.set(text);
  }

  private rendererProblem(): string | null {
    const start = this.module._viewport_problem() >>> 0;
    const heap = this.module.HEAPU8;
    return start ? new TextDecoder().decode(heap.subarray(start, heap.indexOf(0, start))) : null;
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
    const { canvas, loop } = this;
    const box = canvas.getBoundingClientRect();
    const ratio = this.module._viewport_pixel_ratio(box.width, box.height, devicePixelRatio);
    const width = Math.round(box.width * ratio);
    const height = Math.round(box.height * ratio);
    loop.isVisible = width > 0 && height > 0;
    if (!loop.isVisible) return;
    const isResized = width !== canvas.width || height !== canvas.height;
    if (isResized) [canvas.width, canvas.height] = [width, height];
    this.module._viewport_resize(width, height, ratio);

    // Resizing empties the canvas, and waiting for the next frame would show that.
    if (isResized && loop.stats.get()) loop.drawIfChanged(true);
    loop.schedule();
  }
}

/** Playing takes no commands, so the panels hear of it a few times a second. */
function followPlaying(engine: Engine): void {
  let timer: number | undefined;
  engine.subscribe(() => {
    if (engine.status.playing)
      timer ??= setTimeout(() => {
        timer = undefined;
        engine.refresh();
      }, 200);
  });
}

let only: Viewport | null = null;

/** Call it once, before the Scene panel is shown. */
export function createViewport(engine: Engine): void {
  only = new Viewport(engine);
  forwardInput(engine, only.canvas);
  handleClipboard(engine);
  keepPreferences(engine);
  followPlaying(engine);
}

export function theViewport(): Viewport {
  if (!only) throw new Error("The viewport has not been created");
  return only;
}

export const drawFrame = (): Promise<FrameStats> => theViewport().drawFrame();
