// When to draw. The loop runs while there is more to show, and sleeps until the next change.
import type { FrameStats } from "../engine/global";
import { pause } from "../jobs/pause";
import { Store } from "../widgets/store";
import type { ViewportModule } from "./exports";
import { gpuFinished } from "./fence";

export class DrawLoop {
  /** Of the last frame. `interval_ms` is the time since the one before, if that led to it. */
  readonly stats = new Store<(FrameStats & { interval_ms: number | null }) | null>(null);
  /** False while the canvas has no room on the page. */
  isVisible = false;
  /** While a video has the scene and the GPU. */
  isPaused = false;

  /** Null while there is no renderer. */
  private gl: WebGL2RenderingContext | null = null;
  private isScheduled = false;
  /** While a picture is on its way, the loop starts no other. */
  private holdCount = 0;
  /** Goes up whenever a picture that is being awaited is no longer the one to show. */
  private generation = 0;
  private workingAhead: Promise<void> | null = null;
  private lastDrawnAt: number | null = null;

  constructor(private readonly module: ViewportModule) {}

  /** Call it whenever the renderer has been made or lost. */
  setContext(gl: WebGL2RenderingContext | null): void {
    this.gl = gl;
    this.generation++;
    this.schedule();
  }

  /** Something may have changed. */
  wake(): void {
    void this.workAhead();
    this.schedule();
  }

  /** An urgent picture is on the canvas when this returns, however slow it is. */
  drawIfChanged(isUrgent = false): void {
    if (this.holdCount && !isUrgent) return;
    const now = performance.now();
    const interval = this.lastDrawnAt === null ? null : now - this.lastDrawnAt;
    const isWanted =
      this.isVisible && !this.isPaused && this.module._viewport_update(now / 1000, false);
    this.lastDrawnAt = isWanted ? now : null;
    void (isWanted ? this.draw(now, interval, isUrgent) : this.workAhead());
  }

  /** Draws whether or not anything has changed. */
  drawAnyway(): Promise<FrameStats> {
    return this.holding(async () => {
      await this.workAhead();
      const startedAt = performance.now();
      this.module._viewport_update(startedAt / 1000, true);
      return this.draw(startedAt, null, true);
    });
  }

  /** Resolves when the GPU has done all that was asked of it so far. It always lets others run. */
  async whenDrawn(): Promise<void> {
    await (this.gl ? gpuFinished(this.gl) : pause());
  }

  /** Resolves when the GPU has nothing left to do, so that a call which waits for it is quick. */
  async whenIdle(): Promise<void> {
    for (let seen = -1; this.gl && (this.holdCount || seen !== this.generation);) {
      seen = this.generation;
      await this.whenDrawn();
    }
  }

  schedule(): void {
    if (this.isScheduled || !this.isVisible) return;
    this.isScheduled = true;
    requestAnimationFrame(() => {
      this.isScheduled = false;
      this.drawIfChanged();
    });
  }

  private async holding<T>(work: () => Promise<T>): Promise<T> {
    this.holdCount++;
    try {
      return await work();
    } finally {
      this.holdCount--;
      this.schedule();
    }
  }

  /** Uploads and compiles, in short turns, what the next picture would otherwise do at once. */
  private workAhead(): Promise<void> | null {
    if (!this.workingAhead && this.module._viewport_work_ahead())
      this.workingAhead = this.holding(async () => {
        do await pause();
        while (this.module._viewport_work_ahead());
        this.workingAhead = null;
      });
    return this.workingAhead;
  }

  /** Unless it is urgent, a slow picture is awaited off the canvas, so that the panels stay alive. */
  private async draw(
    startedAt: number,
    interval_ms: number | null,
    isUrgent: boolean,
  ): Promise<FrameStats> {
    const { gl, module } = this;
    const generation = ++this.generation;
    const isSlow = gl && module._viewport_draw_scene();
    const scene_ms = performance.now() - startedAt;
    if (isSlow && !isUrgent) await this.holding(() => gpuFinished(gl));
    const presentedAt = performance.now();
    if (gl && generation === this.generation) module._viewport_present();

    const stats = {
      cpu_ms: scene_ms + performance.now() - presentedAt,
      draw_calls: module._viewport_draw_calls(),
      triangles: module._viewport_triangles(),
    };
    this.stats.set({ ...stats, interval_ms });
    this.schedule();
    return stats;
  }
}
