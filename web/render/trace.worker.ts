// Traces rows of a picture. A job brings a frame, and each message after it gets one answer.
import { SERIES, type FromTracer, type Rows, type ToTracer } from "./messages";
import { allocate, copyIn, loadModule, type TraceModule } from "./module";

const answer = (message: FromTracer, transfer: Transferable[] = []): void =>
  postMessage(message, { transfer });

function refine(wasm: TraceModule, { width, height, first, count, samples, pixels }: Rows): void {
  const rows = allocate(wasm, pixels.length);
  wasm.HEAPU8.set(pixels, rows);
  for (let i = 0; i < count; i++)
    wasm._trace_refine_row(width, height, first + i, rows + (i * pixels.length) / count, samples);
  pixels.set(wasm.HEAPU8.subarray(rows, rows + pixels.length));
  wasm._free(rows);
  answer(pixels, [pixels.buffer]);
}

/** Each message waits for those before it. */
let queue = loadModule();

onmessage = ({ data }: MessageEvent<ToTracer>) => {
  queue = queue.then(async (wasm) => {
    if ("frame" in data)
      wasm._trace_take(await copyIn(wasm, data.frame), SERIES.indexOf(data.series));
    else refine(wasm, data);
    return wasm;
  });
  queue.catch((error: unknown) => answer({ failure: String(error) }));
};
