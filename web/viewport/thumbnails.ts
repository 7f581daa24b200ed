// Small pictures of assets. Drawing one competes with the viewport, so it is done only for those
// in view, one at a time, and when the user has paused.
import type { Engine } from "../engine/engine";
import type { Id } from "../engine/types";
import { Store } from "../widgets/store";
import type { ViewportModule } from "./exports";
import { theViewport } from "./viewport";

/** The id that stands for the open scene. */
export const OPEN_SCENE: Id = "0000000000000000";
/** THUMBNAIL_SIDE in src/picture/thumbnails.h. */
export const SIDE = 128;

const PAUSE_MS = 200;
/** The page's first seconds belong to the viewport. */
const FIRST_PAUSE_MS = 1500;
const LONGEST_REST_MS = 2000;
const MOST_KEPT = 1000;

/** Gives what `paint` draws on a square of SIDE pixels, as a data URL. */
export function paintThumbnail(paint: (context: CanvasRenderingContext2D) => void): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) paint(context);
  return canvas.toDataURL();
}

class Thumbnails {
  /** A stamp changes with what its picture shows. */
  readonly pictures = new Store(new Map<Id, { stamp: number; url: string }>());

  private readonly inView = new Map<Element, Id>();
  private readonly unchecked = new Set<Id>();
  private lastTurn: Promise<unknown> = Promise.resolve();
  private timer = 0;
  private isPressed = false;
  private isChecking = false;
  /** Without a GPU a picture is slow, so each is followed by a rest of twice its own time. */
  private restUntil = performance.now() + FIRST_PAUSE_MS;

  constructor(private readonly engine: Engine) {
    let seen = "";
    engine.subscribe(() => {
      const { library, history, assets } = engine.status.revisions;
      const now = `${library} ${history} ${assets}`;
      if (now !== seen) for (const id of this.inView.values()) this.unchecked.add(id);
      seen = now;
      this.checkAfter(PAUSE_MS);
    });
    theViewport().canvas.addEventListener("webglcontextrestored", () => {
      for (const id of this.inView.values()) this.unchecked.add(id);
      this.checkAfter(PAUSE_MS);
    });
    for (const type of ["pointerdown", "pointermove", "pointerup", "dragend"] as const)
      addEventListener(type, ({ buttons }) => (this.isPressed = buttons !== 0), true);
  }

  /** Keeps a picture up to date while `element` is in view. Returns how to stop. */
  watch(element: Element, id: Id): () => void {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting) return void this.inView.delete(element);
      this.inView.set(element, id);
      this.unchecked.add(id);
      this.wantImages(id);
      this.checkAfter(PAUSE_MS);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      this.inView.delete(element);
    };
  }

  /** The picture as it is now, as a data URL, if there can be one. Calls take turns. */
  now(id: Id): Promise<string | undefined> {
    const work = () => this.drawIfChanged(id);
    return (this.lastTurn = this.lastTurn.then(work, work));
  }

  /** Nothing else loads the images of a material that the scene does not use. */
  private wantImages(id: Id): void {
    this.engine.act({ op: "material.want", asset: id });
  }

  private async drawIfChanged(id: Id): Promise<string | undefined> {
    await this.engine.complete();
    this.wantImages(id); // again, since opening a scene unloads them
    const module = this.engine.module as ViewportModule;
    const halves = [parseInt(id.slice(0, 8), 16), parseInt(id.slice(8), 16)] as const;
    const old = this.pictures.get().get(id);
    let stamp = module._thumbnail_stamp_of(...halves);
    if (stamp === 0) return undefined;
    if (stamp === old?.stamp) return old.url;

    const { loop } = theViewport();
    await loop.whenIdle();
    stamp = module._thumbnail_stamp_of(...halves);
    if (!module._thumbnail_begin_of(...halves)) return undefined;
    await loop.whenIdle();
    const address = module._thumbnail_pixels_of(...halves) >>> 0;
    if (!address) return undefined;

    const rgba = new Uint8ClampedArray(module.HEAPU8.subarray(address, address + SIDE * SIDE * 4));
    module._free(address);
    const url = paintThumbnail((context) => context.putImageData(new ImageData(rgba, SIDE), 0, 0));
    this.keep(id, stamp, url);
    return url;
  }

  private keep(id: Id, stamp: number, url: string): void {
    const kept = this.pictures.get();
    if (kept.size >= MOST_KEPT) {
      const shown = new Set(this.inView.values());
      for (const old of kept.keys()) if (!shown.has(old)) kept.delete(old);
    }
    this.pictures.set(kept.set(id, { stamp, url }));
  }

  private checkAfter(delay: number): void {
    clearTimeout(this.timer);
    if (this.unchecked.size === 0 || this.isChecking) return;
    const rest = this.restUntil - performance.now();
    this.timer = setTimeout(() => void this.checkNext(), Math.max(delay, rest));
  }

  private async checkNext(): Promise<void> {
    const [id] = this.unchecked;
    if (id === undefined || this.isPressed || this.engine.status.opening) {
      this.checkAfter(PAUSE_MS);
      return;
    }
    this.unchecked.delete(id);
    this.isChecking = true;
    const startedAt = performance.now();
    if ([...this.inView.values()].includes(id)) await this.now(id).catch(() => undefined);
    const endedAt = performance.now();
    this.restUntil = endedAt + Math.min(2 * (endedAt - startedAt), LONGEST_REST_MS);
    this.isChecking = false;
    this.checkAfter(0);
  }
}

let only: Thumbnails | null = null;

export const thumbnailsOf = (engine: Engine): Thumbnails => (only ??= new Thumbnails(engine));
