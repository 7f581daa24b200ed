// The jobs of src/wasm/jobs/exports.c as TypeScript functions.
import instantiate from "wasm/jobs";
import { Host, type Outside } from "./host";
import { readString, sizeOf, view, withString, writeContent } from "./memory";
import { messageOf, Refusal } from "./protocol";
import type { Bytes, Content, ExportedFiles, Input, NamedBytes, Pixels, Request } from "./protocol";
import type { XmlExports } from "./xml";

type Pointer = number;

interface JobsModule extends XmlExports {
  _job_begin(): Pointer;
  _job_end(job: Pointer): void;
  _job_file_size_limit(): number;
  _job_add_input(job: Pointer, name: Pointer, size: number): Pointer;
  _job_error(job: Pointer): Pointer;
  _job_warning(job: Pointer, index: number): Pointer;
  _job_output_name(job: Pointer, index: number): Pointer;
  _job_output_data(job: Pointer, index: number): Pointer;
  _job_output_size(job: Pointer, index: number): number;
  _job_import_begin(job: Pointer, path: Pointer, hints: Pointer): number;
  _job_import_resolve(job: Pointer): number;
  _job_import_finish(job: Pointer): void;
  _job_export(job: Pointer, options: Pointer): number;
  _job_simplify(job: Pointer, share: number): number;
  _job_check_image(job: Pointer): number;
  _job_decode_image(job: Pointer, longestSide: number): Pointer;
  _job_outline(job: Pointer): void;
  _job_unzip(job: Pointer): number;
  _job_zip(job: Pointer): number;
}

export class JobRunner {
  private job: Pointer = 0;

  private constructor(
    private readonly module: JobsModule,
    private readonly host: Host,
    private readonly lastWords: string[],
  ) {}

  static async start(outside: Outside): Promise<JobRunner> {
    const host = new Host(outside);
    const lastWords: string[] = [];
    const module = await instantiate<JobsModule>({
      host,
      printErr: (line: string) => lastWords.push(line),
    });
    host.module = module;
    return new JobRunner(module, host, lastWords);
  }

  get memorySize(): number {
    return this.module.HEAPU8.length;
  }

  explainCrash(error: unknown): string {
    const words = [...this.lastWords, messageOf(error)];
    return error instanceof RangeError || words.some((line) => line.includes("out of memory"))
      ? "this needs more memory than the browser gives a page; the firefly program can take more"
      : `the work broke off (${words[0] ?? ""})`;
  }

  import(name: string, names: string[], hints: string): Promise<Bytes> {
    const { module, host } = this;
    return this.run([], async (job) => {
      for (const each of names)
        withString(module, each, (text) => module._job_add_input(job, text, 0));
      await host.fetchFile(name, true).catch((error: unknown) => {
        if (error instanceof RangeError) throw error;
        throw new Refusal(`${name} cannot be read: ${messageOf(error)}`);
      });
      const begin = (path: Pointer) =>
        withString(module, hints, (text) => module._job_import_begin(job, path, text));
      this.check(withString(module, name, begin));

      await this.tryUntilSupplied(() => module._job_import_resolve(job));
      module._job_import_finish(job);
      return this.output(0);
    });
  }

  export({ options, ...model }: Request<"export">): Promise<ExportedFiles> {
    const { module } = this;
    return this.run([model], async (job) => {
      await this.host.prepareExport(model.name, options);
      await this.tryUntilSupplied(() =>
        withString(module, JSON.stringify(options), (text) => module._job_export(job, text)),
      );
      const warnings = this.strings((i) => module._job_warning(job, i));
      const files = this.outputs();
      return { files, warnings, report: files.pop()?.bytes ?? new Uint8Array() };
    });
  }

  simplify({ share, ...model }: Request<"simplify">): Promise<Bytes> {
    return this.run([model], async (job) => {
      await this.host.loadEncoders([]);
      this.check(this.module._job_simplify(job, share));
      return this.output(0);
    });
  }

  /** Refuses one that is cut short, or past the limits. */
  async checkImage(content: Content): Promise<void> {
    await this.run([{ name: "", content }], (job) => this.check(this.module._job_check_image(job)));
  }

  decodeImage(content: Content, longestSide: number): Promise<Pixels> {
    return this.run([{ name: "", content }], async (job) => {
      const pixels =
        (await this.tryUntilSupplied(() => this.module._job_decode_image(job, longestSide))) >>> 0;
      const [, format = 0, width = 0, height = 0] = new Uint32Array(
        this.module.HEAPU8.buffer,
        pixels,
        4,
      );
      return { data: this.output(0), width, height, format };
    });
  }

  async outline(text: string): Promise<Bytes> {
    const font = await fetch(new URL("font.ttf", import.meta.url));
    if (!font.ok) throw new Refusal("The font for 3D text could not be downloaded.");
    return this.run([{ name: text, content: await font.blob() }], (job) => {
      this.module._job_outline(job);
      return this.output(0);
    });
  }

  unzip(content: Content): Promise<NamedBytes[]> {
    return this.run([{ name: "the zip file", content }], (job) => {
      this.check(this.module._job_unzip(job));
      return this.outputs();
    });
  }

  zip(files: Input[]): Promise<Bytes> {
    return this.run(files, (job) => {
      this.check(this.module._job_zip(job));
      return this.output(0);
    });
  }

  private async run<T>(inputs: Input[], work: (job: Pointer) => T | Promise<T>): Promise<T> {
    const { module } = this;
    const job = (this.job = module._job_begin());
    try {
      for (const { name, content } of inputs) {
        const size = sizeOf(content);
        const room = this.check(
          withString(module, name, (text) => module._job_add_input(job, text, size)),
        );
        await writeContent(module, room >>> 0, content);
      }
      const result = await work(job);
      module._job_end(job);
      return result;
    } catch (error) {
      if (error instanceof Refusal) module._job_end(job);
      throw error;
    } finally {
      this.host.reset();
    }
  }

  /** Fetches the files and codecs that an attempt asked for, and makes it again. */
  private async tryUntilSupplied(attempt: () => number): Promise<number> {
    const { wanted } = this.host;
    let outcome = attempt();
    while (wanted.size) {
      await Promise.all([...wanted.values()].map((fetch) => fetch()));
      wanted.clear();
      outcome = attempt();
    }
    return this.check(outcome);
  }

  private check(outcome: number): number {
    if (!outcome) throw new Refusal(readString(this.module, this.module._job_error(this.job)));
    return outcome;
  }

  private strings(at: (index: number) => Pointer): string[] {
    const strings: string[] = [];
    while (at(strings.length)) strings.push(readString(this.module, at(strings.length)));
    return strings;
  }

  private output(index: number): Bytes {
    const { module, job } = this;
    return view(
      module,
      module._job_output_data(job, index),
      module._job_output_size(job, index),
    ).slice();
  }

  private outputs(): NamedBytes[] {
    const names = this.strings((i) => this.module._job_output_name(this.job, i));
    return names.map((name, i) => ({ name, bytes: this.output(i) }));
  }
}
