// What each release wrote and offered. Nothing in its fixture may change: a later one gets its own.
import { expect } from "@playwright/test";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";

export const VERSIONS = ["0.1", "0.2"];

export const releaseFolder = (version: string) =>
  path.join(ROOT, `tests/fixtures/release-${version}`);

export const releasedText = (version: string, name: string) =>
  fs.readFileSync(path.join(releaseFolder(version), name), "utf8");

/** For `toMatchObject`: `value`, with room in each of its numbers for another build's rounding. */
export const nearly = (value: object) =>
  JSON.parse(JSON.stringify(value), (_, item) =>
    typeof item === "number" ? expect.closeTo(item, 4) : item,
  );
