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

/** The stage of a picture that is no Traced view's. */
const WHOLE = -1;

class Print {
  /** 0 past the last stage. */
  readonly print: number;
  private readonly width: number;
  private readonly height: number;
  /** A newer job has come, and nothing more of this one is wanted. */
  isDropped = false;
  private isTracing = true;
  private filmChanged = false;
  private isShowQueued = false;
  private samplesDone = 0;
  private startedAt = 0;
  private reportedAt = -Infinity;
  private developing: Promise<void> = Promise.resolve();
  private stopped = new Promise<void>((resolve) => (this.stop = resolve));
  declare stop: () => void;

  constructor(
    private wasm: TraceModule,
    private job: TraceJob,
    public look: Look,
    private stage: number,
  ) {
    this.print = wasm._print_create(job.width, job.height, job.samples, stage);
    [this.width = 0, this.height = 0] = membersAt(wasm, wasm._print_passes(this.print));
  }

  async runFrame(tracers: Tracer[]): Promise<void> {
    await this.trace(tracers);
    await this.show(true);
    this.wasm._print_destroy(this.print);
  }

  async runStill(tracers: Tracer[]): Promise<void> {
    const tracing = Promise.race([this.trace(tracers), this.stopped]);
    await this.showUntil(tracing.then(() => tracers.forEach((tracer) => tracer.end())));
    say({ type: "done" });
  }

  /** It replaces a smaller picture with more samples, so it is not shown until it has a few. */
  async runStage(tracers: Tracer[]): Promise<void> {
    await this.showUntil(this.trace(tracers), 4);
    this.wasm._print_destroy(this.print);
  }

  private async showUntil(tracing: Promise<void>, leastSamples = 0): Promise<void> {
    const ended = tracing.then(() => (this.isTracing = false));
    // Developing takes time from tracing, so the slower it is, the rarer.
    for (let pause = 100; this.isTracing;) {
      await Promise.race([sleep(pause), ended]);
      const started = performance.now();
      if (this.filmChanged && this.samplesDone >= leastSamples) await this.show(true);
      pause = Math.max(100, 3 * (performance.now() - started));
    }
    if (this.filmChanged) await this.show(true);
  }

  /** Follows src/picture/passes.h. */
  private async trace(tracers: Tracer[]): Promise<void> {
    const { wasm, print } = this;
    for (let jobCount; !this.isDropped && (jobCount = wasm._print_next_pass(print));) {
      let [next, done] = [0, 0];
      const feed = async (tracer: Tracer): Promise<void> => {
        while (next < jobCount && !this.isDropped) {
          await this.refine(tracer, next++);
          this.report(wasm._print_mean_samples(print, ++done));
        }
      };
      // Two jobs each, so that a tracer has one in hand while this worker is busy developing.
      await Promise.all([...tracers, ...tracers].map(feed));
    }
  }

  private async refine(tracer: Tracer, index: number): Promise<void> {
    const { wasm, print, width, height } = this;
    const rowAt = (y: number): number => wasm._print_row(print, y) >>> 0;
    const [first = 0, count = 0, samples = 0] = membersAt(wasm, wasm._print_job(print, index));
    const pixels = wasm.HEAPU8.slice(rowAt(first), rowAt(first + count));
    const refined = await tracer.refine({ width, height, first, count, samples, pixels });
    wasm.HEAPU8.set(refined, rowAt(first));
    this.filmChanged = true;
  }

  private report(samples: number): void {
    this.samplesDone = samples;
    if (this.stage !== WHOLE) return;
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
      for (let y = 0; y < this.height && !this.isDropped; y++) {
        wasm._print_develop_row(print, y);
        if (performance.now() < sliceEnd) continue;
        await sleep(0);
        sliceEnd = performance.now() + 30;
      }
    } while (!this.isDropped && wasm._print_develop_next_pass(print));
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
      const { width, height, stage } = this;
      const rgba = await this.develop(false, withNewSamples);
      if (stage === WHOLE) {
        const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
        const bitmap = await createImageBitmap(pixels);
        say({ type: "picture", bitmap }, [bitmap]);
      } else if (!this.isDropped) {
        say({ type: "pixels", rgba, width, height, stage }, [rgba.buffer]);
      }
    });
  }

  sendHdr(): Promise<void> {
    return this.enqueue(async () =>
      say({ type: "hdr", file: new Blob([await this.develop(true, true)]) }),
    );
  }
}

const loading = loadModule();
let print: Print | undefined;
let tracers: Tracer[] | undefined;

async function start(wasm: TraceModule, job: TraceJob, look: Look): Promise<void> {
  if (print) print.isDropped = true;
  tracers ??= Array.from({ length: job.workers }, () => new Tracer());
  for (const tracer of tracers) tracer.open(job);
  if (job.series !== "live") {
    print = new Print(wasm, job, look, WHOLE);
    return job.series === "video" ? print.runFrame(tracers) : print.runStill(tracers);
  }
  for (let stage = 0; ; stage++) {
    const own = (print = new Print(wasm, job, look, stage));
    if (!own.print) {
      say({ type: "done" });
      return;
    }
    await own.runStage(tracers);
    if (own.isDropped) return;
  }
}

async function handle(message: ToFilm): Promise<void> {
  const wasm = await loading;
  if (message.type === "start") return start(wasm, message.job, message.look);
  if (message.type === "stop") return print?.stop();
  if (message.type === "hdr") return print?.sendHdr();
  if (print) print.look = message.look;
  return print?.show(false);
}

onmessage = ({ data }: MessageEvent<ToFilm>) => void handle(data).catch(fail);
