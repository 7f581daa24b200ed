import { withFirefox } from "../support/firefox";
import { expect, test as plainTest } from "../support/server";
import { contract } from "./contract";
import { blankPage, harnessSite, test, visit, withoutPicker } from "./fixtures";

const allPass = Object.fromEntries(Object.keys(contract).map((name) => [name, "ok"]));
const run = (parent: string) => harness.runContract(parent);
const inBrowser = { overwriteInPlace: true, notice: null, location: "In this browser" };

test("loopback keeps the contract", async ({ page, server }) => {
  expect(await visit(page, blankPage(server))).toMatchObject({
    overwriteInPlace: true,
    chooseBy: "path",
    name: "workspace",
    location: server.workspace,
  });
  expect(await page.evaluate(run, server.home)).toEqual(allPass);
});

test("a picked folder keeps the contract", async ({ page, site }) => {
  expect(await visit(page, site.url)).toMatchObject({ ...inBrowser, chooseBy: "picker" });
  expect(await page.evaluate(run, "")).toEqual(allPass);
  expect(await page.evaluate(() => harness.storage.workspace.location)).toContain("folder");
});

test("the private file system keeps the contract", async ({ page, site }) => {
  await withoutPicker(page);
  expect(await visit(page, site.url)).toMatchObject({ ...inBrowser, chooseBy: "name" });
  expect(await page.evaluate(run, "")).toEqual(allPass);
});

const WITHOUT = {
  move: "delete FileSystemFileHandle.prototype.move; delete FileSystemHandle.prototype.move",
  "a move that works": `FileSystemFileHandle.prototype.move = () =>
    Promise.reject(new DOMException("", "NotAllowedError"))`,
};

for (const [lack, script] of Object.entries(WITHOUT))
  test(`a picked folder keeps the contract without ${lack}`, async ({ page, site }) => {
    await page.addInitScript(script);
    await visit(page, site.url);
    expect(await page.evaluate(run, "")).toEqual(allPass);
  });

test("without move, a new file that was never finished does not exist", async ({ page, site }) => {
  await page.addInitScript(WITHOUT.move);
  await visit(page, site.url);
  const write = (): Promise<string> => {
    const { storage } = harness;
    return harness.outcome(storage.write(storage.handle("a/b"), harness.bytes("whole"), "absent"));
  };
  await page.evaluate(() => {
    FileSystemWritableFileStream.prototype.close = () => Promise.reject(new Error("cut off"));
  });
  expect(await page.evaluate(write)).toContain("cut off");
  await visit(page, site.url);
  expect(await page.evaluate(() => harness.storage.list())).toEqual([]);
  expect(await page.evaluate(write)).toBe("ok");
  expect(await page.evaluate(() => harness.read("a/b"))).toBe("whole");
});

test("the private file system keeps the contract without createWritable, as in Safari 18", async ({
  page,
  site,
}) => {
  await withoutPicker(page);
  await page.addInitScript("delete FileSystemFileHandle.prototype.createWritable");
  expect(await visit(page, site.url)).toMatchObject(inBrowser);
  expect(await page.evaluate(run, "")).toEqual(allPass);
});

test("memory keeps the contract, and says that it keeps nothing", async ({ page, site }) => {
  await page.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("", "SecurityError"));
  });
  expect(await visit(page, site.url)).toMatchObject({
    overwriteInPlace: false,
    chooseBy: "name",
    notice: expect.stringContaining("keep nothing"),
  });
  expect(await page.evaluate(run, "")).toEqual(allPass);
});

plainTest("Firefox keeps the contract, and an append through a reload", async () => {
  plainTest.slow();
  const site = await harnessSite().start();
  await withFirefox(async (page) => {
    await page.goto(site.url);
    expect(await page.evaluate(() => harness.start())).toMatchObject({
      ...inBrowser,
      chooseBy: "name",
    });
    expect(await page.evaluate(run, "")).toEqual(allPass);

    await Promise.all([
      page.waitForNavigation(),
      page.evaluate(() => {
        void harness.append("journal", 0, "kept");
        location.reload();
      }),
    ]);
    await page.evaluate(() => harness.start());
    expect(await page.evaluate(() => harness.read("journal"))).toBe("kept");
  }).finally(() => site.stop());
});
