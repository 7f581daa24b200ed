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

/** `usable` resolves once the page has its viewport. */
export function exposeFirefly(usable: Promise<Engine>, drawFrame: () => Promise<FrameStats>): void {
  const restored = usable.then(async (engine) => engine.ready.then(() => engine));
  window.firefly = {
    ready: restored.then(() => undefined),
    run: async (command) => (await restored).run(command),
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
}
