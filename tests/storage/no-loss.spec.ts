// Reloads, crashes, second tabs, full disks and lost permissions.
import type { Page } from "@playwright/test";
import fs from "node:fs";
import path from "node:path";
import { expect } from "../support/server";
import { blankPage, pick, test, visit, withoutPicker } from "./fixtures";

const read = (page: Page, name: string) => page.evaluate((name) => harness.read(name), name);

const append = (page: Page, offset: number, text: string) =>
  page.evaluate(([offset, text]) => harness.outcome(harness.append("journal", offset, text)), [
    offset,
    text,
  ] as const);

const save = (page: Page, text: string, repeat = 1) =>
  page.evaluate(
    ([text, repeat]) => {
      const { storage, outcome, bytes } = harness;
      return outcome(storage.write(storage.handle("scene"), bytes(text.repeat(repeat)), "any"));
    },
    [text, repeat] as const,
  );

const heldCount = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("outbox")).length);

for (const backEnd of ["loopback", "picked folder", "private file system"]) {
  test.describe(backEnd, () => {
    let url: string;

    test.beforeEach(async ({ page, site, server }) => {
      url = backEnd === "loopback" ? blankPage(server) : site.url;
      await visit(page, url);
      if (backEnd === "picked folder") await pick(page, "Picked");
    });

    test("appends and settings survive a reload in the same instant", async ({ page }) => {
      const { id } = await page.evaluate(() => harness.storage.workspace);
      let expected = "";
      for (const restart of [false, false, true, false]) {
        if (restart) expected = "";
        const reloaded = page.waitForEvent("load");
        await page.evaluate((offset) => {
          for (let i = 0; i < 10; i++) void harness.append("journal", offset + 3 * i, `é${i}`);
          void harness.storage.setSetting("layout", offset);
          location.reload();
        }, Buffer.byteLength(expected));
        await reloaded;

        expect(await page.evaluate(() => harness.start())).toMatchObject({ id });
        const layout = await page.evaluate(() => harness.storage.getSetting("layout"));
        expect(layout).toBe(Buffer.byteLength(expected));
        expected += "é0é1é2é3é4é5é6é7é8é9";
        expect(await read(page, "journal")).toBe(expected);
        expect(await heldCount(page)).toBe(0);
      }
    });

    test("a commit's locks hold for as long as its tab lives", async ({ page }) => {
      const other = await page.context().newPage();
      await visit(other, url);
      const claim = () => page.evaluate(() => harness.outcome(harness.storage.lock("commit")));
      await other.evaluate(() => harness.storage.lock("commit").then(() => harness.storage.lock()));
      expect(await claim()).toMatch(/^conflict/);

      const listing = page.evaluate(() => harness.storage.list());
      const waiting = () => page.evaluate(async () => (await navigator.locks.query()).pending);
      await expect.poll(waiting).toHaveLength(1);
      await save(other, "written under the lock");
      await other.close();
      expect(await listing).toMatchObject([{ name: "scene" }]);
      await expect.poll(claim).toBe("ok");
    });

    test("of two tabs that save over one version, exactly one succeeds", async ({ page }) => {
      const other = await page.context().newPage();
      await visit(other, url);
      await save(page, "start");
      for (let round = 0; round < 5; round++) {
        const stamp = await page.evaluate(async () => (await harness.storage.list())[0]?.stamp);
        const race = (tab: Page, text: string) =>
          tab.evaluate(
            ([text, stamp]) => {
              const { storage, outcome, bytes } = harness;
              return outcome(storage.write(storage.handle("scene"), bytes(text), { stamp }));
            },
            [text, stamp ?? ""] as const,
          );
        const outcomes = await Promise.all([race(page, "tab 0"), race(other, "tab 1")]);
        expect([...outcomes].sort()).toEqual(["conflict: scene: it was changed elsewhere", "ok"]);
        expect(await read(page, "scene")).toBe(`tab ${outcomes.indexOf("ok")}`);
      }
    });
  });
}

test.describe("a killed server", () => {
  test.beforeEach(async ({ page, server }) => {
    await visit(page, blankPage(server));
    expect(await save(page, "old")).toBe("ok");
    expect(await append(page, 0, "one ")).toBe("ok");
    await server.kill();
    expect(await append(page, 4, "two ")).toMatch(/^unreachable: .*firefly edit/);
    expect(await save(page, "new")).toMatch(/^unreachable/);
  });

  test("gets the edits that it missed, at its new address", async ({ page, server }) => {
    await server.restart();
    await visit(page, blankPage(server));
    expect(await read(page, "journal")).toBe("one two ");
    expect(await read(page, "scene")).toBe("old");
  });

  test("gets them from a tab that crashed, too", async ({ page, context, server }) => {
    const crashed = page.waitForEvent("crash");
    (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
    await crashed;
    await server.restart();
    const next = await context.newPage();
    await visit(next, blankPage(server));
    expect(await read(next, "journal")).toBe("one two ");
  });

  test("serves the old tab again once a new one has opened", async ({ page, server }) => {
    await server.restart();
    expect(await save(page, "new")).toMatch(/^unreachable/);
    const other = await page.context().newPage();
    await visit(other, blankPage(server));
    expect(await read(other, "journal")).toBe("one two ");
    expect(await save(page, "new")).toBe("ok");
    expect(page.url()).toBe(blankPage(server));
  });

  test("keeps a journal that has moved on without the held edits", async ({ page, server }) => {
    fs.appendFileSync(path.join(server.workspace, "journal"), "later work");
    await server.restart();
    await visit(page, blankPage(server));
    expect(await read(page, "journal")).toBe("one later work");
    expect(await heldCount(page)).toBe(0);
  });

  test("completes a record that it had half written", async ({ page, server }) => {
    fs.appendFileSync(path.join(server.workspace, "journal"), "tw");
    await server.restart();
    await visit(page, blankPage(server));
    expect(await read(page, "journal")).toBe("one two ");
  });
});

test("a reload stays in the tab's workspace, and another port keeps the settings", async ({
  page,
  server,
}) => {
  await visit(page, blankPage(server));
  const other = await page.evaluate(() => harness.storage.create("~/other"));
  expect(other?.location).toBe(path.join(server.home, "other"));
  await page.evaluate(() => harness.storage.setSetting("layout", [1]));
  await page.reload();
  expect(await page.evaluate(() => harness.start())).toMatchObject({ name: "other" });

  await server.restart("0");
  expect(await visit(page, blankPage(server))).toMatchObject({ name: "workspace" });
  expect(await page.evaluate(() => harness.storage.recent())).toContainEqual(other);
  expect(await page.evaluate(() => harness.storage.getSetting("layout"))).toEqual([1]);
});

test("a full quota leaves the old file whole, and a retry works", async ({ page, site }) => {
  await withoutPicker(page);
  await visit(page, site.url);
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 << 20 });
  expect(await save(page, "new", 1 << 20)).toMatch(/^full: scene: /);
  expect(await page.evaluate(() => harness.storage.list())).toEqual([]);
  expect(await save(page, "old")).toBe("ok");
  expect(await save(page, "new", 1 << 20)).toMatch(/^full: scene: /);
  expect(await read(page, "scene")).toBe("old");
  expect(await append(page, 0, "a")).toBe("ok");
  expect(await append(page, 1, "b".repeat(2 << 20))).toMatch(/^full: journal: /);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  expect(await save(page, "new", 1 << 20)).toBe("ok");
  expect((await read(page, "journal")).length).toBe(1 + (2 << 20));
});

for (const written of ["", "one "])
  test(`on a full disk, a journal of ${written.length} bytes is whole after every reload`, async ({
    page,
    site,
  }) => {
    await withoutPicker(page);
    await visit(page, site.url);
    if (written) await append(page, 0, written);
    const devtools = await page.context().newCDPSession(page);
    const { origin } = new URL(site.url);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });

    let expected = written;
    for (const edit of ["two ", "three ", "four ", "five "]) {
      expect(await append(page, expected.length, edit)).toMatch(/^full: journal: /);
      expected += edit;
      await visit(page, site.url);
      expect(await page.evaluate(() => harness.storage.list())).toMatchObject([
        { name: "journal", size: expected.length },
      ]);
      expect(await read(page, "journal")).toBe(expected);
    }

    // This tab inherits the same appends, and must not send them over later ones.
    const other = await page.context().newPage();
    await visit(other, site.url);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    expect(await append(page, expected.length, "six")).toBe("ok");
    await expect.poll(() => heldCount(other)).toBe(0);
    expect(await read(other, "journal")).toBe(`${expected}six`);
  });

test("a folder that needs permission again waits for a click", async ({ page, site }) => {
  await visit(page, site.url);
  const picked = await pick(page, "Picked");
  await save(page, "kept");
  await page.addInitScript(() => {
    const answers = ["denied", "granted"];
    Object.assign(FileSystemHandle.prototype, {
      queryPermission: () => Promise.resolve("prompt"),
      requestPermission: () => Promise.resolve(answers.shift()),
    });
  });
  await page.reload();
  expect(await page.evaluate(() => harness.start())).toMatchObject({
    location: "In this browser",
    notice: expect.stringContaining('"Picked"'),
  });

  const reopen = () =>
    page.evaluate((id) => harness.outcome(harness.storage.openRecent(id)), picked?.id ?? "");
  expect(await reopen()).toMatch(/^denied: .*"Picked"/);
  expect(await reopen()).toBe("ok");
  expect(await read(page, "scene")).toBe("kept");
});

test("cancelling the picker changes nothing", async ({ page, site }) => {
  const { id } = await visit(page, site.url);
  const result = await page.evaluate(async () => {
    const showDirectoryPicker = () => Promise.reject(new DOMException("", "AbortError"));
    Object.assign(window, { showDirectoryPicker });
    return [await harness.storage.open(""), harness.storage.workspace.id];
  });
  expect(result).toEqual([null, id]);
});
