// Bytes and text in a wasm module's memory.
import type { Bytes, Content } from "./protocol";

export interface WasmMemory {
  /** Replaced whenever the memory grows. */
  HEAPU8: Bytes;
  _malloc(size: number): number;
  _free(pointer: number): void;
}

/** Good only until the next call into the module. */
export const view = (module: WasmMemory, pointer: number, size: number): Bytes =>
  new Uint8Array(module.HEAPU8.buffer, pointer >>> 0, size >>> 0);

export function readString(module: WasmMemory, pointer: number): string {
  const rest = module.HEAPU8.subarray(pointer >>> 0);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

export function allocate(module: WasmMemory, size: number): number {
  const pointer = module._malloc(Math.max(size, 1)) >>> 0;
  if (!pointer) throw new RangeError("out of memory");
  return pointer;
}

/** Lends `work` some room, with `content` at its start. */
export function withRoom<T>(
  module: WasmMemory,
  size: number,
  content: Uint8Array | null,
  work: (pointer: number) => T,
): T {
  const pointer = allocate(module, size);
  if (content) view(module, pointer, size).set(content);
  const result = work(pointer);
  module._free(pointer);
  return result;
}

export function withString<T>(module: WasmMemory, text: string, work: (pointer: number) => T): T {
  const bytes = new TextEncoder().encode(`${text}\0`);
  return withRoom(module, bytes.length, bytes, work);
}

export const toPieces = async (content: Content): Promise<Bytes[]> =>
  content instanceof Blob ? [new Uint8Array(await content.arrayBuffer())] : content;

export const sizeOf = (content: Content): number =>
  content instanceof Blob ? content.size : content.reduce((sum, piece) => sum + piece.length, 0);

export function writePieces(module: WasmMemory, pointer: number, pieces: Bytes[]): void {
  for (const piece of pieces) {
    view(module, pointer, piece.length).set(piece);
    pointer += piece.length;
  }
}

const BUFFER_SIZE = 2 << 20;

/** A large Blob passes through one small buffer, where the browser can lend it that. */
export async function writeContent(
  module: WasmMemory,
  pointer: number,
  content: Content,
): Promise<void> {
  if (!(content instanceof Blob) || content.size <= BUFFER_SIZE) {
    writePieces(module, pointer, await toPieces(content));
    return;
  }
  let reader: ReadableStreamBYOBReader;
  try {
    reader = content.stream().getReader({ mode: "byob" });
  } catch {
    writePieces(module, pointer, await toPieces(content));
    return;
  }
  let buffer = new ArrayBuffer(BUFFER_SIZE);
  for (let at = 0; at < content.size;) {
    const { value } = await reader.read(new Uint8Array(buffer));
    if (!value?.length || at + value.length > content.size) throw new Error("it has changed");
    writePieces(module, pointer + at, [value]);
    at += value.length;
    buffer = value.buffer;
  }
  await reader.cancel(); // with hundreds left open, Chromium has hung on the next
}
