// Keys, from the engine's table of actions.
import { useEffect } from "react";
import type { Engine } from "../engine/engine";
import { actionForKeyQuery, type Action } from "../viewport/actions";
import { endTyping, fieldCanStep, isTyping, watchTyping } from "../widgets/typing";
import { perform } from "./actions";

const hasModifier = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;

function take(engine: Engine, event: KeyboardEvent, action: Action): void {
  event.preventDefault();
  if (action.enabled) perform(engine, action);
}

/**
 * Undo, Redo, the File menu and the palette work wherever the focus is, so they come before any
 * control. Left to the browser, Ctrl+Z would undo old typing and Ctrl+S would save the page.
 */
function onKeyFirst(engine: Engine, event: KeyboardEvent): void {
  if (event.key === "Tab") hasClicked = false;
  if (event.defaultPrevented) return;
  const action = hasModifier(event) && engine.query<Action | null>(actionForKeyQuery(event));
  if (!action) return;
  const { intent = "", command } = action;
  if (command?.op === "undo" || command?.op === "redo") {
    if (fieldCanStep(event, command.op)) return;
    endTyping();
    take(engine, event, action);
  } else if (intent.startsWith("file.") || intent === "palette") {
    const blocker = intent === "file.save" ? "dialog.question:modal" : "dialog:modal";
    const enabled = action.enabled && !document.querySelector(blocker);
    if (enabled && isTyping(event)) (event.target as HTMLElement).blur(); // which commits the text
    take(engine, event, { ...action, enabled });
  } else {
    return;
  }
  event.stopPropagation();
}

/** Space and letters work a control that the keys have led to. After a click, they are shortcuts. */
let hasClicked = false;
const pressesControl = ({ key, target }: KeyboardEvent) =>
  key === " " &&
  !hasClicked &&
  (target as Element).matches("button, input, select, [role]:not(canvas)");

/** The other actions get the keys that no control has used. */
function onKeyLast(engine: Engine, event: KeyboardEvent): void {
  const isInSelect =
    event.target instanceof HTMLSelectElement &&
    !hasModifier(event) &&
    !(hasClicked && event.key.length === 1);
  if (event.defaultPrevented || isInSelect || isTyping(event) || pressesControl(event)) return;
  // A dialog loses the focus when the button that had it goes, but still owns the keys.
  if (document.querySelector("dialog:modal")) return;
  const action = engine.query<Action | null>(actionForKeyQuery(event));
  if (action && !(action.intent === "copy" && getSelection()?.toString()))
    take(engine, event, action);
}

export function useShortcuts(engine: Engine): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    watchTyping(signal);
    // A drag listens on the window, which hears a key before the document does, and may keep it.
    document.addEventListener("keydown", (event) => onKeyFirst(engine, event), {
      signal,
      capture: true,
    });
    addEventListener("pointerdown", () => (hasClicked = true), { signal, capture: true });
    addEventListener("keydown", (event) => onKeyLast(engine, event), { signal });
    return () => listening.abort();
  }, [engine]);
}
