// Starts and ends what the tracer does for the viewport. Neither is downloaded until it is wanted.
import type { Engine } from "../../engine/engine";
import type { EditorStatus } from "../../viewport/status";
import { Store } from "../../widgets/store";

export interface Preview {
  /** Something may have changed. */
  check(): void;
  end(): void;
}

/** What each has to say in the viewport's corner. */
export const tracingNote = new Store<string | null>(null);
export const bakingNote = new Store<string | null>(null);

/** Each scene gets its own, since nothing of one serves the next. Gives the one that is running. */
function keep<T extends Preview>(
  engine: Engine,
  isWanted: (editor: EditorStatus) => boolean,
  load: () => Promise<new (engine: Engine) => T>,
): () => Promise<T | null> {
  let running: Promise<T | null> | null = null;
  engine.subscribe(() => {
    if (isWanted(engine.status.editor as EditorStatus) && !engine.status.opening) {
      running ??= load().then(
        (Kind) => new Kind(engine),
        (error: unknown) => (engine.report(error), null),
      );
      void running.then((preview) => preview?.check());
    } else {
      void running?.then((preview) => preview?.end());
      running = null;
    }
  });
  return async () => running;
}

/** Resolves once baked light is fresh, if the scene has any, or baking has been cancelled. */
export let untilBaked = (): Promise<void> => Promise.resolve();

export function keepPreviews(engine: Engine): void {
  keep(
    engine,
    ({ view_mode }) => view_mode === "traced",
    async () => (await import("./live")).LiveTrace,
  );
  const baking = keep(
    engine,
    ({ quality }) => quality === "baked",
    async () => (await import("./baking")).Baking,
  );
  untilBaked = async () => (await baking())?.now();
}
