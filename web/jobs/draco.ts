// Draco's decoder, which is a wasm module of its own. This file loads only when a model needs it.
import wasmUrl from "draco3d/draco_decoder.wasm";
import instantiate from "draco3d/draco_decoder_nodejs.js";
import type { DataType, Decoder, DracoModule, Points } from "draco3d/draco_decoder_nodejs.js";
import { view, withRoom } from "./memory";

/** By glTF's number: Draco's name for the type, and its size. */
const SCALARS: Record<number, [DataType, number]> = {
  5120: ["DT_INT8", 1],
  5121: ["DT_UINT8", 1],
  5122: ["DT_INT16", 2],
  5123: ["DT_UINT16", 2],
  5125: ["DT_UINT32", 4],
  5126: ["DT_FLOAT32", 4],
};

export class Draco {
  private readonly decoder: Decoder;
  private points?: Points;

  private constructor(private readonly module: DracoModule) {
    this.decoder = new module.Decoder();
  }

  static async load(): Promise<Draco> {
    return new Draco(
      await instantiate({ locateFile: () => new URL(wasmUrl, import.meta.url).href }),
    );
  }

  /** Gives the numbers of vertices and of indices, unless the data is damaged. */
  open(data: Uint8Array): [number, number] | undefined {
    const { module, decoder } = this;
    const isMesh = decoder.GetEncodedGeometryType(data) === module.TRIANGULAR_MESH;
    const points = (this.points = isMesh ? new module.Mesh() : new module.PointCloud());
    const status = isMesh
      ? decoder.DecodeArrayToMesh(data, data.length, points)
      : decoder.DecodeArrayToPointCloud(data, data.length, points);
    if (status.ok()) return [points.num_points(), 3 * (points.num_faces?.() ?? 0)];
    this.close();
    return undefined;
  }

  readIndices(out: Uint8Array): void {
    const { points, decoder } = this;
    const size = 12 * (points?.num_faces?.() ?? 0);
    if (points) this.copy(size, out, (room) => decoder.GetTrianglesUInt32Array(points, size, room));
  }

  readAttribute(id: number, type: number, width: number, out: Uint8Array): boolean {
    const { points, decoder, module } = this;
    const scalar = SCALARS[type];
    if (!points || !scalar) return false;
    const attribute = decoder.GetAttributeByUniqueId(points, id);
    if (!module.getPointer(attribute) || attribute.num_components() !== width) return false;
    const size = points.num_points() * width * scalar[1];
    return this.copy(size, out, (room) =>
      decoder.GetAttributeDataArrayForAllPoints(points, attribute, module[scalar[0]], size, room),
    );
  }

  close(): void {
    if (this.points) this.module.destroy(this.points);
    this.points = undefined;
  }

  private copy(size: number, out: Uint8Array, fill: (room: number) => boolean): boolean {
    return withRoom(this.module, size, null, (room) => {
      const ok = fill(room);
      out.set(view(this.module, room, size));
      return ok;
    });
  }
}
