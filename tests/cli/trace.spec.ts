// `firefly render --engine trace` and `firefly merge`.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { readPng } from "../support/png";
import { FIREFLY, ROOT } from "../support/server";

const file = (name: string) => test.info().outputPath(name);
const content = (name: string) => fs.readFileSync(file(name));

/** GL is made unavailable, since the tracer must not need it. */
const options = () => ({
  cwd: file(""),
  env: { ...process.env, __EGL_VENDOR_LIBRARY_FILENAMES: "/nonexistent" },
  encoding: "utf8" as const,
});
const firefly = (words: string) => spawnSync(FIREFLY, words.split(" "), options());
const TRACE = "render scene.ffscene --engine trace --size 64x37";

function succeed(words: string) {
  const { status, stderr } = firefly(words);
  expect(status, stderr).toBe(0);
  return stderr;
}

test.beforeEach(() => {
  fs.copyFileSync(path.join(ROOT, "examples/welcome.jsonl"), file("script.jsonl"));
  succeed("run script.jsonl --scene scene.ffscene");
});

test("threads and parts do not change the picture", () => {
  expect(succeed(`${TRACE} --samples 6 --threads 1 -o one.png`)).toBe("");
  succeed(`${TRACE} --samples 6 --threads 5 -o five.png`);
  expect(content("five.png")).toEqual(content("one.png"));

  // As docs/path-tracer.md has it.
  const job = `${TRACE} --samples 6 --part {}/3 -o {}.ffpart ::: 1 2 3`;
  execFileSync("parallel", ["--will-cite", "-q", FIREFLY, ...job.split(" ")], options());
  succeed("merge 3.ffpart 1.ffpart 2.ffpart -o merged.png");
  expect(content("merged.png")).toEqual(content("one.png"));

  succeed("merge 1.ffpart 2.ffpart 3.ffpart --no-denoise -o merged.hdr");
  succeed(`${TRACE} --samples 6 --no-denoise -o one.hdr`);
  expect(content("merged.hdr")).toEqual(content("one.hdr"));
});

test("merge names what is wrong, and writes nothing", () => {
  succeed(`${TRACE} --samples 1 --part 1/2 -o 1.ffpart`);
  succeed(`${TRACE} --samples 1 --part 2/2 --environment none -o other.ffpart`);
  for (const [parts, message] of [
    ["1.ffpart", "part 2 of 2 is missing"],
    ["1.ffpart other.ffpart", "other.ffpart: it is of another scene"],
    ["script.jsonl", "script.jsonl: this is not a part"],
    ["absent.ffpart", "absent.ffpart"],
  ]) {
    const { status, stderr } = firefly(`merge ${parts} -o out.png`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(fs.existsSync(file("out.png"))).toBe(false);
});

test("wrong options are refused", () => {
  for (const words of [
    `${TRACE} --part 3/2 -o a.ffpart`,
    `${TRACE} --part 1/2 -o a.png`,
    `${TRACE} --time 0 -o a.png`,
    `${TRACE} --bounces 1.5 -o a.png`,
    "render scene.ffscene --time 1 -o a.png",
    "merge -o a.png",
    "merge a.ffpart",
  ])
    expect(firefly(words).status, words).toBe(2);
  const { status, stderr } = firefly(`${TRACE} --size 16000x16000 -o a.png`);
  expect([status, stderr]).toEqual([1, expect.stringContaining("too large to trace")]);
});

/** The room fills the middle column, but for its ends. */
function expectWholePicture(name: string) {
  const { width, height, rgba } = readPng(content(name));
  for (let y = 4; y < height - 2; y++) expect(rgba[4 * (y * width + width / 2) + 3]).toBe(255);
}

test("--time ends the tracing", () => {
  const messages = succeed(`${TRACE} --time 0.2 --transparent -o timed.png`);
  expect(messages).toMatch(/^Traced \d+ samples? a pixel/);
  expectWholePicture("timed.png");
});

test("a terminal gets a progress bar, and Ctrl-C keeps the picture so far", async () => {
  const command = `exec "$FIREFLY" ${TRACE} --samples 65536 --transparent -o kept.png`;
  const { cwd, env } = options();
  const terminal = spawn("script", ["-qec", command, "/dev/null"], {
    cwd,
    env: { ...env, FIREFLY },
  });
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  await expect.poll(() => shown).toMatch(/\[[#-]+\] +\d+% .* left/);
  terminal.stdin.write("\x03");
  expect(await once(terminal, "close")).toEqual([0, null]);
  expect(shown).toContain("Interrupted; keeping");
  expectWholePicture("kept.png");
});

test("the room agrees with Cycles' picture of it", () => {
  execFileSync("python3", [path.join(ROOT, "bench/make-models"), file(""), "room.glb"]);
  succeed(
    "render room.glb --engine trace --size 32x32 --samples 256 --environment none " +
      "--tonemap none --no-denoise -o room.png",
  );
  const ours = readPng(content("room.png"));
  const cycles = readPng(fs.readFileSync(path.join(ROOT, "bench/room-cycles-2048.png")));

  // By the middle pixel of each block, which ignores how the two treat edges.
  const differences = Array.from({ length: 32 * 32 * 3 }, (_, i) => {
    const [x, y, channel] = [Math.floor(i / 3) % 32, Math.floor(i / 96), i % 3];
    const theirs = cycles.rgba[4 * ((8 * y + 4) * 256 + 8 * x + 4) + channel];
    return Math.abs(ours.rgba[4 * (y * 32 + x) + channel] - theirs);
  }).sort((a, b) => a - b);
  expect(differences[differences.length * 0.5]).toBeLessThan(9);
  expect(differences[differences.length * 0.875]).toBeLessThan(16);
});
