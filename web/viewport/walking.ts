// Turns the keys that are held into a step for each frame.
import { useEffect } from "react";
import type { Engine } from "../engine/engine";
import { useEngine } from "../engine/hooks";
import { isTyping } from "../widgets/typing";

/** In metres or degrees a second. By `code`, so that WASD keeps its shape on any keyboard. */
const PACES: Partial<Record<string, ["forward" | "right" | "turn", number]>> = {
  KeyW: ["forward", 1.6],
  KeyS: ["forward", -1.6],
  KeyA: ["right", -1.6],
  KeyD: ["right", 1.6],
  ArrowUp: ["forward", 1.6],
  ArrowDown: ["forward", -1.6],
  ArrowLeft: ["turn", -90],
  ArrowRight: ["turn", 90],
};

/** After a slow frame, the walker does not leap. */
const LONGEST_STEP_MS = 250;

function followKeys(engine: Engine, signal: AbortSignal): void {
  const held = new Set<string>();
  let [last, hurry] = [0, 1];

  const step = () => {
    const now = performance.now();
    const move = { forward: 0, right: 0, turn: 0 };
    for (const [way, pace] of [...held].flatMap((code) => (PACES[code] ? [PACES[code]] : [])))
      move[way] += (hurry * pace * Math.min(now - last, LONGEST_STEP_MS)) / 1000;
    if (held.size) engine.act({ op: "view.walk", ...move, seconds: now / 1000 });
    last = now;
  };
  const walk = () => {
    if (signal.aborted || !held.size) return;
    step();
    requestAnimationFrame(walk);
  };
  const stop = () => {
    held.clear();
    engine.act({ op: "input.rest" });
  };

  const press = (event: KeyboardEvent) => {
    const isForUs = !(event.ctrlKey || event.metaKey || event.altKey || isTyping(event));
    const isBlocked = (event.target as Element).closest("dialog, [role=menu]");
    if (!PACES[event.code] || !isForUs || isBlocked) return;
    event.preventDefault();
    event.stopPropagation();
    step();
    hurry = event.shiftKey ? 3 : 1;
    if (!held.size) requestAnimationFrame(walk);
    held.add(event.code);
  };
  const release = (event: KeyboardEvent) => {
    if (!held.has(event.code)) return;
    step();
    held.delete(event.code);
    if (!held.size) stop();
  };
  addEventListener("keydown", press, { signal, capture: true });
  addEventListener("keyup", release, { signal, capture: true });
  addEventListener("blur", stop, { signal });
}

export function useWalkingKeys(isWalking: boolean): void {
  const engine = useEngine();
  useEffect(() => {
    const listening = new AbortController();
    if (isWalking) followKeys(engine, listening.signal);
    return () => listening.abort();
  }, [engine, isWalking]);
}
