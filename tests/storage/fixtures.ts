// Pages that hold the storage code and no editor, one for each back end.
import type { Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { ROOT, test as base, type Server } from "../support/server";
import { StaticSite } from "../support/static-site";
import type { harness as Harness } from "./page";

declare global {
  const harness: typeof Harness;
}

function bundle(entry: string): string {
  const { outputFiles } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    write: false,
    define: { "import.meta.url": "location.href" },
  });
  return outputFiles.map((file) => file.text).join("");
}

const script = bundle("tests/storage/page.ts");

export const test = base.extend<{ site: StaticSite }>({
  context: async ({ context }, use) => {
    await context.addInitScript(script);
    await use(context);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
  site: async ({}, use) => {
    const site = await harnessSite().start();
    await use(site);
    site.stop();
  },
});

export const harnessSite = () =>
  new StaticSite(
    new Map([
      ["index.html", '<!doctype html><script src="page.js"></script>'],
      ["page.js", script],
      ["append.worker.js", bundle("web/storage/append.worker.ts")],
    ]),
  );

/** A page of the server's that has its token and its policy, but does not start the editor. */
export const blankPage = (server: Server) => server.url.replace("/?", "/blank?");

export async function visit(page: Page, url: string) {
  await page.goto(url);
  return page.evaluate(() => harness.start());
}

export const withoutPicker = (page: Page) =>
  page.context().addInitScript("window.showDirectoryPicker = undefined");

export const pick = (page: Page, name: string) =>
  page.evaluate(async (name) => {
    await harness.pickNext(name);
    return harness.storage.open("");
  }, name);
