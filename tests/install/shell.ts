// Shell commands in a temporary folder, beside an installed Firefly.
import { test as base, expect } from "@playwright/test";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ROOT } from "../support/server";

export class Shell {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "firefly-install-")));
  readonly prefix = path.join(this.folder, "my prefix");
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    ROOT,
    PREFIX: this.prefix,
    HOME: this.folder,
    XDG_CONFIG_HOME: `${this.folder}/.config`,
    PATH: `${this.prefix}/bin:${process.env.PATH}`,
    PKG_CONFIG_PATH: `${this.prefix}/lib/pkgconfig`,
    LD_LIBRARY_PATH: `${this.prefix}/lib`,
  };

  try(script: string) {
    return spawnSync("bash", ["-eo", "pipefail", "-c", script], {
      cwd: this.folder,
      env: this.env,
      encoding: "utf8",
    });
  }

  /** What it prints. It must succeed. */
  run(script: string): string {
    const { status, stdout, stderr } = this.try(script);
    expect(status, `${script}\n${stdout}${stderr}`).toBe(0);
    return stdout.trimEnd();
  }

  words(script: string): string[] {
    return this.run(script).split(/\s+/).filter(Boolean).sort();
  }

  read(name: string): Buffer {
    return fs.readFileSync(path.resolve(this.folder, name));
  }

  write(name: string, content: string) {
    fs.writeFileSync(path.resolve(this.folder, name), content);
  }

  /** The subcommands, as the program lists them. */
  commands(): string[] {
    return this.words("firefly help | sed -n '/^Commands/,/^$/p' | grep -oP '^  \\K\\w+'");
  }
}

export const test = base.extend<{ sh: Shell }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  sh: async ({}, use) => {
    const sh = new Shell();
    // With a DESTDIR it leaves the system's library cache alone.
    sh.run('DESTDIR=/ "$ROOT/scripts/install" "$PREFIX"');
    await use(sh);
    fs.rmSync(sh.folder, { recursive: true });
  },
});

export { expect };
