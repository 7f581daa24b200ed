// The page's answer to REQUEST_POSTER of src/io/host.h.
import type { Answer, Request } from "../engine/core";
import type { Engine } from "../engine/engine";
import { untilBaked } from "../render/preview/previews";
import type { ViewportModule } from "./exports";

/** POSTER_WIDTH and POSTER_HEIGHT of src/assets/model.h. */
const [width, height] = [640, 400];

export async function drawPoster(
  engine: Engine,
  request: Request,
  signal: AbortSignal,
): Promise<Answer> {
  await untilBaked();
  const module = engine.module as ViewportModule;
  const address = !signal.aborted && module._poster_draw(request.address) >>> 0;
  if (!address) throw new Error("it needs WebGL2, which is not available just now");
  const bytes = module.HEAPU8.slice(address, address + 4 * width * height);
  module._free(address);
  return { bytes, width, height };
}
