// Renders every frame, and passes each on to its file at once.
import type { Engine } from "../../engine/engine";
import { download } from "../../files/transfer";
import type { RenderState } from "../capture";
import { encodePng, untilReady } from "../rendering";
import { Frames } from "./frames";
import { beginMp4 } from "./mp4";

export const DESTINATIONS = [
  { value: "download", label: "MP4 video, downloaded" },
  { value: "workspace", label: "MP4 video, in the workspace" },
  { value: "pictures", label: "Numbered PNGs, in the workspace" },
];

interface Sink {
  add(picture: ImageBitmap, index: number): Promise<unknown>;
  /** Gives the name of what was made. */
  finish(): Promise<string>;
}

async function openSink(engine: Engine, destination: string): Promise<Sink> {
  const { settings, video } = engine.query<RenderState>({ op: "render.state" });
  const { storage } = engine;
  const save = (name: string, file: Blob) => storage.write(storage.handle(name), file, "absent");
  await engine.run({ op: "refresh" });
  const suffix = destination === "pictures" ? "" : ".mp4";
  const name = await engine.run<string>({ op: "render.file_name", suffix });

  if (destination === "pictures") {
    const digits = Math.max(String(video.frames).length, 4);
    const nameOf = (index: number) =>
      `${name}/frame-${String(index + 1).padStart(digits, "0")}.png`;
    return {
      add: async (picture, index) => save(nameOf(index), await encodePng(picture)),
      finish: () => Promise.resolve(`${name}/`),
    };
  }
  const mp4 = await beginMp4(settings.width, settings.height, video.fps);
  return {
    add: (picture) => mp4.add(picture),
    async finish() {
      const [file, own] = [await mp4.finish(), `${engine.status.scene.name}.mp4`];
      if (destination === "download") download(own, file);
      else await save(name, file);
      return destination === "download" ? own : name;
    },
  };
}

/** Stopping, or a failure, keeps the frames so far. `onFrame` may use the picture until it returns. */
export async function record(
  engine: Engine,
  destination: string,
  stop: AbortSignal,
  onFrame: (picture: ImageBitmap, done: number, count: number) => void,
): Promise<void> {
  const sink = await openSink(engine, destination);
  await untilReady(engine);
  const frames = new Frames(engine, destination === "pictures", stop);
  let done = 0;
  try {
    for (
      let picture;
      done < frames.count && !stop.aborted && (picture = await frames.draw(done));
    ) {
      await sink.add(picture, done);
      onFrame(picture, ++done, frames.count);
      picture.close();
    }
  } finally {
    frames.end();
    if (done > 0) {
      const amount = done < frames.count ? `${done} of ${frames.count}` : String(done);
      engine.notify({ level: "info", text: `Saved ${await sink.finish()}, with ${amount} frames` });
      await engine.run({ op: "refresh" });
    }
  }
}
