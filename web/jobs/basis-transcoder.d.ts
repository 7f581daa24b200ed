// The part of the Basis transcoder that basis.ts uses. It has no types of its own.
declare module "basis/basis_transcoder.js" {
  export interface Ktx2File {
    isValid(): boolean;
    startTranscoding(): number;
    getWidth(): number;
    getHeight(): number;
    getLevels(): number;
    transcodeImage(
      out: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      alphaForOpaque: number,
      channel0: number,
      channel1: number,
    ): number;
    close(): void;
    delete(): void;
  }

  interface Basis {
    initializeBasis(): void;
    KTX2File: new (bytes: Uint8Array) => Ktx2File;
  }

  export default function instantiate(options: { locateFile(): string }): Promise<Basis>;
}
