// A rasterised render. It shares the viewport's context, so it draws a step at a time, and the
// editor has its turn while the GPU works.
import type { Engine } from "../engine/engine";
import { theViewport } from "../viewport/viewport";
import { RasterShot } from "./capture";
import { progress, show, update, usesView, type Rendering } from "./state";

type Result = Uint8Array<ArrayBuffer> | null;

interface Drawing {
  shot: RasterShot;
  isStopped: boolean;
}

const LOST_POLL_MS = 100;

/** The engine draws one picture at a time, so each drawing takes over from the one before. */
let drawing: Drawing | null = null;

/** Steps would otherwise pile up ahead of the viewport's next frame. */
export async function restBetweenSteps(): Promise<void> {
  if (theViewport().isLost) await new Promise((resolve) => setTimeout(resolve, LOST_POLL_MS));
  else await theViewport().loop.whenDrawn();
}

async function stepToEnd(engine: Engine, own: Drawing): Promise<Result> {
  const { shot } = own;
  const started = performance.now();
  while (drawing === own && !engine.hasStopped) {
    if (own.isStopped) return shot.end();
    if (shot.lacksAssets) {
      const pack = await shot.readPack();
      if (drawing !== own) break;
      shot.lend(pack);
    }
    const share = shot.step();
    update({ share, seconds: (performance.now() - started) / 1000 });
    try {
      if (share === 1) return shot.end();
    } catch (error) {
      if (!theViewport().isLost) throw error; // or else it starts again once the context is back
    }
    await restBetweenSteps();
  }
  return null;
}

/** Takes a picture that has been begun to its end. Null if it failed, or another took over. */
async function draw(engine: Engine, shot: RasterShot): Promise<Result> {
  const own: Drawing = { shot, isStopped: false };
  drawing = own;
  progress.set({ phase: "working", share: 0, seconds: 0, trace: null });
  const result = await stepToEnd(engine, own).catch((error: unknown) => {
    engine.report(error);
    return null;
  });
  if (drawing !== own) return null;
  drawing = null;
  shot.drop();
  if (result) update({ phase: "done" });
  else progress.set(null);
  return result;
}

/** It keeps no film, so a new look or an HDR file is drawn anew, from the scene as it was. */
export function startRasterising(engine: Engine): Rendering {
  const shot = new RasterShot(engine, usesView.get()); // A refusal throws before anything changes.
  let timer: number | undefined;
  let isEnded = false;

  const drawAndShow = async (): Promise<void> => {
    shot.begin(false);
    const rgba = await draw(engine, shot);
    const pixels = rgba && new ImageData(new Uint8ClampedArray(rgba.buffer), shot.width);
    if (pixels) show(await createImageBitmap(pixels));
  };
  let shown = drawAndShow().catch(engine.report);

  return {
    stop() {
      if (drawing) drawing.isStopped = true;
    },
    restyle() {
      shot.restyle();
      clearTimeout(timer);
      timer = setTimeout(() => (shown = drawAndShow().catch(engine.report)), 300);
    },
    async hdr() {
      await shown;
      if (isEnded) return null;
      shot.begin(true);
      const file = await draw(engine, shot);
      return file && new Blob([file]);
    },
    end() {
      isEnded = true;
      clearTimeout(timer);
      if (drawing?.shot !== shot) return;
      drawing = null;
      shot.drop();
    },
  };
}
