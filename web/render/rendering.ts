// The page's one final render. It outlives the panel, so closing that neither stops nor loses it.
import type { Engine } from "../engine/engine";
import { download } from "../files/transfer";
import { captureLook, holdingView, sceneNumber, type RenderState } from "./capture";
import { untilBaked } from "./preview/previews";
import { startRasterising } from "./rasterising";
import { picture, progress, type Rendering } from "./state";
import { startTracing } from "./tracing";

let current: Rendering | null = null;
let shownLook = "";
/** The scene that the picture is of. Once another is open, nothing more is taken from the engine. */
let source = { number: -1, name: "" };

function isSourceOpen(engine: Engine): boolean {
  const isOpen = sceneNumber(engine) === source.number;
  if (isOpen) source.name = engine.status.scene.name; // it may have been saved under another
  return isOpen;
}

function offerCancel(engine: Engine): void {
  const { background } = engine.host.work;
  progress.subscribe(() => {
    const phase = progress.get()?.phase;
    if (phase === "preparing" || phase === "working") background.add(stopRender);
    else background.delete(stopRender);
  });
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

export async function untilReady(engine: Engine): Promise<void> {
  await untilIdle(engine);
  const { settings } = engine.query<RenderState>({ op: "render.state" });
  if (settings.engine === "raster") await untilBaked();
}

/** If the new render is refused, the last one stays as it is. */
export async function startRender(engine: Engine): Promise<void> {
  await untilReady(engine);
  const { settings } = engine.query<RenderState>({ op: "render.state" });
  if (!current) offerCancel(engine);
  const next = settings.engine === "trace" ? startTracing(engine) : startRasterising(engine);
  current?.end();
  current = next;
  source = { number: sceneNumber(engine), name: engine.status.scene.name };
  shownLook = captureLook(engine).join();
}

let stopCount = 0;

export function stopRender(): void {
  stopCount++;
  current?.stop();
}

/** Keeps the picture's look in step with the scene's, until the result is called. */
export function followLook(engine: Engine): () => void {
  const check = (): void => {
    if (!isSourceOpen(engine)) return;
    const look = captureLook(engine).join();
    if (look !== shownLook) current?.restyle();
    shownLook = look;
  };
  check();
  return engine.subscribe(check);
}

export function encodePng(bitmap: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}

export async function savePicture(
  engine: Engine,
  suffix: ".png" | ".hdr",
  to: "workspace" | "download",
  ending = "",
): Promise<void> {
  const scene = (isSourceOpen(engine) ? engine.status.scene.name : source.name) + ending;
  const bitmap = picture.get();
  const file = await (suffix === ".hdr" ? current?.hdr() : bitmap && encodePng(bitmap));
  if (!file) return;
  if (to === "download") {
    download(scene + suffix, file);
    return;
  }

  await engine.run({ op: "refresh" });
  const name = await engine.run<string>({ op: "render.file_name", suffix, scene });
  await engine.storage.write(engine.storage.handle(name), file, "absent");
  engine.notify({ level: "info", text: `Saved ${name}` });
  await engine.run({ op: "refresh" });
}

function untilDone(): Promise<void> {
  return new Promise((resolve) => {
    const unsubscribe = progress.subscribe(() => {
      if ((progress.get()?.phase ?? "done") !== "done") return;
      unsubscribe();
      resolve();
    });
  });
}

/** Saves a picture of each to the workspace. Stop ends it, and keeps those so far. */
export async function renderEachVariant(engine: Engine): Promise<void> {
  const { variants } = engine.query<{ variants: string[] }>({ op: "render.state", variants: true });
  if (!variants.length)
    throw new Error("Nothing in this scene has variants. Select a model, and choose New Variant.");
  const [stops, scene] = [stopCount, sceneNumber(engine)];
  await holdingView(engine, async () => {
    for (const name of variants) {
      await engine.run({ op: "variant.show", name });
      // A render takes its copy of the scene at once, so the editor can have its own look back.
      await startRender(engine).finally(() => engine.run({ op: "variant.show" }));
      await untilDone();
      if (stopCount !== stops || sceneNumber(engine) !== scene) return;
      await savePicture(engine, ".png", "workspace", ` ${name}`);
    }
  });
}
