// Whether text is being typed. Only then do Undo and Redo belong to the field, and not the editor.

/** Whether a key or a paste is meant for a text field. */
export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

/** The field that has been typed in since it took the focus or was committed. */
let typed: { field: HTMLInputElement; original: string; isUndone: boolean } | null = null;

/** What was typed has been committed or dropped. */
export function endTyping(): void {
  typed = null;
}

export const fieldCanStep = ({ target }: Event, op: "undo" | "redo"): boolean =>
  typed?.field === target && (op === "redo" || !typed.isUndone);

export function watchTyping(signal: AbortSignal): void {
  const onBeforeInput = (event: InputEvent) => {
    const field = event.target as HTMLInputElement;
    if (typed?.field === field || !isTyping(event)) return;
    // The browser has one history for all fields, and would go back to those that were left.
    if (event.inputType.startsWith("history")) event.preventDefault();
    else typed = { field, original: field.value, isUndone: false };
  };
  const onInput = (event: Event) => {
    if (typed && event instanceof InputEvent)
      typed.isUndone = event.inputType === "historyUndo" && typed.field.value === typed.original;
  };
  const options = { signal, capture: true };
  addEventListener("beforeinput", onBeforeInput, options);
  addEventListener("input", onInput, options);
  addEventListener("focusout", endTyping, options);
}
