import { ChevronsDownUp, Plus } from "lucide-react";
import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type RefObject,
  type SyntheticEvent,
} from "react";
import { useEngine, useQuery, useStatus } from "../../engine/hooks";
import type { Command, Id } from "../../engine/types";
import { menuItems, objectMenu } from "../../shell/actions";
import { actionForKeyQuery, type Action } from "../../viewport/actions";
import { IconButton } from "../../widgets/Button";
import { showContextMenu, showMenu } from "../../widgets/Menu";
import { SearchField } from "../../widgets/TextField";
import { isTyping } from "../../widgets/typing";
import { useVirtual } from "../../widgets/virtual";
import { OBJECTS_TYPE, rowElement, useDropping, type Move } from "./dropping";
import { ObjectRow, type Row } from "./ObjectRow";
import { startRenaming, useRenaming } from "./renaming";
import "./objects.css";

const ROW_HEIGHT = 22;

/** The command that a key stands for while the tree has the focus. */
function commandForKey({ key, shiftKey }: KeyboardEvent, page: number): Command | null {
  if (key === "ArrowLeft" || key === "ArrowRight")
    return { op: "tree.cross", inwards: key === "ArrowRight" };
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -1e8, End: 1e8 };
  const rows = (steps as Record<string, number | undefined>)[key];
  return rows ? { op: "tree.step", rows, extend: shiftKey } : null;
}

const nudges: Record<string, string> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "out",
  ArrowRight: "in",
};

/** While a search is on show, the key for Select All takes its matches, except in the scene. */
function useSelectAllMatches(isSearching: boolean, list: RefObject<HTMLElement | null>) {
  const engine = useEngine();
  useEffect(() => {
    if (!isSearching) return;
    const onKeyDown = (event: globalThis.KeyboardEvent) => {
      const isElsewhere = isTyping(event) || (event.target as Element).closest("canvas, dialog");
      if (isElsewhere || !list.current?.offsetParent) return;
      const action = engine.query<Action | null>(actionForKeyQuery(event));
      if (action?.command?.op !== "select.all") return;
      event.preventDefault();
      engine.act({ op: "tree.select_matches" });
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [engine, isSearching, list]);
}

export function ObjectsPanel() {
  const engine = useEngine();
  const { ref, first, count, frame, reveal } = useVirtual(ROW_HEIGHT);
  const [search, setSearch] = useState("");
  const [, setFoldCount] = useState(0);
  const [moved, setMoved] = useState({ row: -1 });

  const activeRow = useQuery<number>({ op: "tree.reveal", search }, ["selection"]);
  const selection = useStatus((status) => status.revisions.selection);
  useStatus(({ revisions }) => revisions.tree + revisions.history);
  const tree = engine.query<{ total: number; active: Id | null; rows: Row[] }>({
    op: "tree.rows",
    first,
    count,
    search,
  });

  const revealActive = useCallback(
    () => setMoved({ row: engine.query({ op: "tree.reveal", search }) }),
    [engine, search],
  );
  useLayoutEffect(() => reveal(activeRow), [reveal, activeRow, selection, search]);
  useLayoutEffect(() => reveal(moved.row), [reveal, moved]);
  const { active } = tree;
  const renaming = useRenaming({ ref, first, count, active, search, setSearch, reveal });
  useSelectAllMatches(search !== "", ref);

  const refold = useCallback(
    (command: Command) => {
      engine.query(command);
      setFoldCount((folds) => folds + 1);
    },
    [engine],
  );
  const move = (command: Command) => {
    engine.act(command);
    revealActive();
  };
  const { hint, handlers } = useDropping(move);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const way = event.altKey && nudges[event.key];
    const command = commandForKey(event, count - 6);
    if (way) {
      const found = engine.query<Move | null>({ op: "tree.nudge", way });
      if (found) move(found.command);
    } else if (command) {
      engine.act(command);
      setFoldCount((folds) => folds + 1);
    } else if (event.key === "Enter" && tree.active) startRenaming();
    else return;
    event.preventDefault();
  };

  const onClick = (event: MouseEvent) => {
    const target = rowElement(event)?.dataset.id;
    if (!target) engine.act({ op: "select", target: [] });
    else if (event.ctrlKey || event.metaKey) engine.act({ op: "select", target, mode: "toggle" });
    else engine.act({ op: "tree.select", target, extend: event.shiftKey });
  };

  /** A drag or a right click is about the selection, so one on another row selects that. */
  const claim = (event: SyntheticEvent) => {
    const row = rowElement(event);
    if (row?.ariaSelected === "false") engine.act({ op: "tree.select", target: row.dataset.id });
    return row;
  };

  const onContextMenu = (event: MouseEvent) => {
    const isByKey = event.button !== 2 && tree.active !== null;
    if (claim(event) ?? isByKey) showContextMenu(event, "Object", objectMenu(engine));
    else showContextMenu(event, "Add", menuItems(engine, "Add"));
  };

  return (
    <>
      <div className="panel-bar">
        <SearchField
          label="Search objects"
          value={search}
          onChange={setSearch}
          onKeyDown={(event) => {
            if (event.key !== "ArrowDown" && event.key !== "Enter") return;
            event.preventDefault();
            engine.act({ op: "tree.step", rows: -1e8 });
            ref.current?.focus();
          }}
        />
        <IconButton
          icon={ChevronsDownUp}
          label="Collapse all"
          onClick={() => refold({ op: "tree.fold", open: false, deep: true })}
        />
        <IconButton
          icon={Plus}
          label="Add object"
          aria-haspopup="menu"
          onClick={(event) => showMenu("Add", event.currentTarget, menuItems(engine, "Add"))}
        />
      </div>
      <div
        ref={ref}
        className="scroll list tree"
        role="tree"
        aria-label="Objects"
        aria-multiselectable
        aria-activedescendant={tree.active ? `object-${tree.active}` : undefined}
        data-zone={hint?.id === null ? hint.zone : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onInput={renaming?.reveal}
        onClick={onClick}
        onDoubleClick={(event) => rowElement(event)?.ariaSelected === "true" && startRenaming()}
        onContextMenu={onContextMenu}
        onDragStart={(event) => claim(event) && event.dataTransfer.setData(OBJECTS_TYPE, "rows")}
        {...handlers}
      >
        <div style={frame(tree.total)}>
          {tree.rows.map(
            (row, offset) =>
              row.id !== renaming?.row.id && (
                <ObjectRow
                  key={(first + offset) % count} // so that a jump reuses the elements
                  {...row}
                  active={row.id === tree.active}
                  zone={row.id === hint?.id ? hint.zone : undefined}
                  refold={refold}
                />
              ),
          )}
          {renaming && (
            <ObjectRow
              {...renaming.row}
              active
              place={renaming.place}
              refold={refold}
              onRenamed={renaming.end}
            />
          )}
        </div>
        {tree.total === 0 && (
          <p className="empty">
            {search ? "No object has such a name." : "Add an object, or drop a model on the scene."}
          </p>
        )}
      </div>
    </>
  );
}
