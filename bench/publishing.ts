// Compressed exports beside gltfpack's, and the viewer beside model-viewer.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { FIREFLY, ROOT } from "../tests/support/server";
import { filesIn, StaticSite } from "../tests/support/static-site";
import { heading, median, model, ratio, row, ROUNDS, scratch, time, WORK } from "./measure";
import { withTab } from "./tab";

const PUBLIC_MODELS = process.env.FIREFLY_MODELS ?? path.join(ROOT, "../shared/models");
const GLTFPACK = path.join(ROOT, "node_modules/gltfpack/cli.js");
const PEER = path.join(WORK, "model-viewer.min.js");

const gzipped = (file: string): number =>
  execFileSync("gzip", ["-9nc", file], { maxBuffer: Infinity }).length;
const kilobytes = (size: number): string => `${(size / 1000).toFixed(0)} KB`;

/** With the files beside it, if it is a .gltf. */
function sizeOf(file: string): number {
  if (file.endsWith(".glb")) return fs.statSync(file).size;
  return [...filesIn(path.dirname(file)).values()].reduce((sum, { length }) => sum + length, 0);
}

function largeModels(): string[] {
  if (!fs.existsSync(PUBLIC_MODELS)) return [];
  return fs
    .readdirSync(PUBLIC_MODELS, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(PUBLIC_MODELS, name))
    .filter((file) => /\.(glb|gltf)$/.test(file) && sizeOf(file) > 100_000)
    .sort();
}

function compareSizes(files: string[]): void {
  const out = path.join(scratch("publishing"), "out.glb");
  heading("Gzipped", "`--compress meshopt`", "gltfpack", "Ratio");
  for (const file of files) {
    execFileSync(FIREFLY, ["convert", file, out, "--compress", "meshopt"], { stdio: "ignore" });
    const ours = gzipped(out);
    const flags = ["-cc", "-kn", "-km", "-ke", "-i", file, "-o", out];
    const theirs = spawnSync("node", [GLTFPACK, ...flags]).status === 0 ? gzipped(out) : 0;
    const compared = theirs ? [kilobytes(theirs), (ours / theirs).toFixed(2)] : ["fails", ""];
    row(`\`${path.basename(file)}\``, kilobytes(ours), ...compared);
  }
}

/** From the script's request until a picture of the model has been presented. */
function firstFrame(url: string, element: string, script: string): Promise<number> {
  return withTab(async ({ page }) => {
    await page.goto(url);
    return page.evaluate(
      async ([element = "", script = ""]) => {
        const startedAt = performance.now();
        const viewer = document.createElement(element);
        viewer.style.cssText = "display: block; width: 800px; height: 500px";
        viewer.setAttribute("src", "model.glb");
        const loaded = new Promise((resolve, reject) => {
          viewer.addEventListener("load", resolve);
          viewer.addEventListener("error", reject);
        });

        // Reading a pixel after the first frame's draws waits for the GPU, in either viewer.
        const { prototype } = WebGL2RenderingContext;
        const drawn = new Promise<WebGL2RenderingContext>((resolve) => {
          for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
            const draw = Reflect.get(prototype, name) as (...values: number[]) => void;
            Reflect.set(prototype, name, function (this: WebGL2RenderingContext, ...v: number[]) {
              const count = v[name === "drawArrays" ? 2 : 1] ?? 0;
              if (count > 36) resolve(this); // more than a sky's box
              draw.apply(this, v);
            });
          }
        });
        document.body.append(viewer);
        await import(new URL(script, location.href).href);
        await loaded;
        // Ours has drawn by then, and through an extension's functions.
        const own = element === "firefly-viewer" && viewer.shadowRoot?.querySelector("canvas");
        const gl = (own ? own.getContext("webgl2") : null) ?? (await drawn);
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        return performance.now() - startedAt;
      },
      [element, script],
    );
  });
}

async function compareViewers(models: string[]): Promise<void> {
  const files = filesIn(path.join(ROOT, "build/viewer"));
  files.set("index.html", "<!doctype html><body>").set("peer.js", fs.readFileSync(PEER));
  const site = await new StaticSite(files).start();
  heading("File to first frame", "`<firefly-viewer>`", "model-viewer", "Ratio");
  for (const file of models) {
    files.set("model.glb", fs.readFileSync(file));
    const [ours, theirs]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await firstFrame(site.url, "firefly-viewer", "firefly-viewer.js"));
      theirs.push(await firstFrame(site.url, "model-viewer", "peer.js"));
    }
    const [our, their] = [median(ours), median(theirs)];
    row(`\`${path.basename(file)}\``, time(our), time(their), ratio(their, our));
  }
  site.stop();
  const size = ["firefly-viewer.js", "viewer.wasm"]
    .map((name) => gzipped(path.join(ROOT, "build/viewer", name)))
    .reduce((sum, part) => sum + part);
  row("The viewer, gzipped", kilobytes(size), kilobytes(gzipped(PEER)), ratio(gzipped(PEER), size));
}

export async function benchPublishing(): Promise<void> {
  const files = largeModels();
  compareSizes([model("dense.glb"), ...files]);
  const viewed = files.filter((file) => /(GlamVelvetSofa|Fox)\.glb$/.test(file));
  await compareViewers([...viewed, model("room.glb"), model("unique.glb"), model("dense.glb")]);
}
