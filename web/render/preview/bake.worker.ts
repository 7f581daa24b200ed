// Does jobs of one bake. Each message gets one answer.
import type { FromBaker, ToBaker } from "../messages";
import { copyIn, loadModule, membersAt } from "../module";

const loading = loadModule();

async function handle(message: ToBaker): Promise<FromBaker> {
  const wasm = await loading;
  if (typeof message !== "number")
    return { jobCount: wasm._bake_begin(await copyIn(wasm, message)) };
  const [data = 0, size = 0, offset = 0] = membersAt(wasm, wasm._bake_run(message));
  return { offset, bytes: wasm.HEAPU8.slice(data, data + size) };
}

onmessage = async ({ data }: MessageEvent<ToBaker>) =>
  postMessage(await handle(data).catch((error: unknown) => ({ failure: String(error) })));
