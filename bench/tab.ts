// One page in a Chromium of its own, so that no run inherits another's caches or memory.
import { chromium, type Browser, type Page } from "@playwright/test";
import fs from "node:fs";
import { chromiumFlags, findChromium } from "../tests/support/browsers";
import { Server } from "../tests/support/server";
import type {} from "../web/engine/global";

declare global {
  interface Window {
    /** The file that `offer` put in the page. */
    offered: File;
    /**
     * The longest task since the last call, or 0 if none reached 50 ms. `wait` is when a benchmark
     * held the main thread itself, to wait for the GPU, and does not count.
     */
    longestTask(wait?: { from: number; to: number }): Promise<number>;
  }
}

function watchTasks(): void {
  const tasks: PerformanceEntry[] = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
  window.longestTask = async ({ from, to } = { from: 0, to: 0 }) => {
    await new Promise((resolve) => setTimeout(resolve, 1000)); // for what follows on its own
    const lengths = tasks.splice(0).map(({ startTime, duration }) => {
      const waited = Math.min(to, startTime + duration) - Math.max(from, startTime);
      return duration - Math.max(waited, 0);
    });
    return Math.max(0, ...lengths.filter((length) => length >= 50));
  };
}

export class Tab {
  constructor(
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  /** As a person's drop would: a File that is still on disk. */
  async offer(file: string): Promise<void> {
    const input = await this.page.evaluateHandle(() =>
      Object.assign(document.createElement("input"), { type: "file" }),
    );
    await input.setInputFiles(file);
    await input.evaluate(({ files }) => Object.assign(window, { offered: files?.[0] }));
  }

  /** Peak resident memory of the page's process, with its workers; or of the GPU's. */
  async peakMegabytes(type: "renderer" | "GPU" = "renderer"): Promise<number> {
    const session = await this.browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const peakOf = (pid: number): number =>
      Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
    return Math.max(...processInfo.filter((p) => p.type === type).map((p) => peakOf(p.id)));
  }
}

export async function withTab<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.on("pageerror", (error) => console.error(error));
    await page.addInitScript(watchTasks);
    return await work(new Tab(browser, page));
  } finally {
    await browser.close();
  }
}

/** Waits until the editor has drawn all that it wants to. */
export async function settle({ page }: Tab): Promise<void> {
  await page.evaluate(async () => {
    for (let i = 0; i < 6; i++) await window.firefly.frame();
    await window.longestTask();
  });
}

/** A layout for dockview, with these columns of panels and no others. */
export function layoutOf(columns: string[][]): object {
  const leaf = (id: string) => ({ type: "leaf", data: { id, views: [id], activeView: id } });
  const column = (ids: string[]) => ({
    type: "branch",
    size: ids.includes("scene") ? 720 : 280,
    data: ids.map((id, index) => ({ ...leaf(id), size: index ? 160 : 400 })),
  });
  const root = { type: "branch", data: columns.map(column) };
  const panels = columns.flat().map((id) => [id, { id, title: id, contentComponent: id }]);
  return {
    grid: { root, width: 1280, height: 740, orientation: "HORIZONTAL" },
    panels: Object.fromEntries(panels),
  };
}

/** The editor of `firefly edit`, at rest in an empty scene. */
export async function withEditor<T>(work: (tab: Tab) => Promise<T>, layout?: object): Promise<T> {
  const server = new Server();
  fs.mkdirSync(server.workspace);
  fs.writeFileSync(
    `${server.workspace}/Bench.ffscene`,
    JSON.stringify({ format: "firefly.scene", version: 1, objects: [] }),
  );
  await server.start();
  try {
    return await withTab(async (tab) => {
      if (layout)
        await tab.page.addInitScript(
          (text) => sessionStorage.setItem("layout", text),
          JSON.stringify(layout),
        );
      await tab.page.goto(server.url);
      await settle(tab);
      return work(tab);
    });
  } finally {
    await server.dispose();
  }
}
