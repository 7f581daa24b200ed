// What the server must refuse.
import fs from "node:fs";
import path from "node:path";
import { expect, test, type Server } from "../support/server";
import { fileHandle, json, rootHandle, send, tokenOf, type Options } from "./client";

const fileCalls = (file: string, other: string) => [
  `GET /api/file?handle=${file}`,
  `PUT /api/file?handle=${file}&expect=any`,
  `PATCH /api/file?handle=${file}&offset=0`,
  `POST /api/move?handle=${file}&to=${other}`,
  `DELETE /api/file?handle=${file}`,
];

async function everyCall(server: Server): Promise<string[]> {
  const root = await rootHandle(server);
  return [
    ...["POST /api/start", "POST /api/open", "GET /api/recent"],
    ...["GET /api/settings", "PATCH /api/settings"],
    ...[`GET /api/list?handle=${root}`, `POST /api/handle?handle=${root}`],
    ...fileCalls(await fileHandle(server, "mine"), await fileHandle(server, "moved")),
  ];
}

async function expectRefused(server: Server, calls: string[], status: number, options?: Options) {
  for (const call of calls) {
    const reply = await send(server, call, options);
    expect(reply.status, `${call} ${JSON.stringify(options)}`).toBe(status);
    expect(reply.headers["access-control-allow-origin"]).toBeUndefined();
  }
}

const nearMiss = (secret: string) => secret.slice(0, -1) + (secret.endsWith("0") ? "1" : "0");

test.beforeEach(({ server }) => {
  fs.writeFileSync(path.join(server.workspace, "mine"), "mine");
  fs.mkdirSync(path.join(server.home, "outside"));
  fs.writeFileSync(path.join(server.home, "outside/secret"), "secret");
});

test.afterEach(({ server }) => {
  expect(fs.readFileSync(path.join(server.workspace, "mine"), "utf8")).toBe("mine");
  expect(fs.readdirSync(path.join(server.home, "outside"))).toEqual(["secret"]);
  expect(fs.readFileSync(path.join(server.home, "outside/secret"), "utf8")).toBe("secret");
});

test("a wrong token is refused", async ({ server }) => {
  const [token, calls] = [tokenOf(server), await everyCall(server)];
  for (const wrong of ["", nearMiss(token), token.slice(0, -1), `${token}0`]) {
    await expectRefused(server, calls, 401, { headers: { Authorization: `Bearer ${wrong}` } });
    await expectRefused(server, [`GET /?token=${wrong}`, "GET /index.html"], 401);
  }
  expect((await send(server, "GET /")).text).toContain("address that `firefly edit` printed");
});

test("a token and its handles end with their server", async ({ server }) => {
  const [token, root] = [tokenOf(server), await rootHandle(server)];
  await server.restart();
  await expectRefused(server, [`GET /?token=${token}`], 401);
  await expectRefused(server, [`GET /api/list?handle=${root}`], 410);
});

test("a foreign Host or Origin is refused, even with the token", async ({ server }) => {
  const { port } = server;
  const page = `GET /?token=${tokenOf(server)}`;
  const calls = [...(await everyCall(server)), page, "OPTIONS /api/file"];
  for (const Host of [
    `other.test:${port}`,
    `localhost.other.test:${port}`,
    "127.0.0.1",
    "localhost:1",
  ])
    await expectRefused(server, calls, 403, { headers: { Host } });
  for (const Origin of [
    "null",
    "http://other.test",
    "http://127.0.0.1:1",
    `https://127.0.0.1:${port}`,
  ])
    await expectRefused(server, calls, 403, { headers: { Origin } });

  const headers = { Host: `localhost:${port}`, Origin: `http://localhost:${port}` };
  expect((await send(server, page, { headers })).status).toBe(200);
});

test("a forged handle is refused", async ({ server }) => {
  const [root, file] = [await rootHandle(server), await fileHandle(server, "mine")];
  for (const forged of ["", nearMiss(file), "1", "mine", "../outside/secret", root]) {
    await expectRefused(server, fileCalls(forged, file), 410);
    await expectRefused(server, [`POST /api/move?handle=${file}&to=${forged}`], 410);
  }
  await expectRefused(server, [`GET /api/list?handle=${file}`, "GET /api/list"], 410);
});

test("no handle is issued for a name outside the workspace", async ({ server }) => {
  const secret = path.join(server.home, "outside/secret");
  for (const name of ["../outside/secret", "a/../../outside/secret", secret, "", ".git/config"])
    await expect(fileHandle(server, name)).rejects.toThrow(/^403 .*not a name inside/);
  expect(await fileHandle(server, "mine\0x")).not.toBe(await fileHandle(server, "mine"));
});

test("a symbolic link does not lead out of the workspace", async ({ server }) => {
  fs.symlinkSync("../outside", path.join(server.workspace, "folder"));
  fs.symlinkSync("../outside/secret", path.join(server.workspace, "file"));
  const [mine, moved] = [await fileHandle(server, "mine"), await fileHandle(server, "moved")];
  for (const name of ["folder/secret", "folder/new", "file"])
    await expectRefused(server, fileCalls(await fileHandle(server, name), moved), 403);
  const out = await fileHandle(server, "folder/new");
  await expectRefused(server, [`POST /api/move?handle=${mine}&to=${out}`], 403);
  const listed = await json(server, `GET /api/list?handle=${await rootHandle(server)}`);
  expect(listed).toMatchObject([{ name: "mine" }]);
});

test("a file does not move into another workspace", async ({ server }) => {
  const { handle } = await json(server, "POST /api/open", { path: "~/other", create: true });
  const there = await json(server, `POST /api/handle?handle=${handle}`, { name: "moved" });
  const mine = await fileHandle(server, "mine");
  await expectRefused(server, [`POST /api/move?handle=${mine}&to=${there}`], 400);
});

test("a path in a URL reaches no file on disk", async ({ server }) => {
  const paths = ["/mine", "/workspace/mine", "/../outside/secret", "/%2e%2e/outside/secret"];
  const calls = [...paths, `${server.home}/outside/secret`, "/api/mine"].map((p) => `GET ${p}`);
  await expectRefused(server, calls, 404);
});

test("malformed and oversized requests change nothing", async ({ server }) => {
  const file = `/api/file?handle=${await fileHandle(server, "mine")}`;
  const offsets = ["", "-1", "1x", "9".repeat(30)].map((n) => `PATCH ${file}&offset=${n}`);
  await expectRefused(server, [`PUT ${file}`, ...offsets], 400, { body: "x" });
  await expectRefused(server, ["POST /api/open", "PATCH /api/settings"], 400, { body: "{" });
  await expectRefused(server, ["POST /api/open"], 400, { body: '{"path":"relative"}' });
  await expectRefused(server, ["PATCH /api/settings"], 400, { body: "[1]" });
  await expectRefused(server, ["PATCH /api/settings"], 413, { body: " ".repeat(2 << 20) });
  expect(await json(server, "GET /api/settings")).toEqual({});
});
