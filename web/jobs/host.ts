// The functions of src/wasm/jobs/host.h. C cannot wait, so what is not at hand is refused and noted
// in `wanted`. The job fetches all of that, and tries again.
import type { MeshoptDecoder } from "meshoptimizer/decoder";
import type { Draco } from "./draco";
import { allocate, readString, sizeOf, toPieces, view, writeContent, writePieces } from "./memory";
import { pictureCodecs, type PictureDecoder } from "./pictures";
import type { Bytes, Content } from "./protocol";
import type { parseXml, XmlExports } from "./xml";

export interface Outside {
  read(name: string): Promise<Content>;
  onProgress(fraction: number): void;
  /** A codec is about to make this many bytes, and can say nothing until it has. */
  expectWork(size: number): void;
}

const MESHOPT_MODES = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
const MESHOPT_FILTERS = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"];
/** Draco gives no size beforehand. A real mesh grows by less than this. */
const DRACO_EXPANSION = 50;

export class Host {
  module!: XmlExports & { _job_file_size_limit(): number };
  readonly wanted = new Map<string, () => Promise<unknown>>();
  /** A size of -1 stands for a file that could not be read. `block` has it in wasm memory. */
  readonly files = new Map<string, { size: number; pieces: Bytes[]; block?: number }>();
  private progress = 0;
  private unannouncedSize = 0;
  private draco?: Draco;
  private parseXml?: typeof parseXml;
  private meshopt?: typeof MeshoptDecoder;
  private readonly pictureDecoders: PictureDecoder[] = [];

  constructor(private readonly outside: Outside) {}

  reset(): void {
    for (const { block } of this.files.values()) if (block) this.module._free(block);
    this.wanted.clear();
    this.files.clear();
    this.progress = 0;
  }

  /** One that `isReadOnce` goes straight into wasm memory, so that a large one is never held twice. */
  async fetchFile(name: string, isReadOnce = false): Promise<void> {
    this.files.set(name, { size: -1, pieces: [] });
    const content = await this.outside.read(name);
    const size = sizeOf(content);
    // C refuses a file that is too large by its size, so that one is never read.
    if (size > this.module._job_file_size_limit()) this.files.set(name, { size, pieces: [] });
    else if (!isReadOnce) this.files.set(name, { size, pieces: await toPieces(content) });
    else {
      const block = allocate(this.module, size);
      this.files.set(name, { size, pieces: [], block });
      await writeContent(this.module, block, content);
    }
  }

  file_size(pointer: number): number {
    const name = readString(this.module, pointer);
    const file = this.files.get(name);
    if (!file) this.wanted.set(`file ${name}`, () => this.fetchFile(name).catch(() => undefined));
    return file?.size ?? -1;
  }

  take_file(pointer: number): number {
    const name = readString(this.module, pointer);
    const { size = 0, pieces = [], block } = this.files.get(name) ?? {};
    if (block) this.files.delete(name);
    const room = block ?? allocate(this.module, size);
    writePieces(this.module, room, pieces);
    return room;
  }

  report_progress(fraction: number): void {
    if (fraction < this.progress + 0.01) return;
    this.progress = fraction;
    this.outside.onProgress(fraction);
  }

  expect_work(size: number): void {
    this.unannouncedSize += size;
    if (this.unannouncedSize < 2 ** 20) return;
    this.outside.expectWork(this.unannouncedSize);
    this.unannouncedSize = 0;
  }

  draco_open(data: number, size: number, counts: number): boolean {
    if (!this.draco)
      this.wanted.set("draco", async () => {
        this.draco = await (await import("./draco")).Draco.load();
      });
    this.expect_work(DRACO_EXPANSION * size);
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

  parse_xml(data: number, size: number, parsing: number): number {
    if (this.parseXml) return this.parseXml(this.module, data, size, parsing);
    this.wanted.set("xml", async () => (this.parseXml = (await import("./xml")).parseXml));
    return 1;
  }

  decode_picture(
    kind: number,
    data: number,
    size: number,
    width: number,
    height: number,
    out: number,
  ): boolean {
    const [codec, decode] = [pictureCodecs[kind], this.pictureDecoders[kind]];
    if (codec && !decode)
      this.wanted.set(
        `picture ${kind}`,
        async () => (this.pictureDecoders[kind] = await codec.load()),
      );
    if (!codec || !decode) return false;
    try {
      const pixels = decode(view(this.module, data, size).slice(), width, height);
      if (pixels.length !== width * height * codec.pixelSize) return false;
      view(this.module, out, pixels.length).set(pixels);
      return true;
    } catch {
      return false;
    }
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
    this.expect_work(count * stride);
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
