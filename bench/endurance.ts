// An hour of edits, at ten a second, run without pauses. The scene stays the same size throughout,
// and the history is full after the first quarter, so memory should then stay level.
import { heading, row } from "./measure";
import { layoutOf, withEditor, type Tab } from "./tab";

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
    for (const command of commands) await window.firefly.run(command);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** What the engine's heap has grown to, and what JavaScript holds after a collection. */
async function megabytesHeld({ page }: Tab): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { result } = await session.send("Runtime.evaluate", {
    expression: "WebAssembly.Memory.prototype",
  });
  const { objects } = await session.send("Runtime.queryObjects", {
    prototypeObjectId: result.objectId ?? "",
  });
  const wasm = await session.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: "function () { return this[0].buffer.byteLength; }",
  });
  await session.detach();
  return [Number(wasm.result.value), usedSize].map((size) => `${(size / 2 ** 20).toFixed(1)} MB`);
}

async function endure(tab: Tab): Promise<void> {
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
