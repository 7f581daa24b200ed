// All that a release offered to scripts and programs. It may grow, and must never shrink.
import { test as cliTest } from "../cli/program";
import { test as installTest } from "../install/shell";
import { json, send } from "../server/client";
import { expect, square, test } from "../workspace/editor";
import { releasedText, releaseFolder, VERSIONS } from "./release";

/** Of every release. */
const releasedList = (name: string) =>
  VERSIONS.flatMap((version) => JSON.parse(releasedText(version, name)));

// The file has each option, and after `=` the words that it takes.
cliTest("subcommands and their options", ({ firefly }) => {
  for (const [command, options] of releasedList("options.json").flatMap(Object.entries<string>)) {
    const help = firefly.succeed(["help", command]).stdout.split("\n");
    const rows = help.filter((line) => line.startsWith("  -")).map((line) => line.split(/[ ,|]+/));
    for (const option of options.split(" ").filter(Boolean))
      expect(rows, command).toContainEqual(expect.arrayContaining(option.split(/[=|]/)));
  }
  for (const args of ["--version", "--help", "help"]) firefly.succeed(args);
});

cliTest("script commands, which need no argument that they did not", ({ firefly }) => {
  const [commands] = firefly.run("s.ffscene", { op: "help" });
  for (const released of releasedList("commands.json")) {
    const command = commands.find(({ op }) => op === released.op);
    expect(command?.help, released.op).toMatch(/\w/);
    const [before, now] = [released, command].map((it) => it.arguments.match(/\S+/g) ?? []);
    const names = (list: string[]) => list.map((name) => name.replace("?", ""));
    const needed = now.filter((name: string) => !name.endsWith("?"));
    expect(names(now), released.op).toEqual(expect.arrayContaining(names(before)));
    expect(before, released.op).toEqual(expect.arrayContaining(needed));
  }
});

// A file leaves out what has its default, so a new default would change what old files mean.
cliTest("fields, with their types, defaults, ranges and options", ({ firefly }) => {
  const leaves = (fields, prefix = "") =>
    fields.flatMap((field) =>
      field.fields ? leaves(field.fields, `${prefix}${field.key}.`) : [[prefix + field.key, field]],
    );
  const fields = Object.fromEntries(leaves(firefly.run("s.ffscene", { op: "fields" })[0]));
  for (const { key, range, options, ...same } of releasedList("fields.json")) {
    expect(fields[key], key).toMatchObject(same);
    if (options) expect(fields[key].options, key).toEqual(expect.arrayContaining(options));
    const [least, most] = fields[key].range ?? [-Infinity, Infinity];
    expect(least, key).toBeLessThanOrEqual(range?.[0] ?? -Infinity);
    expect(most, key).toBeGreaterThanOrEqual(range?.[1] ?? Infinity);
  }
});

test("window.firefly", async ({ editor }) => {
  const results = await editor.page.evaluate(async (text) => {
    const { ready, run, importFiles, frame } = window.firefly;
    await ready;
    return {
      imported: await importFiles([new File([text], "tile.obj")]),
      id: await run({ op: "add", shape: "cube" }),
      refusal: await run({ op: "fly" }).catch((error) => error.message),
      stats: await frame(),
    };
  }, square());
  const [id, number] = [expect.stringMatching(/^[0-9a-f]{16}$/), expect.any(Number)];
  expect(results).toMatchObject({
    imported: [id],
    id,
    refusal: expect.stringContaining("fly"),
    stats: { cpu_ms: number, draw_calls: number, triangles: number },
  });
  await expect(editor.page.getByLabel("Scene viewport")).toHaveJSProperty("tagName", "CANVAS");
});

test("the server's routes", async ({ server }) => {
  const text = expect.any(String);
  const status = async (call: string, body = "") => (await send(server, call, { body })).status;
  const start = await json(server, "POST /api/start");
  const workspace = { id: text, name: "workspace", location: server.workspace };
  expect(start).toMatchObject({ ...workspace, handle: text });
  const other = await json(server, "POST /api/open", { path: "~/other", create: true });
  expect(other).toMatchObject({ name: "other", handle: text });
  expect(await json(server, "GET /api/recent")).toMatchObject([{ name: "other" }, workspace]);

  const handle = (name: string) =>
    json(server, `POST /api/handle?handle=${start.handle}`, { name });
  const [a, b] = [await handle("a"), await handle("b")];
  const { headers } = await send(server, `PUT /api/file?handle=${a}&expect=absent`, { body: "1" });
  const rewrite = `PUT /api/file?handle=${a}&expect=${headers["firefly-stamp"]}`;
  expect([await status(rewrite, "one"), await status(rewrite, "two")]).toEqual([204, 409]);
  expect(await status(`PATCH /api/file?handle=${a}&offset=2`, "ly")).toBe(204);
  expect(await status(`POST /api/move?handle=${a}&to=${b}`)).toBe(204);
  const file = await send(server, `GET /api/file?handle=${b}`);
  expect(file.text).toBe("only");
  expect(await json(server, `GET /api/list?handle=${start.handle}`)).toMatchObject([
    { name: "b", size: 4, stamp: file.headers["firefly-stamp"] },
  ]);
  expect(await status(`DELETE /api/file?handle=${b}`)).toBe(204);
  expect(await status(`GET /api/file?handle=${b}`)).toBe(404);

  expect(await status("PATCH /api/settings", '{"a":1}')).toBe(204);
  expect(await json(server, "GET /api/settings")).toEqual({ a: 1 });
});

installTest("the library's symbols, signatures and layout", ({ sh }) => {
  const printedWith = (folder: string) =>
    sh.run(`cc -Werror "$ROOT/tests/released/interface.c" -I "${folder}" -L "$PREFIX/lib" -lfirefly
      ./a.out`);
  const today = printedWith("$PREFIX/include");
  expect(today).toContain("sizeof(FireflyError) = 1024");
  for (const version of VERSIONS) expect(printedWith(releaseFolder(version))).toBe(today);
});
