// A screen for browsers that have no WebGL2 without one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** Gives `work` the value for DISPLAY. */
export async function withDisplay<T>(work: (display: string) => Promise<T>): Promise<T> {
  // Xvfb picks a free display, and writes its number to descriptor 3 once it is ready.
  const xvfb = spawn("Xvfb", ["-displayfd", "3", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  try {
    await once(xvfb, "spawn");
    const [number] = await once(createInterface(xvfb.stdio[3] as Readable), "line");
    return await work(`:${number}`);
  } finally {
    xvfb.kill();
  }
}
