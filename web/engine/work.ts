// The page's long jobs, for the status line to show and for Cancel to stop.
import type { JobOptions } from "../jobs/client";

/** The user's own doing, and so no error to alarm them with. src/io/task_request.h has it too. */
export const CANCELLED = ": cancelled";

export interface Progress {
  text: string;
  /** From 0 to 1, where it is known. */
  fraction: number | null;
}

interface Job extends Progress {
  controller: AbortController;
}

export class Work {
  private readonly jobs = new Set<Job>();

  /** Work that has a Stop of its own, and that Cancel stops only when nothing else is running. */
  readonly background = new Set<() => void>();

  constructor(private readonly show: (progress: Progress | null) => void) {}

  /** Shows `text` while `work` runs. Once cancelled, it rejects at once, blaming the file `name`. */
  async run<T>(
    text: string,
    name: string,
    work: (options: Required<JobOptions>) => Promise<T>,
    controller = new AbortController(),
  ): Promise<T> {
    const job: Job = { text, fraction: null, controller };
    const { signal } = controller;
    const onProgress = (fraction: number): void => {
      job.fraction = fraction;
      this.showOldest();
    };
    this.jobs.add(job);
    this.showOldest();
    try {
      return await new Promise<T>((resolve, reject) => {
        signal.addEventListener("abort", () => reject(new Error(name + CANCELLED)));
        work({ signal, onProgress }).then(resolve, reject);
      });
    } finally {
      this.jobs.delete(job);
      this.showOldest();
    }
  }

  /** Gives whether there was anything to cancel, counting what the engine has just cancelled. */
  cancel(hadTasks: boolean): boolean {
    const hadAny = hadTasks || this.jobs.size > 0;
    for (const { controller } of this.jobs) controller.abort();
    if (hadAny) return true;
    const stops = [...this.background];
    for (const stop of stops) stop();
    return stops.length > 0;
  }

  private showOldest(): void {
    const [job] = this.jobs;
    this.show(job ? { text: job.text, fraction: job.fraction } : null);
  }
}
