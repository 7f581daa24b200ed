// What a first visit downloads, gzipped, until the example scene's first frame.
import { gzipSync } from "node:zlib";
import { builtSite, StaticSite } from "../tests/support/static-site";
import { heading, row } from "./measure";
import { withTab } from "./tab";

export async function benchDownload(): Promise<void> {
  const site = await new StaticSite(builtSite()).start();
  const fetched = await withTab(async ({ page }) => {
    await page.goto(site.url);
    return page.evaluate(async () => {
      await window.firefly.frame();
      return performance.getEntriesByType("resource").map(({ name }) => name);
    });
  });
  site.stop();

  heading("Before the first frame", "Gzipped");
  const kilobytes = (size: number): string => `${(size / 1000).toFixed(1)} KB`;
  const names = new Set(["index.html", ...fetched.map((url) => url.slice(site.url.length))]);
  const sizes = new Map<string, number>();
  for (const name of names) {
    const kind = /\.(wasm|js)$/.exec(name)?.[1] ?? "the rest";
    const size = gzipSync(site.files.get(name) ?? "", { level: 9 }).length;
    sizes.set(kind, (sizes.get(kind) ?? 0) + size);
  }
  for (const [kind, size] of sizes) row(kind, kilobytes(size));
  row("In all", kilobytes([...sizes.values()].reduce((sum, size) => sum + size)));
}
