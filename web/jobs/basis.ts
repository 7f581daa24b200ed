// KTX2, through Binomial's Basis Universal transcoder. Its makers publish it on no registry, and three.js
// carries their build unchanged. This file loads only when a picture needs it.
import instantiate, { type Ktx2File } from "basis/basis_transcoder.js";
import wasmUrl from "basis/basis_transcoder.wasm";
import { Refusal, type Content, type Pixels } from "./protocol";

const [PIXELS_RGBA8, TRANSCODE_TO_RGBA32] = [0, 13];
const loading = instantiate({ locateFile: () => new URL(wasmUrl, import.meta.url).href }).then(
  (module) => {
    module.initializeBasis();
    return module;
  },
);

/** The BlockFormats of src/assets/image.h, the best first, with the transcoder's numbers. */
const BLOCK_FORMATS = [
  { blocks: 2, target: 10, extension: "WEBGL_compressed_texture_astc" },
  { blocks: 1, target: 7, extension: "EXT_texture_compression_bptc" },
  { blocks: 3, target: 1, extension: "WEBGL_compressed_texture_etc" },
];
const extensions = new OffscreenCanvas(1, 1).getContext("webgl2")?.getSupportedExtensions();
const blockFormat = BLOCK_FORMATS.find(({ extension }) => extensions?.includes(extension));

/** In bytes. None if the GPU cannot take the file's levels as they are: it cannot make its own. */
function blockLevelSizes(file: Ktx2File): number[] {
  const [width, height] = [file.getWidth(), file.getHeight()];
  const count = 32 - Math.clz32(width | height);
  if (!blockFormat || width % 4 || height % 4 || file.getLevels() !== count) return [];
  const across = (side: number, level: number) => Math.ceil(Math.max(side >> level, 1) / 4);
  return Array.from({ length: count }, (_, i) => 16 * across(width, i) * across(height, i));
}

export async function decodeKtx2(content: Content): Promise<Pixels> {
  const bytes = await (content instanceof Blob ? content : new Blob(content)).arrayBuffer();
  const file = new (await loading).KTX2File(new Uint8Array(bytes));
  try {
    if (!file.isValid() || !file.startTranscoding())
      throw new Refusal("the KTX2 image is damaged, or is not ETC1S or UASTC");
    const [width, height] = [file.getWidth(), file.getHeight()];
    const sizes = blockLevelSizes(file);
    const data = new Uint8Array(sizes.reduce((sum, size) => sum + size, 4 * width * height));
    let at = 0;
    const append = (size: number, level: number, target: number) => {
      if (!file.transcodeImage(data.subarray(at, (at += size)), level, 0, 0, target, 0, -1, -1))
        throw new Refusal("the KTX2 image is damaged");
    };
    append(4 * width * height, 0, TRANSCODE_TO_RGBA32); // for the path tracer
    if (!blockFormat || !sizes.length) return { data, width, height, format: PIXELS_RGBA8 };
    for (const [level, size] of sizes.entries()) append(size, level, blockFormat.target);
    return { data, width, height, format: PIXELS_RGBA8, blocks: blockFormat.blocks };
  } finally {
    file.close();
    file.delete();
  }
}
