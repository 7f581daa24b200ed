// The parts of the draco3d package that are used. The package has no types of its own.
declare module "draco3d/draco_decoder_nodejs.js" {
  export interface Points {
    num_points(): number;
    num_faces?(): number;
  }

  export interface Attribute {
    num_components(): number;
  }

  export interface Decoder {
    GetEncodedGeometryType(data: Uint8Array): number;
    DecodeArrayToMesh(data: Uint8Array, size: number, out: Points): { ok(): boolean };
    DecodeArrayToPointCloud(data: Uint8Array, size: number, out: Points): { ok(): boolean };
    GetTrianglesUInt32Array(mesh: Points, size: number, out: number): boolean;
    GetAttributeByUniqueId(points: Points, id: number): Attribute;
    GetAttributeDataArrayForAllPoints(
      points: Points,
      attribute: Attribute,
      type: number,
      size: number,
      out: number,
    ): boolean;
  }

  export type DataType = `DT_${"INT8" | "UINT8" | "INT16" | "UINT16" | "UINT32" | "FLOAT32"}`;

  export interface DracoModule extends Record<DataType | "TRIANGULAR_MESH", number> {
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(size: number): number;
    _free(pointer: number): void;
    Decoder: new () => Decoder;
    Mesh: new () => Points;
    PointCloud: new () => Points;
    getPointer(object: object): number;
    destroy(object: object): void;
  }

  export default function instantiate(options: { locateFile(): string }): Promise<DracoModule>;
}

declare module "draco3d/draco_encoder_nodejs.js" {
  type Add = (
    mesh: object,
    kind: number,
    count: number,
    width: number,
    values: ArrayLike<number>,
  ) => number;

  interface MeshBuilder extends Record<
    `Add${"Int8" | "UInt8" | "Int16" | "UInt16" | "Float"}Attribute`,
    Add
  > {
    AddFacesToMesh(mesh: object, count: number, indices: Uint32Array): boolean;
  }

  interface ExpertEncoder {
    SetAttributeQuantization(id: number, bits: number): void;
    SetAttributeExplicitQuantization(
      id: number,
      bits: number,
      width: number,
      corner: number[],
      side: number,
    ): void;
    SetSpeedOptions(encoding: number, decoding: number): void;
    SetTrackEncodedProperties(isOn: boolean): void;
    EncodeToDracoBuffer(mergesValues: boolean, out: object): number;
    GetNumberOfEncodedPoints(): number;
    GetNumberOfEncodedFaces(): number;
  }

  export interface EncoderModule {
    MeshBuilder: new () => MeshBuilder;
    Mesh: new () => object;
    DracoInt8Array: new () => { GetValue(index: number): number };
    ExpertEncoder: new (mesh: object) => ExpertEncoder;
    destroy(object: object): void;
  }

  export default function instantiate(options: { locateFile(): string }): Promise<EncoderModule>;
}
