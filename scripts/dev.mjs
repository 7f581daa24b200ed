// `make dev`: dev.mjs [ARGUMENTS OF firefly edit]
// Rebuilds on each change to web/ or src/ and restarts the server, with the same port and token.
// The page sees the new version and reloads. After a failed build the last good one keeps running.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {import("node:child_process").ChildProcess} Child */

const env = { ...process.env, FIREFLY_DEV: "1", FIREFLY_TOKEN: randomBytes(16).toString("hex") };

/**
 * Changes when a file does. Polling sees new folders, and files that an editor saves by renaming.
 * @type {(path: string) => string}
 */
function fingerprint(path) {
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (!status?.isDirectory()) return `${path} ${status?.mtimeMs}`;
  const names = fs.readdirSync(path).filter((name) => !name.startsWith("."));
  return names.map((name) => fingerprint(`${path}/${name}`)).join("\n");
}

/** @returns {Promise<boolean>} */
async function build() {
  const [status] = await once(spawn("make", ["--silent"], { env, stdio: "inherit" }), "exit");
  return status === 0;
}

/** @type {Child | undefined} */
let server;
/** @type {string[]} */
let sameAddress = [];

async function restartServer() {
  if (server) {
    server.removeAllListeners("exit").kill();
    await once(server, "exit");
  }
  const args = ["edit", ...process.argv.slice(2), ...sameAddress];
  const child = spawn("build/firefly", args, { env, stdio: ["ignore", "pipe", "inherit"] });
  server = child.once("exit", (status) => process.exit(status ?? 1));
  const [url] = await once(createInterface(child.stdout), "line");
  sameAddress = ["--port", new URL(url).port, "--no-open"];
  console.log(url);
}

process.on("exit", () => server?.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(0));

for (let built = ""; ; await sleep(250)) {
  const sources = fingerprint("web") + fingerprint("src");
  if (sources === built) continue;
  built = sources;
  if (await build()) await restartServer();
  else console.error("The build failed. Waiting for a change.");
}
