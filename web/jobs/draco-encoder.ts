// Draco's encoder, which is a wasm module of its own. It reads a DracoInput of src/formats/encoders.h.
import wasmUrl from "draco3d/draco_encoder.wasm";
import instantiate, { type EncoderModule } from "draco3d/draco_encoder_nodejs.js";

/** By glTF's number: the array for a type, and how Draco adds one. */
const SCALARS = {
  5120: [Int8Array, "AddInt8Attribute"],
  5121: [Uint8Array, "AddUInt8Attribute"],
  5122: [Int16Array, "AddInt16Attribute"],
  5123: [Uint16Array, "AddUInt16Attribute"],
  5126: [Float32Array, "AddFloatAttribute"],
} as const;

const [POSITION, WORDS_IN_ATTRIBUTE, SPEED] = [0, 5, 3];

export class DracoEncoder {
  private constructor(private readonly module: EncoderModule) {}

  static async load(): Promise<DracoEncoder> {
    return new DracoEncoder(
      await instantiate({ locateFile: () => new URL(wasmUrl, import.meta.url).href }),
    );
  }

  /** `counts` are those of the vertices and the indices. */
  encode(
    heap: ArrayBuffer,
    input: number,
    expectWork: (size: number) => void,
  ): { bytes: Uint8Array; counts: number[] } {
    const { module } = this;
    const [indices = 0, list = 0, indexCount = 0, vertexCount = 0, count = 0] = new Uint32Array(
      heap,
      input,
      5,
    );
    const [x = 0, y = 0, z = 0, side = 1] = new Float32Array(heap, input + 20, 4);
    const [builder, mesh, out] = [
      new module.MeshBuilder(),
      new module.Mesh(),
      new module.DracoInt8Array(),
    ];
    expectWork(16 * indexCount);
    builder.AddFacesToMesh(mesh, indexCount / 3, new Uint32Array(heap, indices, indexCount));
    const attributes = Array.from({ length: count }, (_, i) => {
      const [values = 0, kind = 0, type = 0, width = 0, bits = 0] = new Uint32Array(
        heap,
        list + 4 * WORDS_IN_ATTRIBUTE * i,
        WORDS_IN_ATTRIBUTE,
      );
      const [Numbers, add] = SCALARS[type as keyof typeof SCALARS];
      builder[add](mesh, kind, vertexCount, width, new Numbers(heap, values, vertexCount * width));
      return { kind, bits };
    });

    const encoder = new module.ExpertEncoder(mesh);
    for (const [id, { kind, bits }] of attributes.entries())
      if (kind === POSITION) encoder.SetAttributeExplicitQuantization(id, bits, 3, [x, y, z], side);
      else if (bits) encoder.SetAttributeQuantization(id, bits);
    encoder.SetSpeedOptions(SPEED, SPEED);
    encoder.SetTrackEncodedProperties(true);
    const length = encoder.EncodeToDracoBuffer(true, out);
    const bytes = Uint8Array.from({ length }, (_, i) => out.GetValue(i));
    const counts = [encoder.GetNumberOfEncodedPoints(), 3 * encoder.GetNumberOfEncodedFaces()];
    for (const object of [encoder, out, mesh, builder]) module.destroy(object);
    return { bytes, counts };
  }
}
