// The scenes that version 0.2 stored must go on opening whole. Its journals, commits and views
// are in fixtures/version-2.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "../cli/program";
import { nearly, releasedText, releaseFolder } from "./release";

const answers = releasedText("0.2", "answers.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

for (const scene of new Set<string>(answers.map(({ scene }) => scene)))
  test(`${scene} gives the answers that it gave, and saves the same`, ({ firefly }) => {
    fs.cpSync(path.join(releaseFolder("0.2"), "workspace"), firefly.folder, { recursive: true });
    const before = firefly.snapshot();
    const own = answers.filter((answer) => answer.scene === scene);
    const commands = own.map(({ command }) => command);
    const values = firefly.run(scene, ...commands, { op: "save", file: "Copy" });
    expect(values.slice(0, -1)).toMatchObject(nearly(own.map(({ value }) => value)));
    expect(firefly.snapshot()).toEqual({ ...before, "Copy.ffscene": before[scene] });
  });
