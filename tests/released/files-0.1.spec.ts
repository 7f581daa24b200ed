// Everything that version 0.1 stores, as it stored it, must go on opening whole.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { test as cliTest } from "../cli/program";
import { Picture } from "../support/picture";
import { builtSite, StaticSite } from "../support/static-site";
import { Editor, expect, test } from "../workspace/editor";
import { nearly, releasedText, releaseFolder } from "./release";

const RELEASE = releaseFolder("0.1");

/** Queries about Room.ffscene with their values, of which the first is `info`. Version 0.1
 * warned that it left skins and morph targets out, which is no longer so. */
const releasedAnswers = () =>
  releasedText("0.1", "answers.jsonl")
    .replace(/"warnings":\[[^\]]*\]/, '"warnings":[]')
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

cliTest("its workspace gives the answers that it gave, and saves the same", ({ firefly }) => {
  fs.cpSync(path.join(RELEASE, "home/workspace"), firefly.folder, { recursive: true });
  const before = firefly.snapshot();
  const answers = releasedAnswers();

  const commands = answers.map(({ command }) => command);
  const values = firefly.run("Room.ffscene", ...commands, { op: "save", file: "Copy" });
  for (const [i, { command, value }] of answers.entries()) {
    // Version 0.1 overlooked the drafts among an asset's users.
    const given =
      command.op === "asset.users" ? values[i].filter(({ kind }) => kind !== "draft") : values[i];
    expect(given, JSON.stringify(command)).toMatchObject(nearly(value));
  }
  expect(firefly.snapshot()).toEqual({ ...before, "Copy.ffscene": before["Room.ffscene"] });
});

cliTest("its parts merge into the picture that it rendered", ({ firefly }) => {
  firefly.succeed(["merge", `${RELEASE}/2.ffpart`, `${RELEASE}/1.ffpart`, "-o", "out.png"]);
  const released = new Picture(fs.readFileSync(`${RELEASE}/merged.png`));
  const differences = firefly.picture("out.png").differences(released, () => true);
  expect(Math.max(...differences)).toBeLessThanOrEqual(1);
});

async function expectPreferencesKept({ page }: Editor) {
  await expect(page.getByRole("region", { name: "History panel" })).toBeVisible();
  const status = () => page.evaluate(() => window.firefly.run({ op: "status" }));
  await expect.poll(status).toMatchObject({ editor: { move_step: 0.75, trackpad: true } });
}

test("its settings, recent list, journal, draft and trash come back", async ({
  page,
  idleServer: server,
}) => {
  fs.cpSync(path.join(RELEASE, "home"), server.home, { recursive: true });
  const recent = releasedText("0.1", "home/config/firefly/recent.json").replace(
    "/tmp/ada",
    server.home,
  );
  fs.writeFileSync(path.join(server.config, "firefly/recent.json"), recent);
  await server.start(["--port", "0", "--no-open"]);
  const editor = await new Editor(page).visit(server.url);
  await expectPreferencesKept(editor);

  await expect(page).toHaveTitle("• Room – Firefly");
  const { objects, warnings } = releasedAnswers()[0].value; // one cube more, and one plane less
  expect(await editor.run({ op: "info" })).toMatchObject({ objects, warnings });
  expect(await editor.names()).toContain("Unsaved");
  expect(await editor.names()).not.toContain("Plane");
  expect(await editor.run({ op: "get", target: "Lacquer", field: "material.metallic" })).toBe(1);

  await editor.tile("Untitled, Draft").dblclick();
  await expect.poll(() => editor.names()).toEqual(["Sketch"]);
  const [deleted] = await editor.run({ op: "assets", search: "Old.ffscene" });
  await editor.run({ op: "asset.restore", file: deleted.file });
  await editor.run({ op: "open", file: "Old.ffscene" });
  expect(await editor.names()).toEqual(["Ring"]);
});

/** Puts localStorage, IndexedDB and the private file system back as the release left them. */
const restoreBrowser = (page: Page) =>
  page.evaluate(
    async ({ localStorage: items, recent, files }) => {
      Object.assign(localStorage, items);
      for (const [name, text] of Object.entries<string>(files)) {
        const parts = name.split("/");
        let folder = await navigator.storage.getDirectory();
        for (const part of parts.slice(0, -1))
          folder = await folder.getDirectoryHandle(part, { create: true });
        const file = await folder.getFileHandle(parts[parts.length - 1], { create: true });
        await new Blob([text]).stream().pipeTo(await file.createWritable());
      }
      const opening = indexedDB.open("firefly", 1);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("recent", { keyPath: "workspace.id" });
        for (const entry of recent) store.put(entry);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    JSON.parse(releasedText("0.1", "browser.json")),
  );

test("what its static site kept in the browser comes back, to the last edit", async ({ page }) => {
  const site = await new StaticSite(builtSite().set("blank.html", "")).start();
  try {
    await page.goto(`${site.url}blank.html`);
    await restoreBrowser(page);
    const editor = await new Editor(page).visit(site.url);
    await expect(page.getByRole("button", { name: "Workspace Garden" })).toBeVisible();
    await expect(page).toHaveTitle("• Shed – Firefly");
    expect(await editor.names()).toEqual(["Saved", "In the journal", "In the outbox é"]);
    await expectPreferencesKept(editor);
  } finally {
    site.stop();
  }
});

test("a folder that was picked in its static site opens again", async ({ page }) => {
  const site = await new StaticSite(builtSite().set("blank.html", "")).start();
  try {
    await page.goto(`${site.url}blank.html`);
    await restoreBrowser(page);
    // No file can hold a handle, so this is the entry that it wrote, with the same files as a folder.
    await page.evaluate(async () => {
      const root = await (await navigator.storage.getDirectory()).getDirectoryHandle("firefly");
      const folder = await root.getDirectoryHandle("Garden");
      const workspace = {
        id: "folder:1a2b",
        name: "Garden",
        location: "A folder on this computer",
      };
      const opening = indexedDB.open("firefly", 1);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction("recent", "readwrite");
      writing.objectStore("recent").clear();
      writing.objectStore("recent").put({ workspace, folder, openedAt: 1798226751079 });
      await new Promise((resolve) => (writing.oncomplete = resolve));
      opening.result.close();
      localStorage.clear();
    });
    const editor = await new Editor(page).visit(site.url);
    await expect(page.getByRole("button", { name: "Workspace Garden" })).toBeVisible();
    expect(await editor.names()).toEqual(["Saved", "In the journal"]);
  } finally {
    site.stop();
  }
});
