// Runs the docs' examples, each page's in order and in a folder of its own.
//
//     ```jsonl        goes to `firefly run`, with a new scene
//     ```sh           goes to bash, but for the lines that NOT_RUN names
//     ```json NAME    is written to that file
//     ```output       is part of what the block before it printed
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test, type Program } from "../cli/program";
import { FIREFLY, ROOT } from "../support/server";
import { pages } from "./pages";

/** What builds, installs, times or serves for ever has tests of its own; ffmpeg is not ours. */
const NOT_RUN =
  /^(sudo|make|cmake|cc|git|cd|apt|tar|man|node|npx|python3|ffmpeg|export)\b|^(bench|scripts|\.)\/|firefly edit/;

/** The program, but that its pictures are tiny. */
const QUICK_FIREFLY = `#!/bin/sh
test "$1" = render && set -- "$@" --size 16x16 --samples 1
exec "${FIREFLY}" "$@"
`;

/** The files that examples take for granted. */
function furnish(firefly: Program) {
  firefly.write("build/firefly", QUICK_FIREFLY);
  fs.chmodSync(path.join(firefly.folder, "build/firefly"), 0o755);
  fs.symlinkSync(path.join(ROOT, "examples"), path.join(firefly.folder, "examples"));
  firefly.write("dusk.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@~@@@~");
  const models = ["chair.glb", "chair.obj", "room.glb", "shoe.glb"];
  firefly.run(
    "room.ffscene",
    { op: "add", shape: "cube" },
    ...models.map((file) => ({ op: "export", file })),
    { op: "add", shape: "camera", name: "Hall", position: [0, 0, 4] },
  );
}

function runnable(text: string) {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  return lines.filter((line) => !NOT_RUN.test(line)).join("\n");
}

function runShell(firefly: Program, text: string) {
  const PATH = `${firefly.folder}/build:${process.env.PATH}`;
  return spawnSync("bash", ["-ec", runnable(text)], {
    cwd: firefly.folder,
    env: { ...process.env, PATH, PARALLEL: "--will-cite", HOME: firefly.folder },
    encoding: "utf8",
  });
}

const withExamples = pages.filter(({ blocks }) =>
  blocks.some(
    ({ language, text }) => language === "jsonl" || (language === "sh" && runnable(text)),
  ),
);

for (const { file, blocks } of withExamples)
  test(`the examples of ${file} run`, ({ firefly }) => {
    furnish(firefly);
    let printed = "";
    for (const [i, { language, name, text }] of blocks.entries()) {
      if (language === "json" && name) firefly.write(name, text);
      if (language === "output") expect(printed).toContain(text);
      if (language !== "sh" && language !== "jsonl") continue;
      const { status, stdout, stderr } =
        language === "sh"
          ? runShell(firefly, text)
          : firefly.call(["run", "-", "--scene", `script-${i}/s.ffscene`], text);
      printed = stdout + stderr;
      expect(status, text + stderr).toBe(0);
    }
  });

test("no example stands outside a fence, where it would not be run", () => {
  const stray = pages.flatMap(
    ({ prose }) => prose.match(/^ {4}(\{"op"|firefly [^[\n]*$).*/gm) ?? [],
  );
  expect(stray).toEqual([]);
  expect(withExamples.length).toBeGreaterThan(8);
});
