// The host functions of src/wasm/mesh_decoders.h. Each fails while its decoder is absent.
import type { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Draco } from "./draco";
import { view, type WasmMemory } from "./memory";

export const MESHOPT_MODES = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const MESHOPT_FILTERS = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"];

export type MeshoptCall = [
  data: number,
  size: number,
  count: number,
  stride: number,
  mode: number,
  filter: number,
  out: number,
];

export class MeshDecoders {
  module!: WasmMemory;
  draco?: Draco;
  meshopt?: typeof MeshoptDecoder;

  draco_open(data: number, size: number, counts: number): boolean {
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

  decode_meshopt(...[data, size, count, stride, mode, filter, out]: MeshoptCall): boolean {
    // The plain decoder, which small pages have, takes no views of a larger buffer.
    const [source, target] = [
      view(this.module, data, size).slice(),
      new Uint8Array(count * stride),
    ];
    try {
      const [modeName, filterName] = [MESHOPT_MODES[mode] ?? "", MESHOPT_FILTERS[filter]];
      this.meshopt?.decodeGltfBuffer(target, count, stride, source, modeName, filterName);
      view(this.module, out, target.length).set(target);
      return this.meshopt !== undefined;
    } catch {
      return false;
    }
  }
}
