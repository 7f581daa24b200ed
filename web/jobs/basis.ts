// KTX2, through Binomial's Basis Universal transcoder. Its makers publish it on no registry, and three.js
// carries their build unchanged. This file loads only when a picture needs it.
import instantiate from "basis/basis_transcoder.js";
import wasmUrl from "basis/basis_transcoder.wasm";
import { Refusal } from "./jobs";
import type { Content, Pixels } from "./protocol";

const [PIXELS_RGBA8, TRANSCODE_TO_RGBA32] = [0, 13];
const loading = instantiate({ locateFile: () => new URL(wasmUrl, import.meta.url).href }).then(
  (module) => {
    module.initializeBasis();
    return module;
  },
);

export async function decodeKtx2(content: Content): Promise<Pixels> {
  const bytes = await (content instanceof Blob ? content : new Blob(content)).arrayBuffer();
  const file = new (await loading).KTX2File(new Uint8Array(bytes));
  try {
    if (!file.isValid() || !file.startTranscoding())
      throw new Refusal("the KTX2 image is damaged, or is not ETC1S or UASTC");
    const [width, height] = [file.getWidth(), file.getHeight()];
    const data = new Uint8Array(4 * width * height);
    if (!file.transcodeImage(data, 0, 0, 0, TRANSCODE_TO_RGBA32, 0, -1, -1))
      throw new Refusal("the KTX2 image is damaged");
    return { data, width, height, format: PIXELS_RGBA8 };
  } finally {
    file.close();
    file.delete();
  }
}
