// The Markdown pages of the repository, taken apart.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";

export const read = (file: string) => fs.readFileSync(path.join(ROOT, file), "utf8");

export const files = execFileSync("scripts/list-files", { cwd: ROOT, encoding: "utf8" })
  .split("\n")
  .filter((file) => file && fs.existsSync(path.join(ROOT, file)));

const FENCE = /^```(\S*) ?(\S*)\n(.*?)^```$/gms;

/** A block's fence may name a file after its language: one that it quotes, or one that it makes. */
export const pages = files
  .filter((file) => file.endsWith(".md") && !file.startsWith("tests/"))
  .map((file) => ({
    file,
    prose: read(file).replace(FENCE, ""),
    blocks: [...read(file).matchAll(FENCE)].map(([, language, name, text]) => ({
      language,
      name,
      text,
    })),
  }));
