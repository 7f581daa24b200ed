// The editor on a static site, with each back end that it has there, and in real Firefox.
import fs from "node:fs";
import path from "node:path";
import type { Page } from "puppeteer-core";
import { withFirefox } from "../support/firefox";
import { builtSite, StaticSite } from "../support/static-site";
import { CASES, cube, Editor, expect, info, square, test } from "./editor";

let site: StaticSite;
test.beforeEach(async () => (site = await new StaticSite(builtSite()).start()));
test.afterEach(() => site.stop());

const BROWSERS = {
  "as it is": "",
  "without createWritable": "delete FileSystemFileHandle.prototype.createWritable",
  "without move":
    "delete FileSystemFileHandle.prototype.move; delete FileSystemHandle.prototype.move",
};

for (const [kind, script] of Object.entries(BROWSERS))
  test(`the browser's own storage, ${kind}, keeps all work, offline too`, async ({ page }) => {
    await page.addInitScript(`${script};`);
    const editor = await new Editor(page).visit(site.url);
    await editor.fileMenu("New Scene");
    await editor.drop([`${CASES}/windows-texture-path`]);
    await expect.poll(() => editor.names()).toContain("model");
    await editor.saveAs("Shed");
    await expect(page).toHaveTitle("Shed – Firefly");

    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.stop();
    await editor.editAndReload(cube("Unsaved"));
    expect(await editor.run({ op: "info" })).toMatchObject({ triangles: 14, warnings: [] });
    await page.keyboard.press("Control+S");
    await expect(page).toHaveTitle("Shed – Firefly");
    expect(site.misses).toEqual([]);
  });

for (const isGranted of [true, false])
  test(`storage is asked to persist, and ${isGranted ? "consent is not" : "a refusal is"} shown`, async ({
    page,
  }) => {
    await page.addInitScript((isGranted) => {
      navigator.storage.persist = async () => ((document.body.dataset.asked = "yes"), isGranted);
    }, isGranted);
    const editor = await new Editor(page).visit(site.url);
    const warning = page.getByText("The browser refused persistent storage");
    await expect(page.locator("body[data-asked]")).toBeAttached();
    await expect(warning).toHaveCount(isGranted ? 0 : 1);
    if (isGranted) return;
    await editor.click("Dismiss");
    await editor.editAndReload(cube("Kept"));
    await expect(page.locator("body[data-asked]")).toBeAttached();
    await expect(warning).toHaveCount(0);
  });

test("edits made on a full disk come back after a reload", async ({ page, context }) => {
  const editor = await new Editor(page).visit(site.url);
  await editor.editAndReload({ op: "new" }, cube("Before"));
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(site.url);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  page.on("dialog", (dialog) => void dialog.accept());
  await editor.editAndReload(cube("Full"));
  await editor.editAndReload(cube("Still full"));
  expect(await editor.names()).toEqual(["Before", "Full", "Still full"]);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await editor.editAndReload(cube("Freed"));
  expect(await editor.names()).toEqual(["Before", "Full", "Still full", "Freed"]);
});

test("a picked folder asks for permission again", async ({ page, context }) => {
  await context.addInitScript(() => {
    const picked = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("Picked", { create: true });
    Object.assign(window, { showDirectoryPicker: picked });
    Object.assign(FileSystemHandle.prototype, {
      queryPermission: async () => localStorage.permission ?? "granted",
      requestPermission: async () => (localStorage.permission = "granted"),
    });
  });
  const editor = await new Editor(page).visit(site.url);
  await editor.fileMenu("Switch Workspace…");
  await editor.reloadedBy(() => editor.click("Open Workspace…"));
  await page.evaluate(() => (localStorage.permission = "prompt"));
  await editor.editAndReload({ op: "new" }, cube("Kept"));

  await expect(editor.alert).toContainText('To go on in "Picked"');
  await editor.click("Workspaces…");
  await editor.reloadedBy(() => editor.dialog.getByRole("button", { name: /^Picked/ }).click());
  expect(await editor.names()).toEqual(["Kept"]);
});

test("in memory there is a notice, a warning on leaving, and Save downloads", async ({
  page,
  context,
  idleServer,
}) => {
  await context.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
  });
  const editor = await new Editor(page).visit(site.url);
  const save = async () => {
    await page.keyboard.press("Control+S");
    await editor.dialog.getByLabel("Name").fill("Shed");
    return editor.download(idleServer.home, () => editor.click("Download"));
  };
  await expect(editor.alert).toContainText("keep nothing");
  await editor.run({ op: "new" });
  expect(await editor.warnsOnLeaving()).toBe(false);
  await editor.run(cube("Crate"));
  expect(await editor.warnsOnLeaving()).toBe(true);
  expect(info(await save()).triangles).toBe(12);
  expect(await editor.warnsOnLeaving()).toBe(false);

  await editor.drop([`${CASES}/windows-texture-path`]);
  await expect.poll(() => editor.names()).toContain("model");
  await editor.run({ op: "save" });
  expect(await editor.warnsOnLeaving()).toBe(true);
  const zip = await save();
  expect(await editor.warnsOnLeaving()).toBe(false);

  await editor.editAndReload();
  await editor.drop([zip]);
  await expect(page).toHaveTitle("Shed – Firefly");
  expect(await editor.run({ op: "info" })).toMatchObject({ triangles: 14, warnings: [] });
});

async function mainFlow(page: Page, url: string): Promise<void> {
  const titled = (title: string) => expect.poll(() => page.title()).toBe(title);
  const drawnTriangles = () =>
    page.evaluate(async () => {
      await window.firefly.run({ op: "select", target: [] }); // an outline would count too
      return (await window.firefly.frame()).triangles;
    });
  await page.goto(url);
  const reloaded = page.waitForNavigation();
  await page.evaluate(async (text) => {
    await window.firefly.run({ op: "new" });
    await window.firefly.importFiles([new File([text], "tile.obj")]);
    await window.firefly.run({ op: "add", shape: "cube", name: "Crate" });
    location.reload();
  }, square());
  await reloaded;
  expect(await drawnTriangles()).toBe(14);

  await page.locator('[role="menubar"] ::-p-text(File)').click();
  await page.locator('[role="menu"] [aria-label="Save"]').click();
  await page.locator("dialog input").fill("Shed");
  await page.keyboard.press("Enter");
  await titled("Shed – Firefly");
  await page.evaluate(() => window.firefly.run({ op: "new" }));
  await page.locator('[aria-label="Shed, Scene"]').click({ count: 2 });
  await titled("Shed – Firefly");
  expect(await drawnTriangles()).toBe(14);
}

test("the main flow works in Firefox, with the program and without", async ({ server }) => {
  test.slow();
  const small = { width: 800, height: 600 }; // fewer pixels for software GL
  await withFirefox(async (page) => {
    await mainFlow(page, server.url);
    await mainFlow(page, site.url);
  }, small);
  const scene = path.join(server.workspace, "Shed.ffscene");
  expect(fs.readFileSync(scene, "utf8")).toContain("Crate");
  expect(info(scene).triangles).toBe(14);
});
