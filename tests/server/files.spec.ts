// The editor's files and the user's, over HTTP.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "../support/server";
import { builtSite } from "../support/static-site";
import { begin, fileHandle, json, rootHandle, send, tokenOf } from "./client";

test("the program holds the whole editor, plain and compressed", async ({ server }) => {
  const types = { html: "text/html", js: "text/javascript", css: "text/css", wasm: "/wasm" };
  const site = builtSite();
  site.delete("service-worker.js");
  for (const [name, content] of site) {
    const get = (encoding: string) =>
      send(server, `GET /${name}?token=${tokenOf(server)}`, {
        headers: { "Accept-Encoding": encoding },
      });
    const [plain, packed] = [await get("br, gzip;q=0.0"), await get("br, gzip")];
    expect(plain.bytes.equals(Buffer.from(content)), name).toBe(true);
    expect(gunzipSync(packed.bytes).equals(plain.bytes), name).toBe(true);
    expect(packed.headers["content-encoding"]).toBe("gzip");
    const type = types[path.extname(name).slice(1) as keyof typeof types] ?? "/";
    expect(plain.headers["content-type"]).toContain(type);
  }
});

test("the page runs under its policy, which forbids injected scripts", async ({ page, server }) => {
  const problems: string[] = [];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(server.url);
  await page.reload();
  await expect(page.locator("#root")).not.toBeEmpty();

  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(1, 1);
    canvas.getContext("2d");
    const src = URL.createObjectURL(await canvas.convertToBlob());
    await Object.assign(new Image(), { src }).decode();
    await window.firefly.ready;
  });
  // Tools that script the page evaluate text each time that they poll, which the policy allows.
  await page.waitForFunction("(window.polls = (window.polls ?? 0) + 1) > 2");
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  expect(problems).toEqual([]);
  await expect(page.addScriptTag({ content: "window.ran = true" })).rejects.toThrow(/Policy/);
});

test("every kind of reply keeps other sites and guessed types out", async ({ server }) => {
  fs.writeFileSync(path.join(server.workspace, "page.html"), "<script></script>");
  const file = `GET /api/file?handle=${await fileHandle(server, "page.html")}`;
  for (const call of [`GET /?token=${tokenOf(server)}`, file, "GET /api/settings", "GET /none"])
    expect((await send(server, call)).headers, call).toMatchObject({
      "cache-control": "no-store",
      "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-resource-policy": "same-origin",
      "referrer-policy": "same-origin",
      "x-content-type-options": "nosniff",
    });
});

test("odd names stay text on disk, in listings and in errors", async ({ server }) => {
  const names = [`"a" 'b'.html`, "c\r\nSet-Cookie: d", "e\\f/$(g) %00 *", "Größe/椅子 🪑"];
  for (const name of names) {
    const file = `/api/file?handle=${await fileHandle(server, name)}`;
    const absent = await send(server, `GET ${file}`);
    const message = `${name.replace("\r\n", "??")}: there is no such file`;
    expect([absent.status, absent.text]).toEqual([404, message]);
    expect(absent.headers["content-type"]).toContain("text/plain");
    expect(absent.headers["set-cookie"]).toBeUndefined();

    await send(server, `PUT ${file}&expect=absent`, { body: name });
    expect(fs.readFileSync(path.join(server.workspace, name), "utf8")).toBe(name);
    const { text, headers } = await send(server, `GET ${file}`);
    expect([text, headers["content-type"]]).toEqual([name, "application/octet-stream"]);
  }
  const listed = await json(server, `GET /api/list?handle=${await rootHandle(server)}`);
  expect(listed.map((entry: { name: string }) => entry.name)).toEqual([...names].sort());
});

test("a large file passes through without being held in memory", async ({ server }) => {
  const body = Buffer.concat(Array(96).fill(randomBytes(1 << 20)));
  const file = `/api/file?handle=${await fileHandle(server, "large")}`;
  const peakKilobytes = () =>
    Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]);
  const before = peakKilobytes();
  expect((await send(server, `PUT ${file}&expect=any`, { body })).status).toBe(204);
  expect((await send(server, `GET ${file}`)).bytes.equals(body)).toBe(true);
  expect(peakKilobytes() - before).toBeLessThan(16_000);
});

test.describe("a save that does not complete leaves the old file", () => {
  let scene: string, put: string;

  test.beforeEach(async ({ server }) => {
    scene = path.join(server.workspace, "scene");
    fs.writeFileSync(scene, "old");
    put = `PUT /api/file?handle=${await fileHandle(server, "scene")}&expect=any`;
  });

  test.afterEach(() => expect(fs.readFileSync(scene, "utf8")).toBe("old"));

  for (const ending of ["the page goes", "the server is killed", "the server is stopped"])
    test(ending, async ({ server }) => {
      const count = () => fs.readdirSync(server.workspace).length;
      const upload = begin(server, put, { "Content-Length": "100" }).on("error", () => undefined);
      upload.write("half");
      await expect.poll(count).toBe(2);
      if (ending === "the page goes") upload.destroy();
      else await server.kill(ending === "the server is killed" ? "SIGKILL" : "SIGINT");
      await expect.poll(count).toBe(ending === "the server is killed" ? 2 : 1);
    });

  test("the disk takes no more", async ({ server }) => {
    execFileSync("prlimit", [`--pid=${server.pid}`, "--fsize=100000"]);
    const reply = await send(server, put, { body: Buffer.alloc(5_000_000) });
    expect([reply.status, reply.text]).toEqual([507, "scene: the disk takes no file this large"]);
    expect(fs.readdirSync(server.workspace)).toEqual(["scene"]);
  });
});

test("settings survive a damaged file, and leave a newer one alone", async ({ server }) => {
  const file = path.join(server.config, "firefly/settings.json");
  const change = () => send(server, "PATCH /api/settings", { body: '{"layout":[1]}' });
  fs.writeFileSync(file, '{"version":1,"sett');
  expect((await change()).status).toBe(204);
  expect(JSON.parse(fs.readFileSync(file, "utf8"))).toEqual({
    version: 1,
    settings: { layout: [1] },
  });
  expect(fs.readFileSync(`${file}.damaged`, "utf8")).toBe('{"version":1,"sett');

  fs.writeFileSync(file, '{"version":2}');
  expect((await change()).text).toContain("newer version");
  expect(await json(server, "GET /api/settings")).toEqual({});
  expect(fs.readFileSync(file, "utf8")).toBe('{"version":2}');
});
