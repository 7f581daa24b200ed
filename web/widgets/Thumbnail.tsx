// Small pictures of assets. Drawing one competes with the viewport, so it is done only for those in view,
// one at a time, and when the user has paused.
import { useEffect, useRef, useSyncExternalStore, type ReactNode } from "react";
import type { Engine } from "../engine/engine";
import { useEngine } from "../engine/hooks";
import type { Id } from "../engine/types";
import { theViewport } from "../viewport/viewport";
import { Store } from "./store";

/** See src/wasm/engine/thumbnail_exports.c. */
interface ThumbnailExports {
  _thumbnail_stamp_of(idHigh: number, idLow: number): number;
  _thumbnail_begin_of(idHigh: number, idLow: number): number;
  _thumbnail_pixels_of(idHigh: number, idLow: number): number;
}

/** The id that stands for the open scene. */
export const OPEN_SCENE: Id = "0000000000000000";

const SIDE = 128;
const PAUSE_MS = 200;
/** The page's first seconds belong to the viewport. */
const FIRST_PAUSE_MS = 1500;
const LONGEST_REST_MS = 2000;
const MOST_KEPT = 1000;

const pictures = new Store(new Map<Id, { stamp: number; url: string }>());
const inView = new Map<Element, Id>();
const unchecked = new Set<Id>();
let timer = 0;
let isStarted = false;
let isPressed = false;
let isChecking = false;
/** Without a GPU a picture is slow, so each is followed by a rest of twice its own time. */
let restUntil = 0;

/** Redraws a picture if what it shows has changed. */
async function redraw({ module }: Engine, id: Id): Promise<void> {
  const exports = module as typeof module & ThumbnailExports;
  const halves = [parseInt(id.slice(0, 8), 16), parseInt(id.slice(8), 16)] as const;
  const kept = pictures.get();
  const currentStamp = () => exports._thumbnail_stamp_of(...halves);
  if ([0, kept.get(id)?.stamp].includes(currentStamp())) return;
  await theViewport().whenIdle();
  const stamp = currentStamp();
  if (!exports._thumbnail_begin_of(...halves)) return;
  await theViewport().whenIdle();
  const address = exports._thumbnail_pixels_of(...halves) >>> 0;
  if (!address) return;

  const pixels = new Uint8ClampedArray(module.HEAPU8.subarray(address, address + SIDE * SIDE * 4));
  module._free(address);
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  canvas
    .getContext("2d", { willReadFrequently: true })
    ?.putImageData(new ImageData(pixels, SIDE), 0, 0);
  if (kept.size >= MOST_KEPT) {
    const shown = new Set(inView.values());
    for (const old of kept.keys()) if (!shown.has(old)) kept.delete(old);
  }
  pictures.set(kept.set(id, { stamp, url: canvas.toDataURL() }));
}

let lastCheck = Promise.resolve();

/** The engine draws one at a time. */
function check(engine: Engine, id: Id): Promise<void> {
  const work = () => redraw(engine, id);
  return (lastCheck = lastCheck.then(work, work));
}

/** The picture as it is now, as a data URL, if there is one. */
export async function thumbnailNow(engine: Engine, id: Id): Promise<string | undefined> {
  await check(engine, id);
  return pictures.get().get(id)?.url;
}

async function checkNext(engine: Engine): Promise<void> {
  const [id] = unchecked;
  if (id !== undefined && !isPressed && !engine.status.opening) {
    unchecked.delete(id);
    isChecking = true;
    const startedAt = performance.now();
    if ([...inView.values()].includes(id)) await check(engine, id).catch(() => undefined);
    const now = performance.now();
    restUntil = now + Math.min(2 * (now - startedAt), LONGEST_REST_MS);
    isChecking = false;
  }
  workAfter(engine, isPressed || engine.status.opening ? PAUSE_MS : 0);
}

function workAfter(engine: Engine, delay: number): void {
  clearTimeout(timer);
  if (unchecked.size === 0 || isChecking) return;
  timer = setTimeout(() => void checkNext(engine), Math.max(delay, restUntil - performance.now()));
}

function start(engine: Engine): void {
  let seen = "";
  isStarted = true;
  restUntil = performance.now() + FIRST_PAUSE_MS;
  engine.subscribe(() => {
    const { library, history, assets } = engine.status.revisions;
    const now = `${library} ${history} ${assets}`;
    if (now !== seen) for (const id of inView.values()) unchecked.add(id);
    seen = now;
    workAfter(engine, PAUSE_MS);
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "dragend"] as const)
    addEventListener(type, ({ buttons }) => (isPressed = buttons !== 0), true);
}

/**
 * Of a material, prefab, loaded model, image or OPEN_SCENE. It is as wide as CSS makes it.
 * `fallback`, such as an icon, shows while there is no picture.
 */
export function Thumbnail({ id, fallback }: { id: Id; fallback?: ReactNode }) {
  const engine = useEngine();
  const ref = useRef<HTMLSpanElement>(null);
  const url = useSyncExternalStore(pictures.subscribe, () => pictures.get().get(id)?.url);

  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    if (!isStarted) start(engine);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting) return void inView.delete(element);
      inView.set(element, id);
      unchecked.add(id);
      workAfter(engine, PAUSE_MS);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      inView.delete(element);
    };
  }, [engine, id]);

  return (
    <span ref={ref} className="thumbnail" aria-hidden>
      {url ? <img src={url} alt="" draggable={false} /> : fallback}
    </span>
  );
}
