// A row of keys for each track, under a row that sums up its object's.
import { useEffect, useRef, useState, type PointerEvent } from "react";
import { useEngine } from "../../engine/hooks";
import { useStore } from "../../widgets/store";
import { followDrag } from "./dragging";
import { pressKeys, select, selectedIds } from "./keys";
import { leftOf, type Group, type Key, type Sheet, type Span } from "./types";

interface ViewProps {
  sheet: Sheet;
  span: Span;
}

/** Each mark stands for the keys at one time. */
function Lane({ sheet, span, keys, label }: ViewProps & { keys: Key[]; label: string }) {
  const engine = useEngine();
  const selected = useStore(selectedIds);
  const marks = new Map<number, Key[]>();
  for (const key of keys.filter(({ time }) => time >= span.from && time <= span.to))
    marks.set(key.time, [...(marks.get(key.time) ?? []), key]);

  const press = (event: PointerEvent, pressed: Key[]) => {
    event.stopPropagation();
    const width = event.currentTarget.parentElement?.clientWidth ?? 1;
    pressKeys(engine, sheet, pressed, event, (span.to - span.from) / width);
  };
  return (
    <div className="lane">
      {[...marks].map(([time, here]) => (
        <span
          key={time}
          role="option"
          className={`key ${here[0]?.easing ?? ""}`}
          aria-label={`${label} at ${Number(time.toFixed(3))} s`}
          aria-selected={here.every(({ id }) => selected.has(id))}
          data-ids={here.map(({ id }) => id).join()}
          data-clip={typeof here[0]?.value !== "string" ? undefined : here[0].value || "None"}
          title={`${Number(time.toFixed(3))} s${here.length === 1 ? `: ${String(here[0]?.value)}` : ""}`}
          style={{ left: leftOf(time, span) }}
          onPointerDown={(event) => press(event, here)}
        />
      ))}
    </div>
  );
}

export function GroupName({ group }: { group: Group }) {
  const engine = useEngine();
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const [name, list] = [ref.current, ref.current?.closest(".scroll")];
    if (!group.selected || !name || !list) return;
    const below = name.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (below < 0 || below > list.clientHeight - 2 * name.offsetHeight) list.scrollTop += below;
  }, [group.selected]);
  return (
    <button
      ref={ref}
      className={`name clipped ${group.selected ? "selected" : ""}`}
      title={group.name}
      onClick={() => group.is_object && engine.act({ op: "select", target: group.target })}
    >
      {group.name}
    </button>
  );
}

function GroupRows({ group, ...view }: ViewProps & { group: Group }) {
  return (
    <>
      <div className="track group">
        <GroupName group={group} />
        <Lane {...view} keys={group.tracks.flatMap(({ keys }) => keys)} label={group.name} />
      </div>
      {group.tracks.map(({ field, label, keys }) => (
        <div key={field} className="track">
          <button
            className="name clipped"
            title="Select its keys"
            onClick={() => select(keys.map(({ id }) => id))}
          >
            {label}
          </button>
          <Lane {...view} keys={keys} label={`${group.name} ${label}`} />
        </div>
      ))}
    </>
  );
}

function idsWithin(holder: Element, box: DOMRect): string[] {
  return [...holder.querySelectorAll<HTMLElement>(".key")].flatMap((mark) => {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const isInside =
      right >= box.left && left <= box.right && bottom >= box.top && top <= box.bottom;
    return isInside ? (mark.dataset.ids?.split(",") ?? []) : [];
  });
}

export function DopeSheet(view: ViewProps) {
  const [box, setBox] = useState<{
    left: number;
    top: number;
    width: number;
    height: number;
  } | null>(null);

  const selectInBox = (press: PointerEvent<HTMLElement>) => {
    if (press.button !== 0 || (press.target as Element).closest(".name")) return;
    const holder = press.currentTarget;
    const kept = press.shiftKey ? [...selectedIds.get()] : [];
    const end = () => setBox(null);
    select(kept);
    followDrag(press, {
      move(x, y) {
        const area = new DOMRect(press.clientX, press.clientY, x, y);
        const { left, top } = holder.getBoundingClientRect();
        setBox({
          left: area.left - left,
          top: area.top - top,
          width: Math.abs(x),
          height: Math.abs(y),
        });
        select([...kept, ...idsWithin(holder, area)]);
      },
      release: end,
      cancel: end,
    });
  };

  const { groups, left_out } = view.sheet;
  return (
    <div
      className="dope-sheet"
      role="listbox"
      aria-label="Keys"
      aria-multiselectable
      onPointerDown={selectInBox}
    >
      {groups.map((group) => (
        <GroupRows key={group.target} group={group} {...view} />
      ))}
      {left_out > 0 && (
        <p className="empty">{left_out} more have keys. Select one to see its own.</p>
      )}
      {box && <div className="box" style={box} />}
    </div>
  );
}
