// The functions of src/wasm/jobs/host.h. C cannot wait, so what is not at hand is refused and noted
// in `wanted`. The import fetches all of that, and tries again.
import type { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Draco } from "./draco";
import { readString, sizeOf, toPieces, view, writePieces, type WasmMemory } from "./memory";
import type { Bytes, Content } from "./protocol";

export interface Outside {
  read(name: string): Promise<Content>;
  onProgress(fraction: number): void;
}

const MESHOPT_MODES = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const MESHOPT_FILTERS = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"];
/** No ArrayBuffer is larger. C refuses such a file by its size, so it is never read. */
const MOST_READABLE = 2 ** 31 - 1;

export class Host {
  module!: WasmMemory;
  readonly wanted = new Map<string, () => Promise<unknown>>();
  /** A size of -1 stands for a file that could not be read. */
  readonly files = new Map<string, { size: number; pieces: Bytes[] }>();
  private progress = 0;
  private draco?: Draco;
  private meshopt?: typeof MeshoptDecoder;

  constructor(private readonly outside: Outside) {}

  reset(): void {
    this.wanted.clear();
    this.files.clear();
    this.progress = 0;
  }

  async fetchFile(name: string): Promise<void> {
    this.files.set(name, { size: -1, pieces: [] });
    const content = await this.outside.read(name);
    const size = sizeOf(content);
    this.files.set(name, { size, pieces: size > MOST_READABLE ? [] : await toPieces(content) });
  }

  file_size(pointer: number): number {
    const name = readString(this.module, pointer);
    const file = this.files.get(name);
    if (!file) this.wanted.set(`file ${name}`, () => this.fetchFile(name).catch(() => undefined));
    return file?.size ?? -1;
  }

  copy_file(name: number, out: number): void {
    writePieces(this.module, out, this.files.get(readString(this.module, name))?.pieces ?? []);
  }

  report_progress(fraction: number): void {
    if (fraction < this.progress + 0.01) return;
    this.progress = fraction;
    this.outside.onProgress(fraction);
  }

  draco_open(data: number, size: number, counts: number): boolean {
    if (!this.draco)
      this.wanted.set("draco", async () => {
        this.draco = await (await import("./draco")).Draco.load();
      });
    const found = this.draco?.open(view(this.module, data, size));
    if (found) new Uint32Array(this.module.HEAPU8.buffer, counts >>> 0, 2).set(found);
    return found !== undefined;
  }

  draco_read_indices(out: number): void {
    this.draco?.readIndices(this.module.HEAPU8.subarray(out >>> 0));
  }

  draco_read_attribute(id: number, type: number, width: number, out: number): boolean {
    const room = this.module.HEAPU8.subarray(out >>> 0);
    return this.draco?.readAttribute(id, type, width, room) ?? false;
  }

  draco_close(): void {
    this.draco?.close();
  }

  decode_meshopt(
    data: number,
    size: number,
    count: number,
    stride: number,
    mode: number,
    filter: number,
    out: number,
  ): boolean {
    if (!this.meshopt) {
      this.wanted.set("meshopt", async () => {
        const { MeshoptDecoder } = await import("meshoptimizer/decoder");
        await MeshoptDecoder.ready;
        this.meshopt = MeshoptDecoder;
      });
      return false;
    }
    const source = view(this.module, data, size);
    const target = view(this.module, out, count * stride);
    try {
      const [modeName, filterName] = [MESHOPT_MODES[mode] ?? "", MESHOPT_FILTERS[filter]];
      this.meshopt.decodeGltfBuffer(target, count, stride, source, modeName, filterName);
      return true;
    } catch {
      return false;
    }
  }
}
