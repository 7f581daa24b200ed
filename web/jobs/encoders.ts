// The encoders of src/wasm/jobs/host.h. This file loads only for an export, or to simplify.
import type { WebPModule } from "@jsquash/webp/codec/enc/webp_enc.js";
import { defaultOptions } from "@jsquash/webp/meta.js";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import type { DracoEncoder } from "./draco-encoder";
import { view, type WasmMemory } from "./memory";
import { MESHOPT_MODES } from "./meshes";

/** Those that are large, and so are loaded apart. */
export type Encoder = "draco" | "webp";

const QUALITY_LOSSLESS = 100;

async function loadWebp(): Promise<WebPModule> {
  const [{ default: instantiate }, { default: url }] = await Promise.all([
    import("@jsquash/webp/codec/enc/webp_enc_simd.js"),
    import("@jsquash/webp/codec/enc/webp_enc_simd.wasm"),
  ]);
  return instantiate({ locateFile: () => new URL(url, import.meta.url).href });
}

export class Encoders {
  private encoded: Uint8Array = new Uint8Array();
  private dracoEncoder?: DracoEncoder;
  private webpEncoder?: WebPModule;

  constructor(
    private readonly module: WasmMemory,
    private readonly expectWork: (size: number) => void,
  ) {}

  async load(more: Encoder[]): Promise<void> {
    await Promise.all([MeshoptEncoder.ready, MeshoptSimplifier.ready]);
    if (more.includes("webp")) this.webpEncoder ??= await loadWebp();
    if (more.includes("draco"))
      this.dracoEncoder ??= await (await import("./draco-encoder")).DracoEncoder.load();
  }

  /** The library renumbers the vertices too, which is undone here. */
  order(pointer: number, count: number, vertexCount: number): void {
    const indices = this.indices(pointer, count);
    const [numbers] = MeshoptEncoder.reorderMesh(indices, true, true);
    const original = new Uint32Array(vertexCount);
    for (const [vertex, number] of numbers.entries()) original[number] = vertex;
    indices.set(indices.map((number) => original[number] ?? 0));
  }

  simplify(
    pointer: number,
    count: number,
    points: number,
    vertexCount: number,
    wanted: number,
    error: number,
  ): number {
    const indices = this.indices(pointer, count);
    const positions = new Float32Array(this.module.HEAPU8.buffer, points >>> 0, 3 * vertexCount);
    const [kept] = MeshoptSimplifier.simplify(indices, positions, 3, wanted, error, ["LockBorder"]);
    indices.set(kept);
    return kept.length;
  }

  meshopt(data: number, count: number, stride: number, mode: number): number {
    const source = view(this.module, data, count * stride);
    return this.keep(
      MeshoptEncoder.encodeGltfBuffer(source, count, stride, MESHOPT_MODES[mode] ?? "", 0),
    );
  }

  draco(input: number, counts: number): number {
    const found = this.dracoEncoder?.encode(
      this.module.HEAPU8.buffer,
      input >>> 0,
      this.expectWork,
    );
    if (found) new Uint32Array(this.module.HEAPU8.buffer, counts >>> 0, 2).set(found.counts);
    return this.keep(found?.bytes);
  }

  /** As src/native/codecs/encoders.c has it. */
  webp(rgba: number, width: number, height: number, quality: number): number {
    const lossless = Number(quality === QUALITY_LOSSLESS);
    const options = {
      ...defaultOptions,
      lossless,
      quality: lossless ? 50 : quality,
      exact: 1,
      use_sharp_yuv: Number(quality > 90),
    };
    return this.keep(
      this.webpEncoder?.encode(view(this.module, rgba, 4 * width * height), width, height, options),
    );
  }

  take(out: number): void {
    view(this.module, out, this.encoded.length).set(this.encoded);
    this.keep(null);
  }

  private keep(bytes: Uint8Array | null | undefined): number {
    return (this.encoded = bytes ?? new Uint8Array()).length;
  }

  private indices(pointer: number, count: number): Uint32Array {
    this.expectWork(4 * count);
    return new Uint32Array(this.module.HEAPU8.buffer, pointer >>> 0, count);
  }
}
