// A herd of one skinned model beside three.js, each copy running at its own speed.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../tests/support/server";
import { serveThree } from "./browser";
import { heading, medians, ratio, row, ROUNDS, time } from "./measure";
import { withEditor, withTab, type Tab } from "./tab";

const FOX = path.join(process.env.FIREFLY_MODELS ?? `${ROOT}/../shared/models`, "gltf/Fox/Fox.glb");
const [COUNT, WARM_FRAMES, FRAMES] = [1000, 5, 15];
const herd = {
  places: Array.from({ length: COUNT }, (_, i) => [60 * (i % 50), 0, 170 * Math.floor(i / 50)]),
  speeds: Array.from({ length: COUNT }, (_, i) => 0.5 + i / COUNT),
};

type Frame = Record<"cpu_ms" | "draw_calls" | "triangles", number>;

async function medianFrame(frame: () => Promise<Frame>): Promise<Frame> {
  const frames = [];
  for (let i = 0; i < WARM_FRAMES + FRAMES; i++) frames.push(await frame());
  return medians(frames.slice(WARM_FRAMES));
}

async function runFirefly(tab: Tab): Promise<Frame> {
  await tab.offer(FOX);
  await tab.page.evaluate(async ({ places, speeds }) => {
    const { firefly } = window;
    await firefly.importFiles([window.offered]);
    await firefly.run({ op: "delete", target: "Fox" });
    for (const [i, position] of places.entries()) {
      await firefly.run({ op: "prefab.place", prefab: "Fox", position });
      await firefly.run({ op: "set", field: "animation.speed", value: speeds[i] });
    }
    await firefly.run({ op: "select.all" });
    await firefly.run({ op: "set", field: "animation.clip", value: "Run" });
    await firefly.run({ op: "select", target: [] });
    await firefly.run({ op: "view.frame" });
    await firefly.run({ op: "play" });
  }, herd);
  return medianFrame(() => tab.page.evaluate(() => window.firefly.frame()));
}

async function runThree(tab: Tab, url: string): Promise<Frame> {
  await tab.page.goto(url);
  await tab.offer(FOX);
  await tab.page.evaluate(async ({ places, speeds }) => {
    window.peer.start(761, 497);
    await window.peer.herd(window.offered, "Run", places, speeds);
  }, herd);
  return medianFrame(() => tab.page.evaluate(() => window.peer.frame()));
}

export async function benchAnimation(): Promise<void> {
  if (!fs.existsSync(FOX)) return console.log(`\nSkipped the herd: there is no ${FOX}.`);
  const site = await serveThree();
  const [ours, theirs]: [Frame[], Frame[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await withEditor(runFirefly));
    theirs.push(await withTab((tab) => runThree(tab, site.url)));
  }
  site.stop();

  const [our, their] = [medians(ours), medians(theirs)];
  if (Math.abs(our.triangles - their.triangles) > 0.1 * their.triangles)
    throw new Error(`The two pages drew ${our.triangles} and ${their.triangles} triangles`);
  heading("Playing", "Main thread", "three.js", "Ratio", "Draw calls", "three.js");
  const times = [time(our.cpu_ms), time(their.cpu_ms), ratio(their.cpu_ms, our.cpu_ms)];
  row("1,000 of `Fox.glb`", ...times, `${our.draw_calls}`, `${their.draw_calls}`);
}
