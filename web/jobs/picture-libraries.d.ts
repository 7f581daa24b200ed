// The parts that pictures.ts uses of two libraries that have no types of their own.
declare module "three/examples/jsm/loaders/EXRLoader.js" {
  export class EXRLoader {
    setDataType(type: number): this;
    parse(file: ArrayBuffer): { data: Float32Array };
  }
}

declare module "decode-dxt" {
  export default function decode(
    blocks: DataView,
    width: number,
    height: number,
    kind: string,
  ): Uint8Array;
}
