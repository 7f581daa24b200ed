// The page's one final render. It outlives the panel, so closing that neither stops nor loses it.
import type { Engine } from "../engine/engine";
import { download } from "../files/transfer";
import { Store } from "../widgets/store";
import { captureJob, captureLook, captureRaster, type RenderState } from "./capture";
import type { FromFilm, ToFilm } from "./messages";

export interface Progress {
  /** A finishing render has stopped tracing, and is developing its last picture. */
  phase: "preparing" | "tracing" | "finishing" | "done";
  /** Null for the rasteriser. */
  trace: { samples: number; wanted: number; workers: number } | null;
  seconds: number;
}

export const picture = new Store<ImageBitmap | null>(null);
export const progress = new Store<Progress | null>(null);

/** Whether to look through the viewport instead of a camera. Views are not saved with a scene. */
export const usesView = new Store(false);

interface Rendering {
  stop(): void;
  /** The exposure, background or denoising has changed. */
  restyle(): void;
  hdr?(): Promise<Blob>;
  end(): void;
}

let current: Rendering | null = null;
let shownLook = "";

function show(bitmap: ImageBitmap): void {
  const old = picture.get();
  picture.set(bitmap);
  if (old) setTimeout(() => old.close(), 1000); // by when it is off the screen
}

function update(change: Partial<Progress>): void {
  const before = progress.get();
  if (before) progress.set({ ...before, ...change });
}

function startTracing(engine: Engine): Rendering {
  const job = captureJob(engine, usesView.get());
  const worker = new Worker(new URL("film.worker.js", import.meta.url), { type: "module" });
  const tell = (message: ToFilm): void => worker.postMessage(message);
  const hdrWaiters: ((file: Blob) => void)[] = [];
  const trace = { samples: 0, wanted: job.samples, workers: job.workers };

  const end = (): void => {
    worker.onmessage = null;
    worker.terminate();
  };
  const fail = (reason: string): void => {
    end();
    current = null;
    progress.set(null);
    engine.report(`The render has stopped (${reason}). If memory ran out, try a smaller picture.`);
  };
  worker.onerror = () => fail("a worker could not start");
  worker.onmessage = ({ data }: MessageEvent<FromFilm>) => {
    if (data.type === "picture") show(data.bitmap);
    else if (data.type === "done") update({ phase: "done" });
    else if (data.type === "hdr") hdrWaiters.shift()?.(data.file);
    else if (data.type === "failed") fail(data.message);
    else if (progress.get()?.phase !== "finishing")
      update({
        phase: data.samples < job.samples ? "tracing" : "finishing",
        trace: { ...trace, samples: data.samples },
        seconds: data.seconds,
      });
  };
  tell({ type: "start", job, look: captureLook(engine) });
  progress.set({ phase: "preparing", trace, seconds: 0 });

  return {
    end,
    stop() {
      tell({ type: "stop" });
      update({ phase: "finishing" });
    },
    restyle: () => tell({ type: "look", look: captureLook(engine) }),
    hdr() {
      tell({ type: "hdr" });
      return new Promise((resolve) => hdrWaiters.push(resolve));
    },
  };
}

/** The rasteriser keeps no film, so a new look is a new picture, once the change has settled. */
function startRasterising(engine: Engine): Rendering {
  let timer: number | undefined;
  const draw = (): void => {
    const started = performance.now();
    void createImageBitmap(captureRaster(engine, usesView.get())).then((bitmap) => {
      show(bitmap);
      progress.set({ phase: "done", trace: null, seconds: (performance.now() - started) / 1000 });
    });
  };
  const end = (): void => clearTimeout(timer);
  const job = (): string => {
    const { settings } = engine.query<RenderState>({ op: "render.state" });
    return `${settings.engine} ${settings.width}x${settings.height}`;
  };
  const firstJob = job();
  draw();
  return {
    end,
    stop: end,
    restyle() {
      end();
      timer = setTimeout(() => {
        try {
          // Another size or engine is another render, perhaps a huge one, and waits to be asked for.
          if (job() === firstJob) draw();
        } catch (error) {
          engine.report(error);
        }
      }, 300);
    },
  };
}

/** Resolves once the engine has nothing left to load, so that no texture is missing. */
function untilIdle(engine: Engine): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (engine.status.task) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = engine.subscribe(check);
    check();
  });
}

/** If the new render is refused, the last one stays as it is. */
export async function startRender(engine: Engine): Promise<void> {
  await untilIdle(engine);
  const { settings } = engine.query<RenderState>({ op: "render.state" });
  const next = settings.engine === "trace" ? startTracing(engine) : startRasterising(engine);
  current?.end();
  current = next;
}

export const stopRender = (): void => current?.stop();

/** Keeps the picture's look in step with the scene's, until the result is called. */
export function followLook(engine: Engine): () => void {
  const check = (): void => {
    const look = captureLook(engine).join();
    if (look !== shownLook) current?.restyle();
    shownLook = look;
  };
  check();
  return engine.subscribe(check);
}

function encodePng(bitmap: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}

export async function savePicture(
  engine: Engine,
  suffix: ".png" | ".hdr",
  to: "workspace" | "download",
): Promise<void> {
  const bitmap = picture.get();
  const file = await (suffix === ".hdr" ? current?.hdr?.() : bitmap && encodePng(bitmap));
  if (!file) return;
  if (to === "download") {
    download(engine.status.scene.name + suffix, file);
    return;
  }

  await engine.run({ op: "refresh" });
  const name = await engine.run<string>({ op: "render.file_name", suffix });
  await engine.storage.write(engine.storage.handle(name), file, "absent");
  engine.notify({ level: "info", text: `Saved ${name}` });
  await engine.run({ op: "refresh" });
}
