// What building costs the main thread: among many walls, many instances and many triangles.
import type { Command } from "../web/engine/types";
import { mainThreadTime } from "./editing";
import { heading, median, model, row, time } from "./measure";
import { settle, withEditor, type Tab } from "./tab";

const ROUNDS = 11;

const runAll = ({ page }: Tab, commands: Command[]): Promise<void> =>
  page.evaluate(async (commands) => {
    for (const command of commands) await window.firefly.run(command);
  }, commands);

async function report(tab: Tab, name: string, edit: (round: number) => Command): Promise<void> {
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) times.push(await mainThreadTime(tab, edit(round)));
  row(name, time(median(times)), time(Math.max(...times)));
}

async function amongWalls(tab: Tab): Promise<void> {
  const corners = Array.from({ length: 500 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => (150 + (i % 2)) * wave((Math.PI * i) / 250)),
  );
  const windows = corners.map((_, i) => ({
    op: "add",
    shape: "window",
    parent: i ? `Wall ${i + 1}` : "Wall",
  }));
  await runAll(tab, [{ op: "walls", corners, closed: true }, ...windows]);
  await settle(tab);
  await report(tab, "Move a window, among 500 joined walls with one each", () => ({
    op: "move",
    target: "Window 7",
    by: [0.01, 0, 0],
  }));
  await report(tab, "Move a wall there, and its neighbours' ends", () => ({
    op: "move",
    target: "Wall 7",
    by: [0.01, 0, 0],
    joined: true,
  }));
}

async function amongInstances(tab: Tab): Promise<void> {
  await runAll(tab, [
    { op: "add", shape: "plane", name: "Ground", size: [500, 1, 500] },
    { op: "add", shape: "wedge", name: "Rock" },
    { op: "prefab.create" },
    { op: "scatter", target: "Rock", over: "Ground", count: 100_000 },
    { op: "select", target: "Rock" },
  ]);
  await settle(tab);
  await report(tab, "Move one of 100,000 scattered instances", () => ({
    op: "move",
    by: [0.1, 0, 0],
  }));
}

async function overTriangles(tab: Tab): Promise<void> {
  await tab.offer(model("dense.glb"));
  await tab.page.evaluate(() => window.firefly.importFiles([window.offered]));
  await runAll(tab, [{ op: "tool", tool: "tape" }]);
  await settle(tab);
  await report(tab, "Snap the tape to 1,000,000 triangles", (round) => ({
    op: "input.pointer",
    event: "move",
    x: 340 + 7 * round,
    y: 250,
  }));
}

export async function benchBuilding(): Promise<void> {
  heading("Main thread", "Median", "Worst");
  for (const work of [amongWalls, amongInstances, overTriangles]) await withEditor(work);
}
