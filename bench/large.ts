// What is large: a million objects, forty 4K textures, and thousands of small things.
import fs from "node:fs";
import path from "node:path";
import { FIREFLY } from "../tests/support/server";
import { cost, heading, median, memory, model, ratio, row, scratch, script } from "./measure";
import { time, timeProgram } from "./measure";
import { withEditor, type Tab } from "./tab";

function timeInPage({ page }: Tab, command: { op: string; file?: string }): Promise<number> {
  return page.evaluate(async (command) => {
    const startedAt = performance.now();
    await (command.op === "import"
      ? window.firefly.importFiles([window.offered])
      : window.firefly.run(command));
    return performance.now() - startedAt;
  }, command);
}

const REOPEN = { op: "open", file: "Bench.ffscene" };

async function timeReload({ page }: Tab): Promise<number> {
  await page.reload();
  return page.evaluate(async () => {
    await window.firefly.ready;
    return performance.now();
  });
}

/** Reopening comes first, or it would share the processors with a frame of many seconds. */
async function million(tab: Tab, file: string): Promise<string[]> {
  const canvas = tab.page.getByLabel("Scene viewport");
  await canvas.evaluate(({ style }) => (style.display = "none"));
  await tab.offer(file);
  const times = [await timeInPage(tab, { op: "import" })];
  await timeInPage(tab, { op: "save" });
  times.push(await timeInPage(tab, REOPEN));
  const frames = await tab.page.evaluate(async () => {
    const times = [];
    for (let i = 0; i < 4; i++) {
      const startedAt = performance.now();
      await window.firefly.run({ op: "view.orbit", yaw: 2, pitch: 0 });
      times.push(performance.now() - startedAt + (await window.firefly.frame()).cpu_ms);
    }
    return times.slice(1);
  });
  return [...[...times, median(frames)].map(time), memory(await tab.peakMegabytes())];
}

async function textures(tab: Tab): Promise<string[]> {
  await tab.offer(model("textures.glb"));
  const ms = await timeInPage(tab, { op: "import" });
  await tab.page.evaluate(() => window.firefly.frame());
  return [time(ms), memory(await tab.peakMegabytes()), memory(await tab.peakMegabytes("GPU"))];
}

const cube = (i: number, shape = "cube") => ({
  op: "add",
  shape,
  name: `Thing ${i}`,
  position: [2 * (i % 50), 3, 2 * Math.floor(i / 50)],
});

function smallModel(i: number, folder: string): string {
  const file = path.join(folder, `${i}.obj`);
  fs.writeFileSync(file, `v 0 0 0\nv 1 0 0\nv 0 ${1 + i / 1000} 0\nf 1 2 3\n`);
  return file;
}

const MANY: Record<string, (i: number, folder: string) => object[]> = {
  "Import a model": (i, folder) => [{ op: "import", file: smallModel(i, folder) }],
  "Make a prefab": (i) => [cube(i), { op: "prefab.create", target: `Thing ${i}` }],
  "Add a light": (i) => [cube(i, "point_light")],
  Group: (i) => [cube(i), { op: "group", target: `Thing ${i}` }],
  Drop: (i) => [cube(i), { op: "drop", target: `Thing ${i}` }],
};

const COUNTS = [200, 2000];

function growth(name: string, times: number[]): void {
  row(name, ...times.map(time), ratio(times[1] ?? NaN, times[0] ?? NaN));
}

function manyByScript(name: string, commands: (i: number, folder: string) => object[]): void {
  const runs = COUNTS.map((count) => {
    const [sources, scene] = [scratch("sources"), path.join(scratch("many"), "Many.ffscene")];
    const text = script(Array.from({ length: count }, (_, i) => commands(i, sources)).flat());
    const made = timeProgram([FIREFLY, "run", "-", "--scene", scene], text);
    return [made.ms, timeProgram([FIREFLY, "info", scene]).ms];
  });
  const column = (index: number) => runs.map((run) => run[index] ?? NaN);
  growth(name, column(0));
  if (name.startsWith("Import")) growth("Then `firefly info`", column(1));
}

/** All in one drop. */
async function manyInPage(tab: Tab, count: number): Promise<number[]> {
  const imported = await tab.page.evaluate(async (count) => {
    const text = (i: number) => `v 0 0 0\nv 1 0 0\nv 0 ${1 + i / 1000} 0\nf 1 2 3\n`;
    const files = Array.from({ length: count }, (_, i) => new File([text(i)], `${i}.obj`));
    const startedAt = performance.now();
    await window.firefly.importFiles(files);
    return performance.now() - startedAt;
  }, count);
  await timeInPage(tab, { op: "save" });
  return [imported, await timeReload(tab)];
}

export async function benchMillion(): Promise<void> {
  const file = model("crowd.glb", 10);
  const info = timeProgram([FIREFLY, "info", file]);
  heading("A million objects", "`firefly info`", "Page: import", "reopen", "orbit", "memory");
  row("As one model", cost(info), ...(await withEditor((tab) => million(tab, file))));
}

export async function benchTextures(): Promise<void> {
  heading("", "Import", "The page's memory", "The GPU process's");
  row("Forty 4K textures", ...(await withEditor(textures)));
}

export async function benchMany(): Promise<void> {
  heading("So many times", ...COUNTS.map((count) => count.toLocaleString("en")), "Ratio");
  for (const [name, commands] of Object.entries(MANY)) manyByScript(name, commands);
  const runs = [];
  for (const count of COUNTS) runs.push(await withEditor((tab) => manyInPage(tab, count)));
  for (const [index, name] of ["In the page, import", "Then reload"].entries())
    growth(
      name,
      runs.map((run) => run[index] ?? NaN),
    );
}
