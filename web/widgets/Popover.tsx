import { useEffect, useLayoutEffect, useRef, type ComponentProps } from "react";

/** An element to hang from, or a point such as a mouse event. */
export type Anchor = Element | { clientX: number; clientY: number };

interface PopoverProps extends Omit<ComponentProps<"div">, "ref"> {
  anchor: Anchor;
  /** To the right of the anchor instead of below it. */
  beside?: boolean;
  onClose: () => void;
}

const MARGIN = 4;

/** At `wanted` if `size` fits there, or else ending at `flipped`, and always on the screen. */
function fit(wanted: number, flipped: number, size: number, screen: number): string {
  const start = wanted + size <= screen - MARGIN ? wanted : flipped - size;
  return `${Math.max(MARGIN, Math.min(start, screen - MARGIN - size))}px`;
}

function place(popover: HTMLElement, anchor: Anchor, beside: boolean): void {
  const { left, right, top, bottom } =
    anchor instanceof Element
      ? anchor.getBoundingClientRect()
      : new DOMRect(anchor.clientX, anchor.clientY);
  const { style, offsetWidth, offsetHeight } = popover;
  style.left = fit(beside ? right : left, beside ? left : right, offsetWidth, innerWidth);
  style.top = fit(beside ? top - 5 : bottom + 2, beside ? bottom : top, offsetHeight, innerHeight);
}

/**
 * Floats above everything and takes the focus. Escape, a press outside or a second click on its
 * anchor closes it.
 */
export function Popover({ anchor, beside = false, onClose, onKeyDown, ...rest }: PopoverProps) {
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const popover = ref.current;
    const previous = document.activeElement;
    if (!popover) return;
    popover.showPopover();
    place(popover, anchor, beside);
    (popover.querySelector<HTMLElement>("[data-autofocus]") ?? popover).focus();
    return () => {
      if (popover.contains(document.activeElement) && previous instanceof HTMLElement) {
        // React would undo a focus() made while it commits.
        queueMicrotask(() => {
          if (document.activeElement === document.body) previous.focus();
        });
      }
    };
  }, [anchor, beside]);

  useEffect(() => {
    const opener = anchor instanceof Element && !beside ? anchor : null;
    const switches = opener?.closest("[role=menubar]") ?? opener;
    const onPress = ({ target, button }: PointerEvent) => {
      if (!(target instanceof Element) || target.closest(".popover")) return;
      if (button !== 0 || !switches?.contains(target)) onClose();
    };
    const onClick = (event: MouseEvent) => {
      if (!opener?.contains(event.target as Node)) return;
      event.stopPropagation(); // or it would open again
      onClose();
    };
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("pointerdown", onPress, options);
    addEventListener("click", onClick, options);
    return () => listening.abort();
  }, [anchor, beside, onClose]);

  return (
    <div
      ref={ref}
      popover="manual"
      role="dialog"
      tabIndex={-1}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key !== "Escape") return onKeyDown?.(event);
        event.preventDefault(); // or a dialog around it would close too
        onClose();
      }}
      {...rest}
      className={`popover ${rest.className ?? ""}`}
    />
  );
}
