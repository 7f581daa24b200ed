// TIFF, EXR, WebP and DDS's blocks. Each library loads only when a picture needs it.
import type { Bytes } from "./protocol";

/** Gives the pixels of src/assets/image.h, and throws if it cannot. */
export type PictureDecoder = (file: Bytes, width: number, height: number) => Uint8Array;

const THREE_FLOAT_TYPE = 1015;

async function loadTiff(): Promise<PictureDecoder> {
  const { default: utif } = await import("utif2");
  return ({ buffer }) => {
    const [picture] = utif.decode(buffer);
    if (!picture) throw new Error("no picture");
    utif.decodeImage(buffer, picture);
    return utif.toRGBA8(picture);
  };
}

async function loadExr(): Promise<PictureDecoder> {
  const { EXRLoader } = await import("three/examples/jsm/loaders/EXRLoader.js");
  return ({ buffer }, width, height) => {
    const rgba = new EXRLoader().setDataType(THREE_FLOAT_TYPE).parse(buffer).data;
    const rgb = new Float32Array((rgba.length / 4) * 3);
    // Its rows run from the bottom.
    for (let y = height - 1, to = 0; y >= 0; y--)
      for (let at = 4 * y * width, end = at + 4 * width; at < end; at++)
        if (at % 4 < 3) rgb[to++] = rgba[at] ?? 0;
    return new Uint8Array(rgb.buffer);
  };
}

const loadDxt = (kind: string) => async (): Promise<PictureDecoder> => {
  const { default: decode } = await import("decode-dxt");
  return ({ buffer }, width, height) => decode(new DataView(buffer), width, height, kind);
};

/** For C, which cannot wait for the browser's own decoder. */
async function loadWebp(): Promise<PictureDecoder> {
  const [{ default: instantiate }, { default: url }] = await Promise.all([
    import("@jsquash/webp/codec/dec/webp_dec.js"),
    import("@jsquash/webp/codec/dec/webp_dec.wasm"),
  ]);
  const module = await instantiate({ locateFile: () => new URL(url, import.meta.url).href });
  return (file) => new Uint8Array(module.decode(file)?.data.buffer ?? new ArrayBuffer(0));
}

/** By the PictureCodec of src/wasm/jobs/host.h. */
export const pictureCodecs = [
  { load: loadTiff, pixelSize: 4 },
  { load: loadExr, pixelSize: 12 },
  ...["dxt1", "dxt3", "dxt5"].map((kind) => ({ load: loadDxt(kind), pixelSize: 4 })),
  { load: loadWebp, pixelSize: 4 },
];
