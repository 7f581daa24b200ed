import { useCallback, useLayoutEffect, useRef, useState, type CSSProperties } from "react";

/** Browsers lay out nothing taller than about 17 million pixels. */
const MOST_PIXELS = 8_000_000;

/**
 * A scrolling list or grid that holds only the items in view:
 *
 *     const { ref, first, count, frame } = useVirtual(22);
 *     <div ref={ref} className="scroll">
 *       <div style={frame(total)}>{items from `first`, at most `count`}</div>
 *     </div>
 *
 * With `itemWidth`, the items flow into as many `columns` as fit.
 */
export function useVirtual(rowHeight: number, itemWidth = Infinity) {
  const ref = useRef<HTMLDivElement>(null);
  const rowCount = useRef(0);
  /** As last measured, because asking the element makes the browser lay out the page. */
  const box = useRef({ scrollTop: 0, height: 0, width: 0 });
  const isScrollDue = useRef(false);
  const [view, setView] = useState({ row: 0, top: 0, rows: 0, columns: 1 });

  /** How many pixels of the list pass for one of scrolling: 1, but for very long lists. */
  const gearing = useCallback(() => {
    const { height } = box.current;
    return Math.max(1, (rowCount.current * rowHeight - height) / (MOST_PIXELS - height));
  }, [rowHeight]);

  const follow = useCallback(() => {
    const { scrollTop, height, width } = box.current;
    const position = scrollTop * gearing();
    const row = Math.max(0, Math.floor(position / rowHeight) - 2);
    const next = {
      row,
      top: Math.max(0, Math.round(row * rowHeight + scrollTop - position)),
      rows: Math.ceil(height / rowHeight) + 5,
      columns: Math.max(1, Math.floor(width / itemWidth)),
    };
    setView((old) =>
      !isScrollDue.current && JSON.stringify(old) === JSON.stringify(next) ? old : next,
    );
  }, [gearing, rowHeight, itemWidth]);

  const measure = useCallback(() => {
    if (!ref.current) return;
    const { scrollTop, clientHeight, clientWidth } = ref.current;
    box.current = { scrollTop, height: clientHeight, width: clientWidth };
    follow();
  }, [follow]);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [measure]);

  /** Scrolls just enough to show an item. The new items are drawn first, so one layout does. */
  const reveal = useCallback(
    (index: number) => {
      if (index < 0) return;
      const { scrollTop, height } = box.current;
      const top = Math.floor(index / view.columns) * rowHeight;
      const least = (top + rowHeight - height) / gearing();
      box.current.scrollTop = Math.min(Math.max(scrollTop, least), top / gearing());
      if (box.current.scrollTop === scrollTop) return;
      isScrollDue.current = true;
      follow();
    },
    [follow, gearing, rowHeight, view.columns],
  );

  useLayoutEffect(() => {
    if (!ref.current || !isScrollDue.current) return;
    isScrollDue.current = false;
    ref.current.scrollTop = box.current.scrollTop;
    measure();
  }, [measure, view]);

  const frame = (total: number): CSSProperties => {
    rowCount.current = Math.ceil(total / view.columns);
    const height = Math.min(rowCount.current * rowHeight, MOST_PIXELS);
    return {
      display: "grid",
      gridTemplateColumns: `repeat(${view.columns}, minmax(0, 1fr))`,
      gridAutoRows: rowHeight,
      overflow: "clip",
      height,
      paddingTop: Math.min(view.top, height),
    };
  };

  const { row, rows, columns } = view;
  return { ref, first: row * columns, count: rows * columns, columns, frame, reveal };
}
