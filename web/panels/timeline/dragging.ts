import type { PointerEvent as ReactPointerEvent } from "react";

interface Drag {
  /** `x` and `y` count from the press. */
  move: (x: number, y: number, event: PointerEvent) => void;
  /** After a move, or else `click`. */
  release?: () => void;
  click?: () => void;
  /** For Escape. */
  cancel?: () => void;
}

/** Follows a press until its release. The element may go meanwhile, as a moved key's does. */
export function followDrag(press: ReactPointerEvent, drag: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const move = (event: PointerEvent) => {
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    hasMoved ||= Math.hypot(x, y) >= 3;
    if (hasMoved) drag.move(x, y, event);
  };
  const release = () => {
    listening.abort();
    (hasMoved ? drag.release : drag.click)?.();
  };
  const cancel = (event: Event) => {
    event.stopPropagation();
    if (event instanceof KeyboardEvent && event.key !== "Escape") return;
    listening.abort();
    drag.cancel?.();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", cancel, options);
}
