// Runs the named benchmarks, and prints their tables as Markdown. docs/performance.md has the method.
import os from "node:os";
import { benchAnimation } from "./animation";
import { benchBrowser } from "./browser";
import { benchDownload } from "./download";
import { benchEditing } from "./editing";
import { benchBuilding } from "./building";
import { benchEndurance } from "./endurance";
import { benchMany, benchMillion, benchTextures } from "./large";
import { benchLighting } from "./lighting";
import { benchNative } from "./native";
import { benchPublishing } from "./publishing";
import { benchScale } from "./scale";
import { benchShapes } from "./shapes";

const benchmarks: Record<string, () => void | Promise<void>> = {
  native: benchNative,
  browser: benchBrowser,
  animation: benchAnimation,
  editing: benchEditing,
  building: benchBuilding,
  lighting: benchLighting,
  download: benchDownload,
  publishing: benchPublishing,
  million: benchMillion,
  textures: benchTextures,
  many: benchMany,
  scale: benchScale,
  shapes: benchShapes,
  endurance: benchEndurance,
};

const named = process.argv.slice(2);
const LONG = ["scale", "shapes", "endurance"];
const chosen = named.length ? named : Object.keys(benchmarks).filter((n) => !LONG.includes(n));
if (!chosen.every((name) => name in benchmarks)) {
  console.error(`The benchmarks are: ${Object.keys(benchmarks).join(", ")}`);
  process.exit(2);
}

const cores = os.cpus();
console.log(`${cores.length} cores of ${cores[0]?.model}, at a load of ${os.loadavg()[0]}`);
for (const name of chosen) await benchmarks[name]?.();
