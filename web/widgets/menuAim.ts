// On its way to an open submenu, the pointer may cross other items without choosing them.
import { useEffect, useRef, type MouseEvent } from "react";

interface Point {
  x: number;
  y: number;
}

/** Calls `choose` with the item under the pointer, unless the pointer is only passing. */
type Aim = (move: MouseEvent<HTMLElement>, choose: (item: HTMLElement) => void) => void;

/** A pointer that rests this long on another item means that one after all. */
const REST_MS = 400;

/** Whether `point` is in the triangle between `start` and the near side of `box`. */
function isOnTheWay(start: Point, point: Point, box: DOMRect): boolean {
  const side = box.left > start.x ? box.left : box.right;
  const progress = (point.x - start.x) / (side - start.x);
  const edge = (y: number) => start.y + (y - start.y) * progress;
  return progress > 0 && point.y >= edge(box.top) && point.y <= edge(box.bottom);
}

/** `opener` is the item whose submenu is open. */
export function useMenuAim(opener?: Element): Aim {
  const start = useRef<Point>({ x: 0, y: 0 });
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), [opener]);

  return ({ currentTarget: item, clientX: x, clientY: y }, choose) => {
    clearTimeout(timer.current);
    const submenu = opener?.parentElement?.querySelector("[role=menu]")?.getBoundingClientRect();
    if (submenu && item !== opener && isOnTheWay(start.current, { x, y }, submenu)) {
      timer.current = window.setTimeout(() => item.matches(":hover") && choose(item), REST_MS);
    } else {
      start.current = { x, y };
      choose(item);
    }
  };
}
