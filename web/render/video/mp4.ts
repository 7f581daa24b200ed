// Pictures to an MP4, through WebCodecs and Mediabunny.
import {
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  type StreamTargetChunk,
} from "mediabunny";

export interface Mp4 {
  add(picture: ImageBitmap): Promise<void>;
  finish(): Promise<Blob>;
}

/** The file grows as a Blob, which the browser keeps out of the page's memory. */
export async function beginMp4(
  pictureWidth: number,
  pictureHeight: number,
  fps: number,
): Promise<Mp4> {
  // H.264 plays everywhere, wants even sizes, and is in most browsers.
  const [width, height] = [pictureWidth + (pictureWidth % 2), pictureHeight + (pictureHeight % 2)];
  const quality = new Quality("very-high");
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], {
    width,
    height,
    quality,
  });
  if (!codec)
    throw new Error(
      `This browser cannot encode a video of ${width}×${height}. Try a smaller size, numbered PNGs, or \`firefly render\`.`,
    );

  let file = new Blob();
  const write = ({ position, data }: StreamTargetChunk) => {
    const parts = [file.slice(0, position), data, file.slice(position + data.length)];
    file = new Blob(parts, { type: "video/mp4" });
  };
  const output = new Output({
    format: new Mp4OutputFormat({ fastStart: false }),
    target: new StreamTarget(new WritableStream({ write }), { chunked: true }),
  });
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const source = new CanvasSource(canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();

  let count = 0;
  return {
    add(picture) {
      context?.drawImage(picture, 0, 0, width, height);
      return source.add(count++ / fps, 1 / fps);
    },
    finish: () => output.finalize().then(() => file),
  };
}
