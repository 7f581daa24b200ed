// What the benchmarks share: models, timing a program, and tables.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../tests/support/server";

export const WORK = path.join(ROOT, "build/bench");
export const ROUNDS = Number(process.env.ROUNDS ?? 5);

/** The path of a model from make-models, which is made when it is first wanted. */
export function model(name: string, scale = 1): string {
  const folder = path.join(WORK, `scale-${scale}`);
  const file = path.join(folder, name);
  if (!fs.existsSync(file))
    execFileSync(path.join(ROOT, "bench/make-models"), [folder, name, "--scale", `${scale}`]);
  return file;
}

/** An empty folder, which the next call with this name empties again. */
export function scratch(name: string): string {
  const folder = path.join(WORK, "scratch", name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

export const median = (values: number[]): number =>
  [...values].sort((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The median of each figure, over several runs. */
export function medians<Key extends string>(runs: Record<Key, number>[]): Record<Key, number> {
  const keys = Object.keys(runs[0] ?? {}) as Key[];
  const entries = keys.map((key) => [key, median(runs.map((run) => run[key]))]);
  return Object.fromEntries(entries) as Record<Key, number>;
}

export interface Cost {
  ms: number;
  megabytes: number;
}

/** Wall time and peak resident memory. It throws if the program fails. */
export function timeProgram(command: string[], input = ""): Cost & { output: string } {
  const report = path.join(WORK, "peak-memory.txt");
  const startedAt = performance.now();
  const output = execFileSync("time", ["-f", "%M", "-o", report, ...command], {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const ms = performance.now() - startedAt;
  return { ms, megabytes: Number(fs.readFileSync(report, "utf8")) / 1024, output };
}

export const script = (commands: object[]): string =>
  commands.map((command) => `${JSON.stringify(command)}\n`).join("");

export function time(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

export const memory = (megabytes: number): string => `${megabytes.toFixed(0)} MB`;
export const cost = ({ ms, megabytes }: Cost): string => `${time(ms)}, ${memory(megabytes)}`;
export const ratio = (more: number, less: number): string => `${(more / less).toFixed(1)}x`;

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}
