// `firefly render --engine trace` and `firefly merge`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { Picture } from "../support/picture";
import { FIREFLY, ROOT } from "../support/server";
import { expect, test, WITHOUT_GL } from "./program";

const TRACE = "render scene.ffscene --engine trace --size 64x37";

test.beforeEach(({ firefly }) => {
  Object.assign(firefly.env, WITHOUT_GL); // the tracer must not need it
  fs.copyFileSync(path.join(ROOT, "examples/welcome.jsonl"), firefly.path("script.jsonl"));
  firefly.succeed("run script.jsonl --scene scene.ffscene");
});

test("threads and parts do not change the picture", ({ firefly }) => {
  expect(firefly.succeed(`${TRACE} --samples 6 --threads 1 -o one.png`).stderr).toBe("");
  firefly.succeed(`${TRACE} --samples 6 --threads 5 -o five.png`);
  expect(firefly.read("five.png")).toEqual(firefly.read("one.png"));

  // As docs/path-tracer.md has it.
  const job = `${TRACE} --samples 6 --part {}/3 -o {}.ffpart ::: 1 2 3`;
  execFileSync("parallel", ["--will-cite", "-q", FIREFLY, ...job.split(" ")], {
    cwd: firefly.folder,
  });
  firefly.succeed("merge 3.ffpart 1.ffpart 2.ffpart -o merged.png");
  expect(firefly.read("merged.png")).toEqual(firefly.read("one.png"));

  firefly.succeed("merge 1.ffpart 2.ffpart 3.ffpart --no-denoise -o merged.hdr");
  firefly.succeed(`${TRACE} --samples 6 --no-denoise -o one.hdr`);
  expect(firefly.read("merged.hdr")).toEqual(firefly.read("one.hdr"));
});

test("merge names what is wrong, and writes nothing", ({ firefly }) => {
  firefly.succeed(`${TRACE} --samples 1 --part 1/2 -o 1.ffpart`);
  firefly.succeed(`${TRACE} --samples 1 --part 2/2 --environment none -o other.ffpart`);
  for (const [parts, message] of [
    ["1.ffpart", "part 2 of 2 is missing"],
    ["1.ffpart other.ffpart", "other.ffpart: it is of another scene"],
    ["script.jsonl", "script.jsonl: this is not a part"],
    ["absent.ffpart", "absent.ffpart"],
  ]) {
    const { status, stderr } = firefly.call(`merge ${parts} -o out.png`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(fs.existsSync(firefly.path("out.png"))).toBe(false);
});

test("wrong options are refused", ({ firefly }) => {
  for (const words of [
    `${TRACE} --part 3/2 -o a.ffpart`,
    `${TRACE} --part 1/2 -o a.png`,
    `${TRACE} --time 0 -o a.png`,
    `${TRACE} --bounces 1.5 -o a.png`,
    "render scene.ffscene --time 1 -o a.png",
    "merge -o a.png",
    "merge a.ffpart",
  ])
    expect(firefly.call(words).status, words).toBe(2);
  const { status, stderr } = firefly.call(`${TRACE} --size 16000x16000 -o a.png`);
  expect([status, stderr]).toEqual([1, expect.stringContaining("too large to trace")]);
});

/** The room fills the middle column, but for its ends. */
function expectWholePicture(picture: Picture) {
  for (let y = 4; y < picture.height - 2; y++)
    expect(picture.at(picture.width / 2, y)[3]).toBe(255);
}

test("--time ends the tracing", ({ firefly }) => {
  const { stderr } = firefly.succeed(`${TRACE} --time 0.2 --transparent -o timed.png`);
  expect(stderr).toMatch(/^Traced \d+ samples? a pixel/);
  expectWholePicture(firefly.picture("timed.png"));
});

test("a terminal gets a progress bar, and Ctrl-C keeps the picture so far", async ({ firefly }) => {
  const command = `exec "$FIREFLY" ${TRACE} --samples 65536 --transparent -o kept.png`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], {
    cwd: firefly.folder,
    env: { ...firefly.env, FIREFLY },
  });
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  await expect.poll(() => shown).toMatch(/\[[#-]+\] +\d+% .* left/);
  terminal.stdin.write("\x03");
  expect(await once(terminal, "close")).toEqual([0, null]);
  expect(shown).toContain("Interrupted; keeping");
  expectWholePicture(firefly.picture("kept.png"));
});

test("the room agrees with Cycles' picture of it", ({ firefly }) => {
  execFileSync("python3", [path.join(ROOT, "bench/make-models"), firefly.folder, "room.glb"]);
  firefly.succeed(
    "render room.glb --engine trace --size 32x32 --samples 256 --environment none " +
      "--tonemap none --no-denoise -o room.png",
  );
  const ours = firefly.picture("room.png");
  const cycles = new Picture(fs.readFileSync(path.join(ROOT, "bench/room-cycles-2048.png")));

  // By the middle pixel of each block, which ignores how the two treat edges.
  const differences = Array.from({ length: 32 * 32 * 3 }, (_, i) => {
    const [x, y, channel] = [Math.floor(i / 3) % 32, Math.floor(i / 96), i % 3];
    const theirs = cycles.at(8 * x + 4, 8 * y + 4)[channel];
    return Math.abs(ours.at(x, y)[channel] - theirs);
  }).sort((a, b) => a - b);
  expect(differences[differences.length * 0.5]).toBeLessThan(9);
  expect(differences[differences.length * 0.875]).toBeLessThan(16);
});
