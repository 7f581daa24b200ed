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

/** Floats above everything, takes the focus, and closes on Escape or a press outside. */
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
    const bar = anchor instanceof Element ? anchor.closest("[role=menubar]") : null;
    const closeIfOutside = ({ target }: Event) => {
      if (target instanceof Element && !target.closest(".popover") && !bar?.contains(target))
        onClose();
    };
    addEventListener("pointerdown", closeIfOutside, true);
    return () => removeEventListener("pointerdown", closeIfOutside, true);
  }, [anchor, onClose]);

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
