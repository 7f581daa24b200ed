// Traces rows of a picture. A job brings a frame, and each message after it gets one answer.
import type { FromTracer, Rows, ToTracer, TraceJob } from "./messages";
import { allocate, loadModule } from "./module";

const loading = loadModule();
let [tracer, firstBlock, lastBlock] = [0, 0, 0];

async function openTracer({ frame, isVideo }: TraceJob): Promise<(rows: Rows) => void> {
  const wasm = await loading;
  const block = allocate(wasm, frame.size);
  const reader = frame.stream().getReader();
  for (let at = block, piece; (piece = (await reader.read()).value); at += piece.length)
    wasm.HEAPU8.set(piece, at);
  firstBlock ||= block;
  tracer = isVideo ? wasm._trace_create_next(tracer, firstBlock, block) : wasm._trace_create(block);
  if (lastBlock !== firstBlock) wasm._free(lastBlock);
  lastBlock = block;

  return ({ first, count, samples, pixels }) => {
    const rows = allocate(wasm, pixels.length);
    wasm.HEAPU8.set(pixels, rows);
    for (let i = 0; i < count; i++)
      wasm._trace_refine_row(tracer, first + i, rows + (i * pixels.length) / count, samples);
    pixels.set(wasm.HEAPU8.subarray(rows, rows + pixels.length));
    wasm._free(rows);
  };
}

const answer = (message: FromTracer, transfer: Transferable[] = []): void =>
  postMessage(message, { transfer });

let opening: ReturnType<typeof openTracer>;

onmessage = async ({ data }: MessageEvent<ToTracer>) => {
  try {
    if ("frame" in data) {
      await (opening = openTracer(data));
      return;
    }
    (await opening)(data);
    answer(data.pixels, [data.pixels.buffer]);
  } catch (error) {
    answer({ failure: String(error) });
  }
};
