// window.firefly: the editor's commands, for the console and for tests.
import { namedFiles } from "../files/transfer";
import type { Engine } from "./engine";
import type { Command } from "./types";

export interface FrameStats {
  cpu_ms: number;
  draw_calls: number;
  triangles: number;
}

export interface Firefly {
  ready: Promise<void>;
  run(command: Command): Promise<unknown>;
  importFiles(files: Iterable<File> | ArrayLike<File>): Promise<string[]>;
  frame(): Promise<FrameStats>;
}

declare global {
  interface Window {
    firefly: Firefly;
  }
}

const nextChange = (engine: Engine): Promise<void> =>
  new Promise((resolve) => {
    const stop = engine.subscribe(() => {
      stop();
      resolve();
    });
  });

/** `usable` resolves once the page has its viewport. */
export function exposeFirefly(usable: Promise<Engine>, drawFrame: () => Promise<FrameStats>): void {
  const restored = usable.then(async (engine) => engine.ready.then(() => engine));
  window.firefly = {
    ready: restored.then(() => undefined),
    run: async (command) => {
      if (command.op === "work.cancel") return (await usable).run(command);

      // The engine answers a query at once, for the panels. A script should see a whole scene.
      const engine = await restored;
      while (engine.status.opening || engine.status.awaits_meshes) await nextChange(engine);
      return engine.run(command);
    },
    importFiles: async (files) => {
      const dropped = namedFiles(files);
      const engine = await restored;
      return engine.importFiles(dropped).catch((error: unknown) => {
        engine.report(error);
        throw error;
      });
    },
    frame: async () => restored.then(drawFrame),
  };
  window.firefly.ready.catch(() => undefined); // the page says why, if nobody else asks
}
