// Holds one picture's film. It deals rows out to the tracing workers, and develops what they bring.
import type { FromFilm, FromTracer, Look, Rows, ToFilm, TraceJob } from "./messages";
import { allocate, loadModule, membersAt, type TraceModule } from "./module";

const say = (message: FromFilm, transfer: Transferable[] = []): void =>
  postMessage(message, { transfer });
const fail = (error: unknown): void => say({ type: "failed", message: String(error) });
const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

class Tracer {
  private worker = new Worker(new URL("trace.worker.js", import.meta.url), { type: "module" });
  private waiting: ((pixels: Rows["pixels"]) => void)[] = [];

  constructor() {
    this.worker.onerror = () => fail("a worker could not start");
    this.worker.onmessage = ({ data }: MessageEvent<FromTracer>) =>
      "failure" in data ? fail(data.failure) : this.waiting.shift()?.(data);
  }

  open(job: TraceJob): void {
    this.worker.postMessage(job);
  }

  refine(rows: Rows): Promise<Rows["pixels"]> {
    this.worker.postMessage(rows, [rows.pixels.buffer]);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}

class Print {
  private print: number;
  private isTracing = true;
  private filmChanged = false;
  private isShowQueued = false;
  private startedAt = 0;
  private reportedAt = -Infinity;
  private developing: Promise<void> = Promise.resolve();
  private stopped = new Promise<void>((resolve) => (this.stop = resolve));
  declare stop: () => void;

  constructor(
    private wasm: TraceModule,
    private job: TraceJob,
    public look: Look,
  ) {
    this.print = wasm._print_create(job.width, job.height, job.samples);
  }

  async runFrame(tracers: Tracer[]): Promise<void> {
    await this.trace(tracers);
    await this.show(true);
    this.wasm._print_destroy(this.print);
  }

  async run(tracers: Tracer[]): Promise<void> {
    const ended = Promise.race([this.trace(tracers), this.stopped]).then(() => {
      this.isTracing = false;
      for (const tracer of tracers) tracer.end();
    });
    // Developing takes time from tracing, so the slower it is, the rarer.
    for (let pause = 100; this.isTracing;) {
      await Promise.race([sleep(pause), ended]);
      const started = performance.now();
      if (this.filmChanged) await this.show(true);
      pause = Math.max(100, 3 * (performance.now() - started));
    }
    if (this.filmChanged) await this.show(true);
    say({ type: "done" });
  }

  /** Follows src/picture/passes.h. */
  private async trace(tracers: Tracer[]): Promise<void> {
    const { wasm, print } = this;
    for (let jobCount; (jobCount = wasm._print_next_pass(print));) {
      let [next, done] = [0, 0];
      const feed = async (tracer: Tracer): Promise<void> => {
        while (next < jobCount) {
          await this.refine(tracer, next++);
          this.report(wasm._print_mean_samples(print, ++done));
        }
      };
      // Two jobs each, so that a tracer has one in hand while this worker is busy developing.
      await Promise.all([...tracers, ...tracers].map(feed));
    }
  }

  private async refine(tracer: Tracer, index: number): Promise<void> {
    const { wasm, print } = this;
    const rowAt = (y: number): number => wasm._print_row(print, y) >>> 0;
    const [first = 0, count = 0, samples = 0] = membersAt(wasm, wasm._print_job(print, index));
    const pixels = wasm.HEAPU8.slice(rowAt(first), rowAt(first + count));
    const refined = await tracer.refine({ first, count, samples, pixels });
    wasm.HEAPU8.set(refined, rowAt(first));
    this.filmChanged = true;
  }

  private report(samples: number): void {
    this.startedAt ||= performance.now();
    const seconds = (performance.now() - this.startedAt) / 1000;
    if (seconds - this.reportedAt < 0.1 && samples < this.job.samples) return;
    this.reportedAt = seconds;
    say({ type: "progress", samples, seconds });
  }

  /** Develops in slices, to keep the tracers fed. */
  private async develop(hdr: boolean, withNewSamples: boolean): Promise<Uint8Array<ArrayBuffer>> {
    const { wasm, print } = this;
    const look = allocate(wasm, this.look.length);
    wasm.HEAPU8.set(this.look, look);
    wasm._print_develop_start(print, look, hdr, withNewSamples && this.filmChanged);
    wasm._free(look);
    if (withNewSamples && !hdr) this.filmChanged = false;
    let sliceEnd = performance.now() + 30;
    do {
      for (let y = 0; y < this.job.height; y++) {
        wasm._print_develop_row(print, y);
        if (performance.now() < sliceEnd) continue;
        await sleep(0);
        sliceEnd = performance.now() + 30;
      }
    } while (wasm._print_develop_next_pass(print));
    const [data = 0, size = 0] = membersAt(wasm, wasm._print_result(print));
    return wasm.HEAPU8.slice(data, data + size);
  }

  /** There is one postprocess, so it does one thing at a time. */
  private enqueue(work: () => Promise<void>): Promise<void> {
    return (this.developing = this.developing.then(work));
  }

  /** Without new samples, the denoiser need not run again. */
  async show(withNewSamples: boolean): Promise<void> {
    if (this.isShowQueued && !withNewSamples) return;
    this.isShowQueued = true;
    await this.enqueue(async () => {
      this.isShowQueued = false;
      const rgba = new Uint8ClampedArray((await this.develop(false, withNewSamples)).buffer);
      const bitmap = await createImageBitmap(new ImageData(rgba, this.job.width));
      say({ type: "picture", bitmap }, [bitmap]);
    });
  }

  sendHdr(): Promise<void> {
    return this.enqueue(async () =>
      say({ type: "hdr", file: new Blob([await this.develop(true, true)]) }),
    );
  }
}

const loading = loadModule();
let print: Print;
let tracers: Tracer[] | undefined;

async function handle(message: ToFilm): Promise<void> {
  const wasm = await loading;
  switch (message.type) {
    case "start":
      print = new Print(wasm, message.job, message.look);
      tracers ??= Array.from({ length: message.job.workers }, () => new Tracer());
      for (const tracer of tracers) tracer.open(message.job);
      return message.job.isVideo ? print.runFrame(tracers) : print.run(tracers);
    case "look":
      print.look = message.look;
      return print.show(false);
    case "stop":
      print.stop();
      return;
    case "hdr":
      return print.sendHdr();
  }
}

onmessage = ({ data }: MessageEvent<ToFilm>) => void handle(data).catch(fail);
