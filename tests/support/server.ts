// `firefly edit` on a temporary workspace, with a temporary home and config folder.
//
//     import { expect, test } from "../support/server";
//     test("...", async ({ page, server }) => { await page.goto(server.url); });
import { test as base } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FIREFLY = process.env.FIREFLY ?? path.join(ROOT, "build/firefly");

export class Server {
  /** Holds the workspace and the config folder. Tests may put other files here. */
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "firefly-test-")));
  readonly workspace = path.join(this.home, "workspace");
  readonly config = path.join(this.home, "config");
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    HOME: this.home,
    XDG_CONFIG_HOME: this.config,
  };

  /** What comes before the program on its command line, such as `nohup`. */
  launcher: string[] = [];

  /** As printed, with the token. It changes at each start. */
  url = "";
  /** What the program has written to standard error. */
  messages = "";
  private child?: ChildProcess;

  get port(): string {
    return new URL(this.url).port;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** `args` follow `firefly edit`. */
  async start(args = [this.workspace, "--port", "0", "--no-open"]): Promise<void> {
    const [program = FIREFLY, ...words] = [...this.launcher, FIREFLY, "edit", ...args];
    const child = spawn(program, words, { env: this.env, cwd: this.home });
    this.child = child;
    child.stderr.on("data", (text) => (this.messages += text));
    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject);
      child.once("close", () => reject(new Error(`firefly edit ended: ${this.messages}`)));
    });
  }

  /** Resolves to the exit status, which is null if the signal ended the program. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    const child = this.child;
    if (child?.pid && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "exit");
    }
    return child?.exitCode ?? null;
  }

  /** Kills the server and starts it again: on the same port, unless given another ("0" is any). */
  async restart(port = this.port): Promise<void> {
    await this.kill();
    await this.start([this.workspace, "--port", port, "--no-open"]);
  }

  async dispose(): Promise<void> {
    await this.kill("SIGTERM"); // so that a coverage build writes its counts
    fs.rmSync(this.home, { recursive: true, force: true });
  }
}

/** `server` is running. `idleServer` is the same one before its start, for tests that prepare. */
export const test = base.extend<{ idleServer: Server; server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  idleServer: async ({}, use) => {
    const server = new Server();
    await use(server);
    await server.dispose();
  },
  server: async ({ idleServer }, use) => {
    await idleServer.start();
    await use(idleServer);
  },
});

export { expect } from "@playwright/test";
