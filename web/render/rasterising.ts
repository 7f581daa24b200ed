// A rasterised render. It shares the viewport's context, so it draws a step at a time, and the
// editor has its turn while the GPU works.
import type { Engine } from "../engine/engine";
import { theViewport } from "../viewport/viewport";
import { beginRaster, dropRaster, endRaster, stepRaster, type RenderState } from "./capture";
import { progress, show, update, usesView, type Rendering } from "./state";

interface Drawing {
  owner: Rendering;
  isStopped: boolean;
}

/** The engine draws one picture at a time, so each drawing takes over from the one before. */
let drawing: Drawing | null = null;

/** Takes a picture that has been begun to its end. Null if it failed, or another took over. */
async function draw(engine: Engine, owner: Rendering): Promise<Uint8Array<ArrayBuffer> | null> {
  const own: Drawing = { owner, isStopped: false };
  drawing = own;
  const started = performance.now();
  progress.set({ phase: "working", share: 0, seconds: 0, trace: null });
  for (let share = 0; share < 1 && !own.isStopped;) {
    share = stepRaster(engine);
    await theViewport().loop.whenDrawn(); // or steps would pile up ahead of the viewport's next frame
    if (drawing !== own || engine.hasStopped) return null;
    update({ share, seconds: (performance.now() - started) / 1000 });
  }
  drawing = null;
  try {
    const result = endRaster(engine);
    update({ phase: "done" });
    return result;
  } catch (error) {
    progress.set(null);
    engine.report(error);
    return null;
  }
}

/** It keeps no film, so a new look or an HDR file is drawn anew, from the scene as it is then. */
export function startRasterising(engine: Engine): Rendering {
  const { width, height } = engine.query<RenderState>({ op: "render.state" }).settings;
  const job = { usesView: usesView.get(), width, height };
  const begin = (isHdr: boolean): void => beginRaster(engine, { ...job, isHdr });
  let timer: number | undefined;
  let shown: Promise<void>;
  let isEnded = false;

  const drawAndShow = async (): Promise<void> => {
    const rgba = await draw(engine, rendering);
    const pixels = rgba && new ImageData(new Uint8ClampedArray(rgba.buffer), width);
    if (pixels) show(await createImageBitmap(pixels));
  };
  const redraw = async (): Promise<void> => {
    begin(false);
    await drawAndShow();
  };

  const rendering: Rendering = {
    stop() {
      if (drawing) drawing.isStopped = true;
    },
    restyle() {
      clearTimeout(timer);
      timer = setTimeout(() => (shown = redraw().catch(engine.report)), 300);
    },
    async hdr() {
      await shown;
      if (isEnded) return null;
      begin(true);
      const file = await draw(engine, rendering);
      return file && new Blob([file]);
    },
    end() {
      isEnded = true;
      clearTimeout(timer);
      if (drawing?.owner !== rendering) return;
      drawing = null;
      dropRaster(engine);
    },
  };
  begin(false); // A refusal throws here, before anything has changed.
  shown = drawAndShow().catch(engine.report);
  return rendering;
}
