import { ChevronRight, Eye, EyeOff, Lock, LockOpen, Plus } from "lucide-react";
import { memo, useState, type CSSProperties, type MouseEvent } from "react";
import { useEngine } from "../../engine/hooks";
import type { Command, Id } from "../../engine/types";
import { IconButton } from "../../widgets/Button";
import { TextField } from "../../widgets/TextField";
import { ObjectIcon, type IconName } from "./ObjectIcon";

/** Whether the object has a tag itself, or only through an ancestor. */
type Tag = "own" | "inherited" | null;

/** As `tree.rows` gives it. */
export interface Row {
  id: Id;
  name: string;
  icon: IconName;
  depth: number;
  /** Absent if it has no children. */
  open?: boolean;
  /** It is listed only because a descendant matches the search. */
  context: boolean;
  inherits: boolean;
  overridden: boolean;
  /** To an instance, of which it is no member. */
  added: boolean;
  selected: Tag;
  hidden: Tag;
  locked: Tag;
}

interface ObjectRowProps extends Row {
  active: boolean;
  /** Where a drag that is over it would land. */
  zone?: string;
  /** Runs a command that changes which rows there are. */
  refold: (command: Command) => void;
  /** Given while it is being renamed. */
  onRenamed?: () => void;
  /** Where it stands, if not in the flow of the rows. */
  place?: CSSProperties;
}

/** In a narrow panel the deeper levels close up, so that a skeleton's names can still be read. */
const indentOf = (depth: number) => `min(${14 * depth}px, 15% + ${4 * Math.min(depth, 14)}px)`;

/** The panel handles clicks and drags for all rows, and finds the row by `data-id`. */
export const ObjectRow = memo(function ObjectRow(row: ObjectRowProps) {
  const engine = useEngine();
  const { id, name, open } = row;
  // Two buttons in every row would double the work of a jump through the list.
  const [isHovered, setHovered] = useState(false);
  const hasButtons = isHovered || row.active || Boolean(row.locked ?? row.hidden);
  const alone = (run: (event: MouseEvent) => void) => ({
    tabIndex: -1,
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
    onClick: (event: MouseEvent) => {
      event.stopPropagation();
      run(event);
    },
  });
  const toggle = (op: string, tag: "hidden" | "locked") => ({
    ...alone(() => engine.act({ op, target: id, [tag]: row[tag] !== "own" })),
    className: `tag ${row[tag] ?? ""}`,
  });
  const marks = [
    row.active && "active",
    row.inherits && "inherits",
    row.selected === "inherited" && "carried",
    (row.context || row.hidden) && "dimmed",
  ];
  return (
    <div
      id={`object-${id}`}
      data-id={id}
      data-zone={row.zone}
      role="treeitem"
      className={["row", ...marks.filter(Boolean)].join(" ")}
      style={{ paddingLeft: indentOf(row.depth), ...row.place }}
      aria-label={name || "Unnamed"}
      aria-level={row.depth + 1}
      aria-expanded={open}
      aria-selected={row.selected === "own"}
      draggable={!row.onRenamed}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <span className="twisty">
        {open !== undefined && (
          <IconButton
            icon={ChevronRight}
            label={`${open ? "Collapse" : "Expand"} ${name}`}
            {...alone(({ altKey }) =>
              row.refold({ op: "tree.fold", target: id, open: !open, deep: altKey }),
            )}
          />
        )}
      </span>
      <ObjectIcon name={row.icon} />
      {row.onRenamed ? (
        <TextField
          label="New name"
          autoFocus
          value={name}
          onClick={(event) => event.stopPropagation()}
          onCommit={(value) =>
            engine.run({ op: "set", target: id, field: "name", value, spare: true })
          }
          onDone={row.onRenamed}
        />
      ) : (
        <>
          <span className="clipped">{name || "Unnamed"}</span>
          {row.added && <Plus className="mark" role="img" aria-label="Added to the instance" />}
          {row.overridden && <span className="mark dot" role="img" title="Has overrides" />}
          {hasButtons && (
            <>
              <span className="grow" />
              <IconButton
                icon={row.locked ? Lock : LockOpen}
                label={`${row.locked === "own" ? "Unlock" : "Lock"} ${name}`}
                {...toggle("lock", "locked")}
              />
              <IconButton
                icon={row.hidden ? EyeOff : Eye}
                label={`${row.hidden === "own" ? "Show" : "Hide"} ${name}`}
                {...toggle("hide", "hidden")}
              />
            </>
          )}
        </>
      )}
    </div>
  );
});
