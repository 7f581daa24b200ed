// Tells a worker that hangs, or has died unnoticed, from one that is only busy with a large file.
// src/native/codecs/isolation.h does the same for the program.

/** How often a worker reports that it is alive, when it is not in the middle of a call. */
export const HEARTBEAT_MS = 1000;

/** Codecs take a few hundredths of a second for a megabyte, so a slow computer is within these. */
const BASE_SECONDS = 15;
const SECONDS_PER_MEGABYTE = 1;

export class Watchdog {
  private allowedSeconds = BASE_SECONDS;
  private silentSeconds = 0;
  private readonly timer: ReturnType<typeof setInterval>;

  /** It counts ticks and not the time, which also passes while the computer sleeps. */
  constructor(onHang: () => void) {
    this.timer = setInterval(() => {
      if (++this.silentSeconds > this.allowedSeconds) onHang();
    }, 1000);
  }

  /** The job has this many more bytes to read or to make. */
  allowFor(size: number): void {
    this.allowedSeconds += (SECONDS_PER_MEGABYTE * size) / 2 ** 20;
  }

  noteSignOfLife(): void {
    this.silentSeconds = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
