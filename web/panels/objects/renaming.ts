// Typing a new name in a row. The row stays mounted meanwhile, however the list is scrolled.
import {
  useCallback,
  useEffectEvent,
  useLayoutEffect,
  useState,
  type CSSProperties,
  type RefObject,
} from "react";
import { useEngine } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { handleIntent } from "../../shell/intents";
import { showPanel } from "../../shell/layout";
import { Store, useStore } from "../../widgets/store";
import type { Row } from "./ObjectRow";

/** Set until the panel, which may have to open first, starts to rename the active object. */
const isAsked = new Store(false);

export const startRenaming = (): void => isAsked.set(true);

handleIntent("rename", () => {
  showPanel("objects");
  startRenaming();
});

interface List {
  ref: RefObject<HTMLElement | null>;
  /** The rows in view. */
  first: number;
  count: number;
  active: Id | null;
  search: string;
  setSearch: (search: string) => void;
  reveal: (index: number) => void;
}

/** Gives the row being renamed, with its place in the list's grid, or null. */
export function useRenaming({ ref, first, count, active, search, setSearch, reveal }: List) {
  const engine = useEngine();
  const asked = useStore(isAsked);
  const [id, setId] = useState<Id | null>(null);
  const findActive = () => engine.query<number>({ op: "tree.reveal", search });
  const index = id !== null && id === active ? findActive() : -1;

  const begin = useEffectEvent(() => {
    isAsked.set(false);
    if (findActive() < 0) setSearch("");
    setId(active);
  });
  const end = useCallback(() => {
    setId(null);
    if (document.activeElement === document.body) ref.current?.focus();
  }, [ref]);
  // Its row goes when another object is selected, or its new name does not match the search.
  const follow = useEffectEvent(() => (index < 0 ? end() : reveal(index)));
  useLayoutEffect(() => {
    if (asked) begin();
  }, [asked]);
  useLayoutEffect(() => {
    if (id !== null) follow();
  }, [id, index]);

  if (index < 0) return null;
  const { rows } = engine.query<{ rows: Row[] }>({
    op: "tree.rows",
    first: index,
    count: 1,
    search,
  });
  const place: CSSProperties =
    index >= first && index < first + count
      ? { gridRow: index - first + 1, gridColumn: 1 }
      : { position: "fixed", top: 0, opacity: 0, pointerEvents: "none" };
  return rows[0] ? { row: rows[0], place, end, reveal: () => reveal(index) } : null;
}
