// An intent is a name for something that only the page can do, such as "file.open". An action
// raises it, and whichever folder knows how handles it.
import { useEffect, useEffectEvent } from "react";
import type { Engine } from "../engine/engine";

/** If it throws or rejects, the user sees the error. */
export type IntentHandler = (engine: Engine) => unknown;

const handlers = new Map<string, IntentHandler>();

/** Returns a function that removes the handler. */
export function handleIntent(name: string, handler: IntentHandler): () => void {
  handlers.set(name, handler);
  return () => handlers.delete(name);
}

/** Handles an intent for as long as the calling component is mounted. */
export function useIntent(name: string, handler: IntentHandler): void {
  const handle = useEffectEvent(handler);
  useEffect(() => handleIntent(name, (engine) => handle(engine)), [name]);
}

/** The handler starts at once, so it may still use the click or key that led to it. */
export function raiseIntent(engine: Engine, name: string): void {
  new Promise((resolve) => resolve(handlers.get(name)?.(engine))).catch(engine.report);
}
