// The firefly program, run in a temporary folder.
import { test as base, expect } from "@playwright/test";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { FIREFLY } from "../support/server";

export class Program {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), "firefly-cli-"));

  call(args: string[], input: string | Buffer = "") {
    return spawnSync(FIREFLY, args, { cwd: this.folder, input, encoding: "utf8" });
  }

  /** The commands' values. All must succeed. */
  run(scene: string, ...commands: object[]) {
    const { status, stdout, stderr } = this.call(["run", "-", "--scene", scene], lines(commands));
    expect(status, stderr).toBe(0);
    return stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line).value);
  }

  info(file: string) {
    const { status, stdout, stderr } = this.call(["info", file, "--json"]);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  write(name: string, content: string | Buffer) {
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), content);
  }

  /** Every file and folder, with the files' content. */
  snapshot(): Record<string, string> {
    const names = fs.readdirSync(this.folder, { recursive: true }).map(String).sort();
    const read = (file: string) =>
      fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : "";
    return Object.fromEntries(names.map((name) => [name, read(path.join(this.folder, name))]));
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
