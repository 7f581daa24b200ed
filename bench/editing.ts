// What edits cost the main thread among 100,000 objects, with every panel in sight and every row of
// the Objects panel unfolded. The same among 1,000 shows how much of that the scene's size causes.
import type { Command } from "../web/engine/types";
import { blockTime } from "./browser";
import { heading, median, model, row, time } from "./measure";
import { layoutOf, settle, withEditor, type Tab } from "./tab";

const COLUMNS = [
  ["objects", "history"],
  ["scene", "workspace", "render"],
  ["inspector", "materials"],
];

const EDIT_ROUNDS = 11;

const EDITS: Record<string, (round: number, objectCount: number) => Command> = {
  Select: (round, count) => ({ op: "select", target: `Item ${((round + 1) * 7919) % count}` }),
  Move: (round) => ({ op: "set", field: "transform.position", value: [0, round + 3, 0] }),
  "Add a cube": () => ({ op: "add", shape: "cube" }),
  Undo: () => ({ op: "undo" }),
};

const EDITS_OF_ALL: Record<string, Command> = {
  Save: { op: "save" },
  "Select the whole model": { op: "select", target: "crowd" },
  "Move it": { op: "set", field: "transform.position", value: [0, 1, 0] },
  "Unpack it, and journal every object": { op: "prefab.unpack", target: "crowd" },
  "Save every object": { op: "save" },
};

/** The command, the panels' answer to it, the page's layout, and the frame that shows it. */
export function mainThreadTime({ page }: Tab, command: Command): Promise<number> {
  return page.evaluate(async (command) => {
    const startedAt = performance.now();
    await window.firefly.run(command);
    document.body.getBoundingClientRect();
    const command_ms = performance.now() - startedAt;
    return command_ms + (await window.firefly.frame()).cpu_ms;
  }, command);
}

function longestTaskOf({ page }: Tab, command: Command): Promise<number> {
  return page.evaluate(async (command) => {
    await window.longestTask();
    await window.firefly.run(command);
    const ranAt = performance.now();
    const { cpu_ms } = await window.firefly.frame();
    return window.longestTask({ from: ranAt + cpu_ms, to: performance.now() });
  }, command);
}

/** Gives the median and the worst for each of EDITS. */
async function measureEdits(tab: Tab, scale: number): Promise<string[]> {
  await tab.offer(model("crowd.glb", scale));
  await tab.page.evaluate(async () => {
    await window.firefly.importFiles([window.offered]);
    await window.firefly.run({ op: "tree.fold", open: true, deep: true });
    await window.firefly.run({ op: "select", target: "Item 0" });
  });
  await settle(tab);
  const shown = await tab.page.locator("section.panel:visible").count();
  if (shown !== COLUMNS.flat().length) throw new Error(`only ${shown} panels are in sight`);

  const times = Object.values(EDITS).map((): number[] => []);
  for (let round = 0; round < EDIT_ROUNDS; round++)
    for (const [i, edit] of Object.values(EDITS).entries())
      times[i]?.push(await mainThreadTime(tab, edit(round, 100_000 * scale)));
  return times.map((all) => `${time(median(all))}, ${time(Math.max(...all))}`);
}

export async function benchEditing(): Promise<void> {
  const layout = layoutOf(COLUMNS);
  heading("Main thread", ...Object.keys(EDITS));
  row("Among 1,000 objects", ...(await withEditor((tab) => measureEdits(tab, 0.01), layout)));
  await withEditor(async (tab) => {
    row("Among 100,000", ...(await measureEdits(tab, 1)));
    heading("Among 100,000 objects", "Longest task");
    for (const [name, command] of Object.entries(EDITS_OF_ALL))
      row(name, blockTime(await longestTaskOf(tab, command)));
  }, layout);
}
