// Running out of memory, in a page whose engine may have only so much, and other sudden stops.
import path from "node:path";
import type { BrowserContext } from "@playwright/test";
import { cube, Editor, expect, put, script, test } from "./editor";

const MEGABYTES = 40;

const limitMemory = (context: BrowserContext) =>
  context.addInitScript((limit) => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 65536 > limit) throw new RangeError();
      return grow.call(this, pages);
    };
  }, MEGABYTES << 20);

test("a model that does not fit is refused, and an edit that does not loses nothing", async ({
  context,
  page,
  server,
}) => {
  await limitMemory(context);
  script(server, "Room.ffscene", cube("Floor"));
  const editor = await new Editor(page).visit(server.url);
  await editor.run(cube("Unsaved"));

  const nodes = Array.from({ length: 60_000 }, () => ({}));
  const town = JSON.stringify({ asset: { version: "2.0" }, nodes });
  await editor.drop([put(path.join(server.home, "town.gltf"), town)]);
  await expect(editor.status).toContainText("town.gltf: there is not enough memory");
  expect(await editor.names()).toEqual(["Floor", "Unsaved"]);

  // Each round doubles the instances in a prefab, and the journal stays short.
  const [rounds, failure] = await page.evaluate(async () => {
    const { run } = window.firefly;
    let round = 0;
    try {
      await run({ op: "prefab.create", target: "Unsaved", name: "Level 0" });
      for (; ; round++) {
        await run({ op: "add", shape: "empty", name: `Pair ${round}` });
        const place = { op: "prefab.place", prefab: `Level ${round}`, parent: `Pair ${round}` };
        for (let i = 0; i < 2; i++) await run(place);
        await run({ op: "prefab.create", target: `Pair ${round}`, name: `Level ${round + 1}` });
      }
    } catch (error) {
      return [round, String(error)];
    }
  });
  expect(rounds, failure as string).toBeGreaterThan(8);
  await expect(editor.alert).toContainText("This page has run out of memory");
  await expect(editor.run(cube("Late"))).rejects.toThrow("The engine has stopped: out of memory");

  // The last edit that fitted may not fit when it is restored, and is then left out too.
  const reload = () => editor.reloadedBy(() => editor.click("Reload"));
  const names = await reload()
    .then(() => editor.names())
    .catch(() => reload().then(() => editor.names()));
  expect(names).toContain("Floor");
  expect(names).toContain(`Pair ${Number(rounds) - 1}`);
});

test("a scene that does not fit is refused, and the open one stays", async ({
  context,
  page,
  server,
}) => {
  await limitMemory(context);
  const editor = await new Editor(page).visit(server.url);
  await editor.run({ op: "new" });
  await editor.run(cube("Mine"));
  const padding = " ".repeat((MEGABYTES / 4) << 20);
  const town = `{"format":"firefly.scene","version":1,"objects":[]${padding}}`;
  await editor.drop([put(path.join(server.home, "Town.ffscene"), town)]);
  await expect(editor.status).toContainText("Town.ffscene: there is not enough memory");
  expect(await editor.names()).toEqual(["Mine"]);
});

test("an edit that stops the engine at every start is left out, and kept in a draft", async ({
  context,
  page,
  server,
}) => {
  // Only a light's shadows need a sampler here.
  await context.addInitScript(() => {
    WebGL2RenderingContext.prototype.createSampler = () => {
      throw new WebAssembly.RuntimeError("a trap");
    };
  });
  script(server, "Room.ffscene", cube("Floor"));
  const editor = await new Editor(page).visit(server.url);
  await editor.run(cube("Mine"));
  await editor.run({ op: "add", shape: "point_light", name: "Fatal" });
  await expect(editor.alert).toContainText("Firefly has stopped");
  await expect(editor.run(cube("Late"))).rejects.toThrow("The engine has stopped: a trap");

  await editor.click("Reload");
  await expect(editor.alert).toContainText("without your last edits");
  await editor.reloadedBy(() => editor.click("Reload"));
  await expect(editor.status).toContainText("the last edit was left out");
  expect(await editor.names()).toEqual(["Floor", "Mine"]);
  await expect(page.getByRole("option", { name: "Room, Draft" })).toBeVisible();
});
