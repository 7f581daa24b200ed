// Hands the canvas's pointer, wheel and touch events to src/editor/commands/input_commands.c.
import type { Engine } from "../engine/engine";
import type { Command } from "../engine/types";

interface Point {
  x: number;
  y: number;
}

/** Pixels for each unit of WheelEvent.deltaMode. A click of a wheel is 100 pixels or 3 lines. */
const WHEEL_UNITS = [1, 33, 400];

/** How long a wheel or a pinch must be still to count as over. The view is stored only then. */
const REST_MS = 200;

export function pointIn(canvas: Element, event: { clientX: number; clientY: number }): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

const keysOf = (event: MouseEvent | KeyboardEvent) => ({
  shift: event.shiftKey,
  mod: event.ctrlKey || event.metaKey,
  alt: event.altKey,
});

function spread(fingers: Map<number, Point>): Point & { distance: number } {
  const [a = { x: 0, y: 0 }, b = a] = fingers.values();
  const distance = Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, distance };
}

export function forwardInput(engine: Engine, canvas: HTMLCanvasElement): void {
  const fingers = new Map<number, Point>();
  let held: PointerEvent | null = null; // the latest event of the pointer that is down

  const send = (event: string, mouse: MouseEvent, more = {}) =>
    engine.act({
      op: "input.pointer",
      event,
      ...pointIn(canvas, mouse),
      ...keysOf(mouse),
      ...more,
    });
  const cancel = () => {
    if (held) send("cancel", held);
    held = null;
  };

  let restTimer = 0;
  const rest = () => engine.hasStopped || engine.act({ op: "input.rest" });
  const scroll = (command: Command) => {
    engine.act(command);
    clearTimeout(restTimer);
    restTimer = window.setTimeout(rest, REST_MS);
  };
  addEventListener("pagehide", rest);

  canvas.addEventListener("pointerdown", (event) => {
    const touch = event.pointerType === "touch";
    if (touch) fingers.set(event.pointerId, pointIn(canvas, event));
    canvas.focus({ preventScroll: true }); // first, so that a field being typed in commits
    if (fingers.size > 1) cancel();
    if (fingers.size > 1 || held || event.button > 2) return;
    canvas.setPointerCapture(event.pointerId);
    held = event;
    send("down", event, { button: event.button, touch });
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = spread(fingers);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, pointIn(canvas, event));
    if (fingers.size > 1) {
      const { x, y, distance } = spread(fingers);
      const [factor, seconds] = [distance / from.distance, event.timeStamp / 1000];
      scroll({ op: "input.pinch", x, y, dx: x - from.x, dy: y - from.y, factor, seconds });
    } else if (!held || held.pointerId === event.pointerId) {
      held &&= event;
      send("move", event, { touch: event.pointerType === "touch" });
    }
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const)
    canvas.addEventListener(type, (event) => {
      fingers.delete(event.pointerId);
      if (held?.pointerId !== event.pointerId) return;
      held = null;
      send(type === "pointerup" ? "up" : "cancel", event, { touch: event.pointerType === "touch" });
    });

  canvas.addEventListener("pointerleave", (event) => held ?? send("leave", event));
  canvas.addEventListener("dblclick", (event) => send("double", event));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => event.preventDefault()); // no middle-button scroll
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
      const [dx, dy, seconds] = [event.deltaX * unit, event.deltaY * unit, event.timeStamp / 1000];
      scroll({
        op: "input.wheel",
        ...pointIn(canvas, event),
        ...keysOf(event),
        dx,
        dy,
        seconds,
      });
    },
    { passive: false },
  );

  // During a drag, Escape cancels whatever else is held, Ctrl snaps at once, and other keys wait.
  const onKey = (event: KeyboardEvent) => {
    if (!held) return;
    event.preventDefault();
    if (event.key === "Escape") cancel();
    else if (event.type === "keydown") send("move", held, keysOf(event));
  };
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);
  addEventListener("blur", cancel);
}
