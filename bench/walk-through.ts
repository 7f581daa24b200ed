// A working day in brief, on one model: open, unpack, select all, move, undo, save, reopen, export.
// Unpacking makes every object the scene's own, so that each is edited, journalled and saved.
import path from "node:path";
import { FIREFLY } from "../tests/support/server";
import { cost, heading, memory, row, scratch, script, time, timeProgram } from "./measure";
import { layoutOf, withEditor, type Tab } from "./tab";

const EDITS = [
  { op: "prefab.unpack" },
  { op: "select.all" },
  { op: "move", by: [0, 1, 0] },
  { op: "undo" },
];

/** Each step is a run of the program, so it includes opening the scene. */
function natively(file: string): string[] {
  const folder = scratch("walk-through");
  const scene = path.join(folder, "Scene.ffscene");
  const totals = (of: string) => timeProgram([FIREFLY, "info", of, "--json"]);
  const opened = totals(file);
  const edits = script([{ op: "import", file }, ...EDITS]);
  const edited = timeProgram([FIREFLY, "run", "-", "--scene", scene], edits);
  const reopened = totals(scene);
  const exported = timeProgram([FIREFLY, "convert", scene, path.join(folder, "out.glb")]);

  const counts = [opened, reopened, totals(path.join(folder, "out.glb"))].map(
    ({ output }) => (JSON.parse(output) as { triangles: number }).triangles,
  );
  if (new Set(counts).size !== 1) throw new Error(`${file}: ${counts.join(", ")} triangles`);
  scratch("walk-through");
  return [opened, edited, reopened, exported].map(cost);
}

async function inPage(tab: Tab, file: string): Promise<string[]> {
  await tab.offer(file);
  const downloaded = tab.page.waitForEvent("download", { timeout: 0 });
  const times = await tab.page.evaluate(async (edits) => {
    const { firefly } = window;
    const steps = [
      () => firefly.importFiles([window.offered]),
      () => firefly.frame(),
      ...edits.map((edit) => () => firefly.run(edit)),
      () => firefly.run({ op: "save" }),
      () => firefly.run({ op: "open", file: "Bench.ffscene" }),
      () => firefly.run({ op: "export", file: "out.glb" }),
    ];
    const times = [];
    for (const step of steps) {
      const startedAt = performance.now();
      await step();
      times.push(performance.now() - startedAt);
    }
    return times;
  }, EDITS);
  await downloaded;
  return [...times.map(time), memory(await tab.peakMegabytes())];
}

/** The Scene panel is closed, or software GL would redraw after each step, on every core. */
const LAYOUT = layoutOf([["objects", "history"], ["workspace", "materials"], ["inspector"]]);

export async function walkThrough(files: Map<string, string>): Promise<void> {
  heading("`firefly`", "Open", "Import, edit and save", "Reopen", "Reopen and export");
  for (const [name, file] of files) row(name, ...natively(file));
  if (process.env.NATIVE_ONLY) return;

  const steps = "Import, Draw, Unpack, Select all, Move, Undo, Save, Reopen, Export, Memory";
  heading("In the page", ...steps.split(", "));
  for (const [name, file] of files)
    row(name, ...(await withEditor((tab) => inPage(tab, file), LAYOUT)));
}
