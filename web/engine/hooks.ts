// React's view of the engine. A panel reads again only when a revision that it names has moved.
import { createContext, useContext, useMemo, useSyncExternalStore } from "react";
import type { Engine } from "./engine";
import type { Command, Revisions, Status } from "./types";

export const EngineContext = createContext<Engine | null>(null);

export function useEngine(): Engine {
  const engine = useContext(EngineContext);
  if (!engine) throw new Error("useEngine needs an EngineContext");
  return engine;
}

/** `select` must give a plain value or a part of the status, not a new object. */
export function useStatus<T>(select: (status: Status) => T): T {
  const engine = useEngine();
  return useSyncExternalStore(engine.subscribe, () => select(engine.status));
}

/** Asks again when one of the revisions has moved. An equal answer stays the same object. */
function follow(engine: Engine, command: Command, revisions: (keyof Revisions)[]): () => unknown {
  let last: { revision: string; text: string; answer: unknown } | undefined;
  return () => {
    const revision = revisions.map((key) => engine.status.revisions[key]).join();
    if (revision === last?.revision) return last.answer;
    const answer = engine.query(command);
    const text = JSON.stringify(answer);
    last = { revision, text, answer: text === last?.text ? last.answer : answer };
    return last.answer;
  };
}

/** The component is drawn again only if the answer has changed. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- JSON from C
export function useQuery<T>(command: Command, revisions: (keyof Revisions)[]): T {
  const engine = useEngine();
  const wanted = JSON.stringify([command, revisions]);
  const read = useMemo(
    () => follow(engine, ...(JSON.parse(wanted) as [Command, (keyof Revisions)[]])),
    [engine, wanted],
  );
  return useSyncExternalStore(engine.subscribe, read) as T;
}
