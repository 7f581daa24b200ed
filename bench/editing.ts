// What edits cost the main thread among 100,000 objects, with every panel in sight and every row of
// the Objects panel unfolded.
import type { Command } from "../web/engine/types";
import { blockTime } from "./browser";
import { heading, median, model, row, ROUNDS, time } from "./measure";
import { layoutOf, settle, withEditor, type Tab } from "./tab";

const COLUMNS = [
  ["objects", "history"],
  ["scene", "workspace", "render"],
  ["inspector", "materials"],
];

/** The command, the panels' answer to it, the page's layout, and the frame that shows it. */
function mainThreadTime({ page }: Tab, command: Command): Promise<number> {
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

async function measureEdits(tab: Tab): Promise<void> {
  await tab.offer(model("crowd.glb"));
  await tab.page.evaluate(async () => {
    await window.firefly.importFiles([window.offered]);
    await window.firefly.run({ op: "tree.fold", open: true, deep: true });
    await window.firefly.run({ op: "select", target: "Item 0" });
  });
  await settle(tab);
  const shown = await tab.page.locator("section.panel:visible").count();
  if (shown !== COLUMNS.flat().length) throw new Error(`only ${shown} panels are in sight`);

  const edits: Record<string, (round: number) => Command> = {
    Select: (round) => ({ op: "select", target: `Item ${(round + 1) * 7919}` }),
    Move: (round) => ({ op: "set", field: "transform.position", value: [0, round + 3, 0] }),
    "Add a cube": () => ({ op: "add", shape: "cube" }),
    Undo: () => ({ op: "undo" }),
  };
  const times = new Map(Object.keys(edits).map((name) => [name, [] as number[]]));
  for (let round = 0; round <= Math.min(2 * ROUNDS, 10); round++)
    for (const [name, edit] of Object.entries(edits))
      times.get(name)?.push(await mainThreadTime(tab, edit(round)));

  heading("Among 100,000 objects", "Main thread, median", "Slowest");
  for (const [name, all] of times) row(name, time(median(all)), time(Math.max(...all)));

  heading("Among 100,000 objects", "Longest task");
  const whole: [string, Command][] = [
    ["Save", { op: "save" }],
    ["Select the whole model", { op: "select", target: "crowd" }],
    ["Move it", { op: "set", field: "transform.position", value: [0, 1, 0] }],
    ["Unpack it, and journal every object", { op: "prefab.unpack", target: "crowd" }],
    ["Save every object", { op: "save" }],
  ];
  for (const [name, command] of whole) row(name, blockTime(await longestTaskOf(tab, command)));
}

export const benchEditing = (): Promise<void> => withEditor(measureEdits, layoutOf(COLUMNS));
