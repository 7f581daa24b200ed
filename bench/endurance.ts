// An hour of edits, at ten a second, run without pauses. The scene stays the same size throughout,
// and the history is full after the first quarter, so memory should then stay level.
import { heading, row } from "./measure";
import { layoutOf, withEditor, type Tab } from "./tab";

declare global {
  interface Window {
    engineMemory: WebAssembly.Memory;
  }
}

const EDITS_IN_A_QUARTER = 9000;
const LAYOUT = layoutOf([["objects", "history"], ["workspace", "materials"], ["inspector"]]);

async function edit([first = 0, count = 0]: number[]): Promise<void> {
  for (let i = first; i < first + count; i += 10) {
    const commands = [
      { op: "add", shape: "cube", name: `Crate ${i}` },
      { op: "set", field: "transform.position", value: [i % 7, 0, 0] },
      { op: "material.assign", material: "Oak" },
      { op: "set", target: "Oak", field: "material.roughness", value: (i % 100) / 100 },
      { op: "prefab.place", prefab: "Chair", name: "Guest" },
      { op: "parent", target: "Guest", parent: `Crate ${i}` },
      { op: "duplicate", target: `Crate ${i}` },
      { op: "undo" },
      { op: "select", target: `Crate ${i}` },
      { op: "delete" },
    ];
    await Promise.all(commands.map((command) => window.firefly.run(command)));
    if (i % 300 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
}

function catchEngineMemory(): void {
  Object.assign(WebAssembly, {
    instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports) {
      const made = new WebAssembly.Instance(module, imports);
      for (const value of Object.values(made.exports))
        if (value instanceof WebAssembly.Memory) window.engineMemory = value;
      return Promise.resolve(made);
    },
  });
}

/** Once the journal has caught up: the size of the engine's heap, and what JavaScript holds. */
async function megabytesHeld({ page }: Tab): Promise<string[]> {
  await page.waitForFunction(
    () => !Object.keys(localStorage).some((key) => key.includes("outbox")),
    null,
    { timeout: 0, polling: 500 },
  );
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  const heapSize = await page.evaluate(() => window.engineMemory.buffer.byteLength);
  return [heapSize, usedSize].map((size) => `${(size / 2 ** 20).toFixed(1)} MB`);
}

async function endure(tab: Tab): Promise<void> {
  await tab.page.addInitScript(catchEngineMemory);
  await tab.page.reload();
  await tab.page.evaluate(async () => {
    await window.firefly.run({ op: "material.create", name: "Oak" });
    await window.firefly.run({ op: "add", shape: "cube", name: "Seat" });
    await window.firefly.run({ op: "prefab.create", target: "Seat", name: "Chair" });
  });
  heading("Edits", "The engine's heap", "JavaScript's heap");
  for (let done = 0; done < 4 * EDITS_IN_A_QUARTER; done += EDITS_IN_A_QUARTER) {
    await tab.page.evaluate(edit, [done, EDITS_IN_A_QUARTER]);
    row((done + EDITS_IN_A_QUARTER).toLocaleString("en"), ...(await megabytesHeld(tab)));
  }
}

export const benchEndurance = (): Promise<void> => withEditor(endure, LAYOUT);
