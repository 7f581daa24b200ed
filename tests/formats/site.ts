// Serves page.ts and the jobs worker, beside the fixtures.
import { test as base } from "@playwright/test";
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../support/server";
import { filesIn, StaticSite, type Files } from "../support/static-site";

async function bundle(): Promise<Files> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["tests/formats/page.ts", "web/jobs/jobs.worker.ts"],
    entryNames: "[name]",
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "site",
    write: false,
    alias: { wasm: "./build/wasm" },
    resolveExtensions: [".ts", ".mjs", ".js"],
    external: ["fs", "path", "node:*", "./basis"],
    loader: { ".wasm": "file" },
  });
  return new Map([
    ...outputFiles.map((file) => [path.basename(file.path), file.contents] as const),
    ["jobs.wasm", fs.readFileSync(path.join(ROOT, "build/wasm/jobs.wasm"))],
    ["index.html", Buffer.from('<!doctype html><script type="module" src="page.js"></script>')],
    ...filesIn(path.join(ROOT, "tests/fixtures")),
  ]);
}

export const test = base.extend<object, { site: StaticSite }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
    async ({}, use) => {
      const policy = { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" };
      const site = await new StaticSite(await bundle(), policy).start();
      await use(site);
      site.stop();
    },
    { scope: "worker" },
  ],
  page: async ({ page, site }, use) => {
    await page.goto(site.url);
    site.requests.length = 0;
    await use(page);
  },
});

export { expect } from "@playwright/test";
