// The firefly program, run in a temporary folder.
import { test as base, expect } from "@playwright/test";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Picture } from "../support/picture";
import { FIREFLY } from "../support/server";

export const CUBE = { op: "add", shape: "cube" };
export const TRIANGLE = "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n";

/** For `env`: a machine that has no OpenGL. */
export const WITHOUT_GL = { __EGL_VENDOR_LIBRARY_FILENAMES: "/nonexistent" };

/** A list, or one string with spaces between them. */
type Args = string[] | string;

export class Program {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "firefly-cli-"));
  readonly env = { ...process.env };

  call(args: Args, input: string | Buffer = "") {
    const words = typeof args === "string" ? args.split(" ").filter(Boolean) : args;
    return spawnSync(FIREFLY, words, { cwd: this.folder, env: this.env, input, encoding: "utf8" });
  }

  succeed(args: Args, input = "") {
    const result = this.call(args, input);
    expect(result.status, `${args}: ${result.stderr}`).toBe(0);
    return result;
  }

  /** The commands' values. All must succeed. */
  run(scene: string, ...commands: object[]) {
    const { stdout } = this.succeed(["run", "-", "--scene", scene], lines(commands));
    return stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line).value);
  }

  info(file: string) {
    return JSON.parse(this.succeed(["info", file, "--json"]).stdout);
  }

  path(name: string): string {
    return path.join(this.folder, name);
  }

  read(name: string): Buffer {
    return fs.readFileSync(this.path(name));
  }

  picture(name: string): Picture {
    return new Picture(this.read(name));
  }

  write(name: string, content: string | Buffer) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  /** Every file and folder, with the files' content. */
  snapshot(): Record<string, string> {
    const names = fs.readdirSync(this.folder, { recursive: true }).map(String).sort();
    const read = (file: string) =>
      fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : "";
    return Object.fromEntries(names.map((name) => [name, read(this.path(name))]));
  }
}

export const lines = (commands: object[]) => commands.map((c) => `${JSON.stringify(c)}\n`).join("");

export const test = base.extend<{ firefly: Program }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  firefly: async ({}, use) => {
    const program = new Program();
    await use(program);
    fs.rmSync(program.folder, { recursive: true });
  },
});

export { expect };
