// The canvas of one loaded model, and when to draw on it: only while it is in sight, and only while
// there is something new to show.
import { readString } from "../jobs/memory";
import { tolerateLoss } from "../render/lostContext";
import type { ViewerModule } from "./module";

const [DREW, IS_MOVING] = [1, 2];

export const NO_WEBGL2 = "This 3D view needs WebGL2, which this browser does not offer.";

export interface ScreenListener {
  onFrame(): void;
  onError(error: unknown): void;
}

export class Screen {
  private canvas: HTMLCanvasElement | null = null;
  private gl: WebGL2RenderingContext | null = null;
  private isInSight = false;
  private frame = 0;
  private readonly observers: (IntersectionObserver | ResizeObserver)[];

  constructor(
    private readonly module: ViewerModule,
    private readonly holder: HTMLElement,
    private readonly listener: ScreenListener,
  ) {
    const onSight = (entries: IntersectionObserverEntry[]) => {
      this.isInSight = entries.at(-1)?.isIntersecting ?? false;
      this.draw();
    };
    // Resizing empties a canvas, and waiting for the next frame would show that.
    this.observers = [new IntersectionObserver(onSight), new ResizeObserver(() => this.draw())];
    for (const observer of this.observers) observer.observe(holder);
  }

  /** Something may have changed. */
  wake(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  end(): void {
    this.isInSight = false;
    for (const observer of this.observers) observer.disconnect();
    this.gl?.getExtension("WEBGL_lose_context")?.loseContext();
    this.canvas?.remove();
  }

  /** A page may have only so many contexts, and the browser takes the oldest. That one's viewer gets
   * a new canvas when it next has something to draw. */
  private start(): HTMLCanvasElement {
    if (this.canvas && this.gl && !this.gl.isContextLost()) return this.canvas;
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", {
      depth: false,
      antialias: false,
      premultipliedAlpha: false,
    });
    if (!gl) throw new Error(NO_WEBGL2);
    tolerateLoss(gl);
    const { GL } = this.module;
    GL.stringCache = {};
    GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2 }));
    const problem = this.module._view_start();
    if (problem) throw new Error(readString(this.module, problem));
    canvas.addEventListener("webglcontextlost", () => setTimeout(() => this.wake(), 1000));
    this.canvas?.remove();
    this.holder.prepend(canvas);
    this.gl = gl;
    return (this.canvas = canvas);
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { clientWidth, clientHeight } = this.holder;
    if (!this.isInSight || !clientWidth || !clientHeight) return;
    try {
      const canvas = this.start();
      const ratio = this.module._view_pixel_ratio(clientWidth, clientHeight, devicePixelRatio);
      const [width, height] = [Math.round(clientWidth * ratio), Math.round(clientHeight * ratio)];
      if (width !== canvas.width || height !== canvas.height)
        [canvas.width, canvas.height] = [width, height];
      this.module._view_resize(width, height, ratio);
      if (this.module._view_draw(performance.now() / 1000) & (DREW | IS_MOVING)) this.wake();
      this.listener.onFrame();
    } catch (error) {
      this.end();
      this.listener.onError(error);
    }
  }
}
