// How near the rasteriser comes to the tracer, and what a plain scene costs beside release 0.1.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Picture } from "../tests/support/picture";
import { FIREFLY, ROOT } from "../tests/support/server";
import { heading, median, model, ROUNDS, row, scratch, time, timeProgram, WORK } from "./measure";
import { withTab } from "./tab";
import { builtSite, StaticSite } from "../tests/support/static-site";

const RELEASE = "1cb47ce";

/** Built from the project's history, without its page. */
function releasedProgram(): string {
  const folder = path.join(WORK, `release-${RELEASE}`);
  const program = path.join(folder, "build/firefly");
  if (fs.existsSync(program)) return program;
  fs.mkdirSync(path.join(folder, "build"), { recursive: true });
  const input = execFileSync("git", ["archive", RELEASE], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync("tar", ["x"], { cwd: folder, input });
  fs.writeFileSync(path.join(folder, "build/web.pack"), "");
  execFileSync("cmake", ["--preset", "native"], { cwd: folder });
  execFileSync("cmake", ["--build", "--preset", "native", "--target", "firefly"], { cwd: folder });
  return program;
}

/** From an edit of the example until a coarse picture of it has been handed to the viewport. */
async function firstTracedPicture(): Promise<number[]> {
  const site = await new StaticSite(builtSite()).start();
  const times = await withTab(async ({ page }) => {
    await page.goto(site.url);
    return page.evaluate(async (rounds) => {
      const { firefly } = window;
      let onPicture = (): void => undefined;
      window.Worker = class extends Worker {
        constructor(...how: ConstructorParameters<typeof Worker>) {
          super(...how);
          this.addEventListener("message", ({ data }) => data?.stage === 0 && onPicture());
        }
      };
      const timeOf = async (command: Parameters<typeof firefly.run>[0]): Promise<number> => {
        await new Promise((resolve) => setTimeout(resolve, 2000));
        const started = performance.now();
        const shown = new Promise<void>((resolve) => (onPicture = resolve));
        await firefly.run(command);
        await shown;
        return performance.now() - started;
      };
      await timeOf({ op: "tool", view_mode: "traced" });
      const times = [];
      for (let i = 1; i <= rounds; i++) {
        times.push(await timeOf({ op: "move", target: "Table", by: [0.1, 0, 0] }));
        times.push(
          await timeOf({
            op: "set",
            target: "Ash",
            field: "material.roughness",
            value: 1 / (i + 2),
          }),
        );
      }
      return times;
    }, ROUNDS);
  });
  site.stop();
  return times;
}

export async function benchLighting(): Promise<void> {
  const [folder, released] = [scratch("lighting"), releasedProgram()];
  const [example, output] = [path.join(folder, "example.ffscene"), path.join(folder, "o.png")];
  execFileSync(released, ["run", path.join(ROOT, "examples/welcome.jsonl"), "--scene", example]);
  const scenes = {
    "The room": [model("room.glb"), "--environment", "none"],
    "The example": [example],
  };
  const render = (program: string, scene: string[], options: string) => ({
    ms: timeProgram([program, "render", ...scene, "-o", output, ...options.split(" ")]).ms,
    picture: new Picture(fs.readFileSync(output)),
  });

  heading("RMSE against the tracer", "Plain", "Baked", "Time with baking");
  for (const [name, scene] of Object.entries(scenes)) {
    const shoot = (how: string) => render(FIREFLY, scene, `--size 192x192 --tonemap none ${how}`);
    const traced = shoot("--engine trace --samples 512").picture;
    const [plain, baked] = [shoot("--engine raster"), shoot("--bake")];
    const errors = [plain, baked].map(({ picture }) =>
      picture.rootMeanSquareError(traced).toFixed(3),
    );
    row(name, ...errors, time(baked.ms));
  }

  heading("A scene of release 0.1", "Now", "Release 0.1", "Cost", "RMSE between them");
  for (const [name, scene] of Object.entries(scenes)) {
    for (const engine of ["raster", "trace"]) {
      const shoot = (program: string) =>
        render(program, scene, `--size 480x480 --samples 16 --engine ${engine}`);
      const runs = Array.from({ length: ROUNDS }, () => [shoot(FIREFLY), shoot(released)] as const);
      const [now, then] = [
        median(runs.map(([run]) => run.ms)),
        median(runs.map(([, run]) => run.ms)),
      ];
      const error = runs[0]?.[0].picture.rootMeanSquareError(runs[0][1].picture) ?? NaN;
      row(
        `${name}, ${engine}`,
        time(now),
        time(then),
        `${(now / then).toFixed(2)}x`,
        error.toFixed(4),
      );
    }
  }

  const times = await firstTracedPicture();
  heading("The Traced view of the example", "Median", "Worst");
  row("From an edit to its first picture", time(median(times)), time(Math.max(...times)));
}
