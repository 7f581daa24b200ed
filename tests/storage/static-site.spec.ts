// The output of `make web`, on a plain host under a sub-path.
import type { Page } from "@playwright/test";
import { expect, test } from "../support/server";
import { builtSite, StaticSite, type Files } from "../support/static-site";

const [OLD, NEW] = ["aaaaaaaaaaaa", "bbbbbbbbbbbb"];

/** The built site, as if its contents had given it another version. */
function siteAs(version: string): Files {
  const built = builtSite();
  const real = [...built.keys()].find((name) => name.includes("/"))?.split("/")[0] ?? "";
  return new Map(
    [...built].map(([name, content]) => [
      name.replace(real, version),
      name.includes("/") ? content : content.toString().replaceAll(real, version),
    ]),
  );
}

/** Loads the page, waits until it has drawn itself, and gives the versions that it asked for. */
async function load(page: Page, url: string): Promise<string[]> {
  await page.goto(url);
  await expect(page.locator("#root")).not.toBeEmpty();
  const urls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((r) => r.name),
  );
  return [...new Set(urls.flatMap((loaded) => /\/([0-9a-f]{12})\//.exec(loaded)?.[1] ?? []))];
}

const isControlled = (page: Page) => page.evaluate(() => !!navigator.serviceWorker.controller);

const hasUpdate = (page: Page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    return registration.waiting !== null;
  });

let site: StaticSite;

test.beforeEach(async ({ page }) => {
  site = await new StaticSite(siteAs(OLD)).start();
  expect(await load(page, site.url)).toEqual([OLD]);
  await expect.poll(() => isControlled(page)).toBe(true);
});

test.afterEach(() => site.stop());

test("all of the site works offline after one visit", async ({ page }) => {
  expect(site.misses).toEqual([]);
  site.stop();
  expect(await load(page, `${site.url}index.html?any=query`)).toEqual([OLD]);
  const assets = [...site.files].filter(([name]) => name.startsWith(OLD));
  const sizes = await page.evaluate(
    (names) => Promise.all(names.map(async (name) => (await (await fetch(name)).blob()).size)),
    assets.map(([name]) => name),
  );
  expect(sizes).toEqual(assets.map(([, content]) => content.length));
});

test("a new version arrives whole, while an open tab keeps its own", async ({ page, context }) => {
  site.files = siteAs(NEW);
  const second = await context.newPage();
  expect(await load(second, site.url)).toEqual([NEW]);
  await expect.poll(() => hasUpdate(second)).toBe(true);
  expect(await page.evaluate(async (v) => (await fetch(`${v}/engine.wasm`)).ok, OLD)).toBe(true);

  site.stop();
  expect(await load(second, site.url)).toEqual([NEW]);
});

test("a half-published version never replaces the cached one", async ({ page }) => {
  site.files = siteAs(NEW);
  site.files.delete(`${NEW}/engine.wasm`);
  await expect
    .poll(async () => [await hasUpdate(page), site.misses.length > 0])
    .toEqual([false, true]);
  site.stop();
  expect(await load(page, site.url)).toEqual([OLD]);
});

test("the cache does not answer for `firefly edit` on the same port", async ({ page }) => {
  site.stop();
  await expect(page.goto(`${site.url}?token=1`)).rejects.toThrow(/ERR_CONNECTION_REFUSED/);
});

test("a first visit draws and rests with half the engine, and only an edit waits for the rest", async ({
  page,
}) => {
  const site = await new StaticSite(builtSite()).start();
  const waits: string[] = [];
  // The second half comes only once the page blocks for it.
  const blocked = new Promise<void>((resolve) =>
    page.on("console", (message) => {
      if (message.text().startsWith("Waiting for") && waits.push(message.text())) resolve();
    }),
  );
  site.delay = (name) => (name.endsWith("-late.wasm") ? blocked : undefined);
  try {
    await page.clock.install();
    await page.goto(site.url);
    await page.evaluate(() => window.firefly.frame());
    // The opening may or may not list the first file that it writes itself. A reload surely does.
    await page.reload();
    await page.evaluate(() => window.firefly.frame());
    // Every timer fires, however slow or fast the machine, and has time for what it starts.
    for (let minute = 0; minute < 4; minute++) {
      await page.clock.fastForward(60_000);
      await page.waitForTimeout(1000);
    }
    expect(waits).toEqual([]);
    const size = await page.evaluate(async () => {
      await window.firefly.run({ op: "room", size: [4, 2, 3] });
      return window.firefly.run({ op: "size", inside: true });
    });
    expect(size).toEqual([4, 2, 3].map((side) => expect.closeTo(side)));
    expect(waits).toHaveLength(1);
  } finally {
    site.stop();
  }
});

test("a site that lacks the engine says that it cannot start, and why", async ({ page }) => {
  const files = new Map([...builtSite()].filter(([name]) => !name.endsWith("/engine.wasm")));
  const site = await new StaticSite(files).start();
  try {
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText(/Firefly cannot start.*wasm/);
  } finally {
    site.stop();
  }
});
