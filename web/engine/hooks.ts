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

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- JSON from C
export function useQuery<T>(command: Command, revisions: (keyof Revisions)[]): T {
  const engine = useEngine();
  const revision = useStatus((status) => revisions.map((key) => status.revisions[key]).join());
  const text = JSON.stringify(command);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the revision says when to ask again
  return useMemo(() => engine.query<T>(JSON.parse(text) as Command), [engine, text, revision]);
}
