// Traces rows of a picture. The first message is the frame, and each later one gets one answer.
import type { FromTracer, Rows, ToTracer } from "./messages";
import { allocate, loadModule } from "./module";

async function openTracer(frame: Blob): Promise<(rows: Rows) => void> {
  const wasm = await loadModule();
  const block = allocate(wasm, frame.size);
  const reader = frame.stream().getReader();
  for (let at = block, piece; (piece = (await reader.read()).value); at += piece.length)
    wasm.HEAPU8.set(piece, at);
  const tracer = wasm._trace_create(block);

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
    if (data instanceof Blob) {
      await (opening = openTracer(data));
      return;
    }
    (await opening)(data);
    answer(data.pixels, [data.pixels.buffer]);
  } catch (error) {
    answer({ failure: String(error) });
  }
};
