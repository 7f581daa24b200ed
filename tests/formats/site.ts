// Serves page.ts and the jobs worker on loopback, with the files of some folders under /files/.
import { test as base } from "@playwright/test";
import { build } from "esbuild";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { ROOT } from "../support/server";

export const FIXTURES = path.join(ROOT, "tests/fixtures");
export const PUBLIC_MODELS = process.env.FIREFLY_MODELS ?? path.join(ROOT, "../shared/models");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

async function bundle(): Promise<Map<string, Uint8Array>> {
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
    external: ["fs", "path", "node:*"],
    loader: { ".wasm": "file" },
  });
  return new Map([
    ...outputFiles.map((file) => [`/${path.basename(file.path)}`, file.contents] as const),
    ["/jobs.wasm", fs.readFileSync(path.join(ROOT, "build/wasm/jobs.wasm"))],
    ["/index.html", Buffer.from('<!doctype html><script type="module" src="page.js"></script>')],
  ]);
}

function findFile(url: string): Uint8Array | undefined {
  const name = decodeURIComponent(url).replace("/files/", "");
  const paths = [FIXTURES, PUBLIC_MODELS].map((folder) => path.join(folder, name));
  const found = paths.find((file) => fs.existsSync(file));
  return found ? fs.readFileSync(found) : undefined;
}

interface Site {
  url: string;
  /** Every path that was asked for. */
  requests: string[];
}

export const test = base.extend<object, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern
    async ({}, use) => {
      const assets = await bundle();
      const requests: string[] = [];
      const server = http.createServer(({ url = "" }, response) => {
        requests.push(url);
        const content = url.startsWith("/files/") ? findFile(url) : assets.get(url);
        response.writeHead(content ? 200 : 404, {
          "Content-Type": TYPES[path.extname(url)] ?? "application/octet-stream",
          "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'",
        });
        response.end(content);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use({ url: `http://127.0.0.1:${server.address().port}/index.html`, requests });
      server.closeAllConnections();
      server.close();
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
