// `firefly edit` as a command.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, FIREFLY, Server, test } from "../support/server";
import { json, send } from "./client";

const QUIETLY = ["--port", "0", "--no-open"];

const run = (server: Server, args: string[]) =>
  spawnSync(FIREFLY, ["edit", ...args], {
    env: server.env,
    cwd: server.home,
    encoding: "utf8",
    timeout: 60_000, // only to end a server that wrongly starts
  });

const startLocation = async (server: Server) => (await json(server, "POST /api/start")).location;

test("it listens on 127.0.0.1 alone, and exits with 0 when interrupted", async ({ server }) => {
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    await server.restart();
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
    const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
    const listening = new RegExp(`(\\w+):${port} 0+:0000 0A`);
    expect(listening.exec(fs.readFileSync("/proc/net/tcp", "utf8"))?.[1]).toBe("0100007F");
    expect(await server.kill(signal)).toBe(0);
  }
});

test("wrong usage exits with 2 and makes nothing", ({ idleServer }) => {
  const ports = [[], ["x"], ["-1"], ["65536"], ["80x"]].map((value) => ["a", "--port", ...value]);
  for (const args of [...ports, ["--wrong"], ["a", "b"], [""]]) {
    const { status, stdout, stderr } = run(idleServer, ["--no-open", ...args]);
    expect([status, stdout], args.join(" ")).toEqual([2, ""]);
    expect(stderr).toContain("usage: firefly edit");
  }
  expect(fs.readdirSync(idleServer.home)).toEqual([]);
});

test("a workspace that cannot be opened exits with 1", ({ idleServer }) => {
  fs.writeFileSync(path.join(idleServer.home, "file"), "");
  for (const folder of ["file", "file/below"]) {
    const { status, stdout, stderr } = run(idleServer, [folder, ...QUIETLY]);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toContain(`${folder}: Not a directory`);
  }
});

test("a busy port gives way to a later one", async ({ server }) => {
  const second = new Server();
  try {
    await second.start([second.workspace, `--port=${server.port}`, "--no-open"]);
    expect(Number(second.port)).toBeGreaterThan(Number(server.port));
    expect(Number(second.port)).toBeLessThan(Number(server.port) + 100);
    expect(await startLocation(second)).toBe(second.workspace);
  } finally {
    await second.dispose();
  }
});

test("with no folder it opens the last that still exists, at first ~/Firefly", async ({
  idleServer: server,
}) => {
  const opened = async (...args: string[]) => {
    await server.kill();
    await server.start([...args, ...QUIETLY]);
    return path.relative(server.home, await startLocation(server));
  };
  expect(await opened()).toBe("Firefly");
  expect(await opened('new/"odd" é/')).toBe('new/"odd" é');
  expect(await opened()).toBe('new/"odd" é');
  fs.rmSync(path.join(server.home, "new"), { recursive: true });
  expect(await opened()).toBe("Firefly");
  expect(await json(server, "GET /api/recent")).toMatchObject([{ name: "Firefly" }]);
  await expect(json(server, "POST /api/open", { path: "~/new" })).rejects.toThrow(/^404 .*new/);
});

test("it works without a config folder", async ({ idleServer: server }) => {
  fs.writeFileSync(server.config, "a file, in the folder's place");
  await server.start();
  expect(await startLocation(server)).toBe(server.workspace);
  expect(server.messages).toContain("cannot remember the workspace");
});

test("it opens the browser unless told not to, and goes on if that fails", async ({
  idleServer: server,
}) => {
  const opened = path.join(server.home, "opened");
  const script = '#!/bin/sh\necho "$@" >> "$HOME/opened"\nexit 3\n';
  fs.writeFileSync(path.join(server.home, "xdg-open"), script, { mode: 0o755 });
  server.env.PATH = server.home;
  await server.start();
  await server.kill("SIGINT");
  await server.start([server.workspace, "--port", "0"]);
  await expect.poll(() => server.messages).toContain("No browser could be started");
  expect(fs.readFileSync(opened, "utf8")).toBe(`${server.url}\n`);
  expect(await startLocation(server)).toBe(server.workspace);
});

test("FIREFLY_TOKEN chooses the token, if it is one", async ({ idleServer: server }) => {
  server.env.FIREFLY_TOKEN = "short";
  expect(run(server, QUIETLY).status).toBe(2);
  server.env.FIREFLY_TOKEN = "0123456789abcdef".repeat(2);
  await server.start();
  expect(new URL(server.url).searchParams.get("token")).toBe(server.env.FIREFLY_TOKEN);
});

test("closing the terminal ends it, unless it runs under nohup", async ({ server }) => {
  expect(await server.kill("SIGHUP")).toBe(0);

  server.launcher = ["nohup"];
  await server.restart();
  process.kill(Number(server.pid), "SIGHUP");
  const status = () => fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
  await expect.poll(status).toMatch(/^ShdPnd:\s0+$/m); // the program has taken the signal
  expect(await startLocation(server)).toBe(server.workspace);
});

test("settings lie in ~/.config by default, and a change keeps the others", async ({
  idleServer: server,
}) => {
  server.env.XDG_CONFIG_HOME = "relative";
  await server.start();
  for (const body of ['{"a":1,"b":2,"c":3}', '{"b":null,"c":4}'])
    await send(server, "PATCH /api/settings", { body });
  const file = fs.readFileSync(path.join(server.home, ".config/firefly/settings.json"), "utf8");
  expect(JSON.parse(file).settings).toEqual({ a: 1, c: 4 });
});
