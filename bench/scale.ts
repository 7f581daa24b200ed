// The same work at the usual size and at ten times that.
import { model } from "./measure";
import { walkThrough } from "./walk-through";

export function benchScale(): Promise<void> {
  const files = new Map<string, string>();
  for (const name of process.env.MODELS?.split(" ") ?? ["crowd.glb", "dense.glb", "dense.obj"])
    for (const scale of [1, 10]) files.set(`\`${name}\` x${scale}`, model(name, scale));
  return walkThrough(files);
}
