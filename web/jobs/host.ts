// The functions of src/wasm/jobs/host.h. C cannot wait, so what is not at hand is refused and noted
// in `wanted`. The job fetches all of that, and tries again.
import type { Encoder, Encoders } from "./encoders";
import {
  allocate,
  readString,
  sizeOf,
  toPieces,
  view,
  writeContent,
  writePieces,
  type WasmMemory,
} from "./memory";
import { MeshDecoders, type MeshoptCall } from "./meshes";
import { pictureCodecs, type PictureDecoder } from "./pictures";
import type { Bytes, Content, ExportOptions } from "./protocol";
import type { parseXml, XmlExports } from "./xml";

export interface Outside {
  read(name: string): Promise<Content>;
  onProgress(fraction: number): void;
  /** A codec is about to make this many bytes, and can say nothing until it has. */
  expectWork(size: number): void;
}

/** Draco gives no size beforehand. A real mesh grows by less than this. */
const DRACO_EXPANSION = 50;

export class Host extends MeshDecoders {
  declare module: WasmMemory & XmlExports & { _job_file_size_limit(): number };
  readonly wanted = new Map<string, () => Promise<unknown>>();
  /** A size of -1 stands for a file that could not be read. `block` has it in wasm memory. */
  readonly files = new Map<string, { size: number; pieces: Bytes[]; block?: number }>();
  private progress = 0;
  private unannouncedSize = 0;
  private encoders?: Encoders;
  private parseXml?: typeof parseXml;
  private readonly pictureDecoders: PictureDecoder[] = [];

  constructor(private readonly outside: Outside) {
    super();
  }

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

  override draco_open(data: number, size: number, counts: number): boolean {
    if (!this.draco)
      this.wanted.set("draco", async () => {
        this.draco = await (await import("./draco")).Draco.load();
      });
    this.expect_work(DRACO_EXPANSION * size);
    return super.draco_open(data, size, counts);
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

  override decode_meshopt(...call: MeshoptCall): boolean {
    if (!this.meshopt)
      this.wanted.set("meshopt", async () => {
        const { MeshoptDecoder } = await import("meshoptimizer/decoder");
        await MeshoptDecoder.ready;
        this.meshopt = MeshoptDecoder;
      });
    this.expect_work(call[2] * call[3]);
    return super.decode_meshopt(...call);
  }

  /** An export is too long to try twice, so what it may need is fetched first. */
  async prepareExport(name: string, options: ExportOptions): Promise<void> {
    const { compress, texture_format, max_texture } = options;
    const keepsWebp = texture_format === "keep" && max_texture > 0;
    const isPage = /\.html$/i.test(name);
    const files = options.folder
      ? ["firefly-viewer.js", "viewer.wasm", "viewer-meshopt.js"]
      : ["viewer-inline.html", "viewer-meshopt.html", "viewer-meshopt-plain.html"];
    await Promise.all([
      this.loadEncoders([
        ...(compress === "draco" ? (["draco"] as const) : []),
        ...(texture_format === "webp" || keepsWebp ? (["webp"] as const) : []),
      ]),
      ...(isPage ? [...files, "viewer-page.html"] : []).map((file) =>
        this.fetchFile(file).catch(() => undefined),
      ),
    ]);
  }

  async loadEncoders(more: Encoder[]): Promise<void> {
    const { Encoders } = await import("./encoders");
    const encoders = (this.encoders ??= new Encoders(this.module, (size) =>
      this.expect_work(size),
    ));
    await encoders.load(more);
  }

  order_triangles: Encoders["order"] = (...call) => this.encoders?.order(...call);
  simplify: Encoders["simplify"] = (...call) => this.encoders?.simplify(...call) ?? 0;
  encode_meshopt: Encoders["meshopt"] = (...call) => this.encoders?.meshopt(...call) ?? 0;
  encode_draco: Encoders["draco"] = (...call) => this.encoders?.draco(...call) ?? 0;
  encode_webp: Encoders["webp"] = (...call) => this.encoders?.webp(...call) ?? 0;
  take_encoded: Encoders["take"] = (out) => this.encoders?.take(out);
}
