// `firefly info` beside tinyobjloader and assimp, taking turns on the same files.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { FIREFLY, ROOT } from "../tests/support/server";
import { cost, heading, medians, model, ratio, row, ROUNDS, timeProgram, WORK } from "./measure";
import type { Cost } from "./measure";

/** The dense mesh in a format that Firefly writes. */
function converted(name: string): string {
  const file = path.join(path.dirname(model("dense.glb")), name);
  if (!fs.existsSync(file))
    execFileSync(FIREFLY, ["convert", model("dense.glb"), file], { stdio: "ignore" });
  return file;
}

function compare(name: string, peer: string, peerCommand: (file: string) => string[]): void {
  const file = /obj|glb|fbx/.test(name) ? model(name) : converted(name);
  const ours: Cost[] = [];
  const theirs: Cost[] = [];
  for (let round = 0; round <= 2 * ROUNDS; round++) {
    ours.push(timeProgram([FIREFLY, "info", file]));
    theirs.push(timeProgram(peerCommand(file)));
  }
  const [our, their] = [medians(ours), medians(theirs)];
  row(`\`${name}\``, cost(our), `${peer}: ${cost(their)}`, ratio(their.ms, our.ms));
}

export function benchNative(): void {
  const tinyobj = path.join(WORK, "tinyobj");
  const source = path.join(ROOT, "bench/tinyobj.cpp");
  execFileSync("c++", ["-O2", source, "-ltinyobjloader", "-o", tinyobj]);

  heading("`firefly info`", "Firefly", "Peer", "Ratio");
  compare("dense.obj", "tinyobjloader", (file) => [tinyobj, file]);
  for (const name of [
    "crowd.glb",
    "dense.glb",
    "unique.glb",
    "dense.stl",
    "dense.ply",
    "dense.fbx",
    "dense.3mf",
  ])
    compare(name, "assimp", (file) => ["assimp", "info", file, "-r"]);
}
