// The editor beside three.js: from a file to its first frame, and then orbiting it.
import { buildSync } from "esbuild";
import path from "node:path";
import { ROOT } from "../tests/support/server";
import { StaticSite } from "../tests/support/static-site";
import { cost, heading, median, medians, model, ratio, row, ROUNDS, time } from "./measure";
import { withEditor, withTab, type Tab } from "./tab";

/** What either page offers. `frame` ends when the GPU has. */
interface Viewer {
  open(file: File): Promise<unknown>;
  orbit(degrees: number): unknown;
  /** Leaves only the model to draw. */
  undress?(): Promise<unknown>;
  frame(): Promise<{ cpu_ms: number; triangles: number; draw_calls: number }>;
}

declare global {
  interface Window {
    viewer: Viewer;
    peer: Viewer & {
      start(width: number, height: number): void;
      herd(file: File, clip: string, places: number[][], speeds: number[]): Promise<void>;
    };
  }
}

type Run = Record<"ms" | "megabytes" | "block" | "orbitMain" | "orbitWhole" | "triangles", number>;

const MODELS = process.env.MODELS?.split(" ") ?? [
  "dense.obj",
  "crowd.glb",
  "dense.glb",
  "unique.glb",
];
const ORBIT_FRAMES = 5;
/** Long enough for levels of detail to be made. */
const BACKGROUND_MS = 4000;

async function openAndOrbit(tab: Tab, file: string): Promise<Run> {
  await tab.offer(file);
  // As before any drop, the pointer comes over the page.
  await tab.page.mouse.move(5, 5);
  await tab.page.evaluate(async () => {
    dispatchEvent(new Event("dragenter"));
    await window.longestTask();
  });
  const opened = await tab.page.evaluate(async () => {
    const startedAt = performance.now();
    await window.viewer.open(window.offered);
    const openedAt = performance.now();
    const { triangles, cpu_ms } = await window.viewer.frame();
    const endedAt = performance.now();
    const block = await window.longestTask({ from: openedAt + cpu_ms, to: endedAt });
    return { ms: endedAt - startedAt, triangles, block };
  });
  const orbit = async () => {
    const startedAt = performance.now();
    await window.viewer.orbit(2);
    const command_ms = performance.now() - startedAt;
    const { cpu_ms } = await window.viewer.frame();
    return { orbitMain: command_ms + cpu_ms, orbitWhole: performance.now() - startedAt };
  };
  const megabytes = await tab.peakMegabytes();
  await tab.page.evaluate(() => window.viewer.undress?.());
  await tab.page.waitForTimeout(BACKGROUND_MS);
  const frames = [];
  for (let i = 0; i < ORBIT_FRAMES; i++) frames.push(await tab.page.evaluate(orbit));
  return { ...opened, ...medians(frames), megabytes };
}

/** Also gives the size of its canvas. */
function runFirefly(file: string): Promise<[Run, number[]]> {
  return withEditor(async (tab) => {
    const size = await tab.page.getByLabel("Scene viewport").evaluate((canvas) => {
      const { firefly } = window;
      window.viewer = {
        open: (offered) => firefly.importFiles([offered]),
        orbit: (yaw) => firefly.run({ op: "view.orbit", yaw, pitch: 0 }),
        frame: () => firefly.frame(),
        undress: async () => {
          await firefly.run({ op: "select", target: [] });
          await firefly.run({ op: "toggle", setting: "grid" });
        },
      };
      return [canvas.clientWidth, canvas.clientHeight];
    });
    return [await openAndOrbit(tab, file), size];
  });
}

function runThree(file: string, url: string, size: number[]): Promise<Run> {
  return withTab(async (tab) => {
    await tab.page.goto(url);
    await tab.page.evaluate(async ([width = 0, height = 0]) => {
      (window.viewer = window.peer).start(width, height);

      await window.longestTask();
    }, size);
    return openAndOrbit(tab, file);
  });
}

export function serveThree(): Promise<StaticSite> {
  const entryPoints = [path.join(ROOT, "bench/three-page.js")];
  const [bundle] = buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles;
  const page = '<!doctype html><body><script src="page.js"></script>';
  const files = { "index.html": page, "page.js": bundle?.text ?? "" };
  return new StaticSite(new Map(Object.entries(files))).start();
}

export const blockTime = (ms: number): string => (ms ? time(ms) : "under 50 ms");

export async function benchBrowser(): Promise<void> {
  const site = await serveThree();
  const results: { name: string; our: Run; their: Run }[] = [];
  for (const name of MODELS) {
    const [ours, theirs]: [Run[], Run[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const [run, size] = await runFirefly(model(name));
      ours.push(run);
      theirs.push(await runThree(model(name), site.url, size));
    }
    const drawn = [ours, theirs].map((runs) => median(runs.map((run) => run.triangles)));
    if (Math.min(...drawn) < 0.9 * Math.max(...drawn))
      throw new Error(`${name}: the two pages drew ${drawn.join(" and ")} triangles`);
    results.push({ name: `\`${name}\``, our: medians(ours), their: medians(theirs) });
  }
  site.stop();

  heading(
    "File to first frame",
    "Firefly",
    "three.js",
    "Ratio",
    "Longest task",
    "That of three.js",
  );
  for (const { name, our, their } of results) {
    const blocks = [our.block, their.block].map(blockTime);
    row(name, cost(our), cost(their), ratio(their.ms, our.ms), ...blocks);
  }
  heading("Orbit frame", "Main thread", "three.js", "Ratio", "Whole frame", "three.js", "Ratio");
  for (const { name, our, their } of results) {
    const compared = (key: keyof Run) => [
      time(our[key]),
      time(their[key]),
      ratio(their[key], our[key]),
    ];
    row(name, ...compared("orbitMain"), ...compared("orbitWhole"));
  }
}
