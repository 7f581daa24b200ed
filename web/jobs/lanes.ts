/** Lets only so many jobs run at once. The others wait, in order, for whichever lane is free first. */
export class Lanes {
  private readonly waiting = new Set<() => void>();

  constructor(private freeCount: number) {}

  /** An abort rejects a job that is still waiting, which then never starts. */
  async run<T>(job: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    if (this.freeCount) this.freeCount--;
    else await this.waitForLane(signal);
    try {
      return await job();
    } finally {
      const [next] = this.waiting;
      if (next && this.waiting.delete(next)) next();
      else this.freeCount++;
    }
  }

  private waitForLane(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.add(resolve);
      signal?.addEventListener("abort", () => {
        if (this.waiting.delete(resolve)) reject(signal.reason as Error);
      });
    });
  }
}
