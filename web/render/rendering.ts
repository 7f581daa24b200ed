// The page's one final render. It outlives the panel, so closing that neither stops nor loses it.
import type { Engine } from "../engine/engine";
import { download } from "../files/transfer";
import { captureLook, type RenderState } from "./capture";
import { startRasterising } from "./rasterising";
import { picture, type Rendering } from "./state";
import { startTracing } from "./tracing";

let current: Rendering | null = null;
let shownLook = "";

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
  const file = await (suffix === ".hdr" ? current?.hdr() : bitmap && encodePng(bitmap));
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
