// Mouse, touch and keys, as calls that steer the view.
import { stateOf, VIEW_AT_START, type ViewerModule } from "./module";

/** Runs `steer` if there is a model, and has it drawn. */
export type Steer = (steer: (module: ViewerModule) => void) => void;

const TAP_PIXELS = 6;
const KEY_PIXELS = 40;

/** Right, turning right, and forward. By `code`, so that WASD keeps its shape on any keyboard. */
const PACES: Partial<Record<string, [number, number, number]>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  ArrowLeft: [0, -1, 0],
  ArrowRight: [0, 1, 0],
};
const ZOOMS: Partial<Record<string, number>> = {
  "+": 1.25,
  "=": 1.25,
  "-": 0.8,
  PageUp: 1.25,
  PageDown: 0.8,
};

function followPointers(surface: HTMLElement, steer: Steer): void {
  const held = new Map<number, PointerEvent>();
  let travelled = 0;
  const gap = (a: PointerEvent, b: PointerEvent) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1;

  surface.onpointerdown = (event) => {
    if (event.target !== surface && !(event.target instanceof HTMLCanvasElement)) return;
    surface.setPointerCapture(event.pointerId);
    travelled = held.size ? Infinity : 0;
    held.set(event.pointerId, event);
  };
  surface.onpointermove = (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...held.values()].find((each) => each !== last);
    held.set(event.pointerId, event);
    travelled += Math.hypot(x, y);
    steer((module) => {
      if (other) {
        module._view_pan(x / 2, y / 2);
        module._view_zoom(gap(event, other) / gap(last, other));
      } else if (event.buttons > 1 || event.shiftKey) module._view_pan(x, y);
      else module._view_turn(x, y);
    });
  };
  surface.onpointerup = ({ pointerId, clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    if (held.delete(pointerId) && travelled < TAP_PIXELS)
      steer((module) => module._view_tap(clientX - left, clientY - top));
  };
  surface.onpointercancel = ({ pointerId }) => void held.delete(pointerId);
  surface.oncontextmenu = (event) =>
    event.target !== surface && !(event.target instanceof HTMLCanvasElement);
}

/** In a page that scrolls, the wheel is the page's until the view has been clicked. A pinch on a
 * trackpad comes as the wheel with Ctrl. */
function followWheel(surface: HTMLElement, steer: Steer): void {
  const onWheel = (event: WheelEvent) => {
    const page = document.scrollingElement ?? document.documentElement;
    const isOurs =
      event.ctrlKey || surface.matches(":focus-within") || page.scrollHeight <= page.clientHeight;
    if (!isOurs) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 5 : 1);
    steer((module) => module._view_zoom(Math.exp(-Math.max(-300, Math.min(pixels, 300)) / 600)));
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}

function followKeys(surface: HTMLElement, steer: Steer): void {
  const held = new Set<string>();
  const pace = (module: ViewerModule) => {
    const sum = (axis: number) =>
      [...held].reduce((total, code) => total + (PACES[code]?.[axis] ?? 0), 0);
    module._view_pace(Math.sign(sum(0)), Math.sign(sum(1)), Math.sign(sum(2)));
  };
  surface.onkeydown = (event) => {
    const [way, zoom] = [PACES[event.code], ZOOMS[event.key]];
    const isOurs = way !== undefined || zoom !== undefined || event.key === "Home";
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    steer((module) => {
      if (!way) {
        if (zoom) module._view_zoom(zoom);
        else module._view_choose(VIEW_AT_START);
      } else if (stateOf(module).isWalking) {
        held.add(event.code);
        pace(module);
      } else {
        const [x, y] = [-KEY_PIXELS * (way[0] + way[1]), KEY_PIXELS * way[2]];
        if (event.shiftKey) module._view_pan(x, y);
        else module._view_turn(x, y);
      }
    });
  };
  surface.onkeyup = ({ code }) => {
    if (held.delete(code)) steer(pace);
  };
  surface.addEventListener("focusout", () => {
    if (!held.size) return;
    held.clear();
    steer(pace);
  });
}

export function followInput(surface: HTMLElement, steer: Steer): void {
  followPointers(surface, steer);
  followWheel(surface, steer);
  followKeys(surface, steer);
}
