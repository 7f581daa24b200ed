// One track's numbers over time. A key is dragged sideways for its time, or up and down for a value.
import { useState, type PointerEvent } from "react";
import { useEngine, useQuery } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { useStore } from "../../widgets/store";
import { GroupName } from "./DopeSheet";
import { followDrag } from "./dragging";
import { pressKeys, select, selectedIds } from "./keys";
import { leftOf, type Key, type Sheet, type Span, type Track } from "./types";

const numbersOf = ({ value }: Key): number[] =>
  [value].flat().filter((part) => typeof part === "number");

/** With a margin, and some height even for a level line. */
function rangeOf(values: number[]): Span {
  const [from, to] = [Math.min(...values), Math.max(...values)];
  const margin = (to - from) * 0.12 || 1;
  return { from: from - margin, to: to + margin };
}

function Graph({
  sheet,
  span,
  target,
  track,
}: {
  sheet: Sheet;
  span: Span;
  target: Id;
  track: Track;
}) {
  const engine = useEngine();
  const selected = useStore(selectedIds);
  const { field, keys } = track;
  const lines =
    useQuery<number[][] | null>({ op: "timeline.curve", target, field, ...span }, [
      "keys",
      "any",
    ]) ?? [];
  const [heldRange, holdRange] = useState<Span | null>(null);
  const range = heldRange ?? rangeOf([...lines.flat(), ...keys.flatMap(numbersOf)]);
  const heightOf = (value: number) => (100 * (range.to - value)) / (range.to - range.from);

  const press = (event: PointerEvent, key: Key, part: number) => {
    event.stopPropagation();
    const { width = 1, height = 1 } =
      event.currentTarget.parentElement?.getBoundingClientRect() ?? {};
    const numbers = numbersOf(key);
    const end = (op: string) => () => {
      engine.act({ op });
      holdRange(null);
    };
    let isUpright: boolean | undefined;
    const isSideways = (x: number, y: number) => !(isUpright ??= Math.abs(y) > Math.abs(x));
    pressKeys(engine, sheet, [key], event, (span.to - span.from) / width, isSideways);
    if (event.button !== 0 || event.shiftKey) return;
    followDrag(event, {
      move(x, y) {
        if (isSideways(x, y)) return;
        holdRange(range);
        const moved = numbers.map((number, i) =>
          i === part
            ? Number((number - (y / height) * (range.to - range.from)).toPrecision(4))
            : number,
        );
        const value = moved.length === 1 ? moved[0] : moved;
        engine
          .run({ op: "key", target, field, time: key.time, value, preview: true })
          .catch(() => null); // past its range
      },
      release: end("confirm"),
      cancel: end("cancel"),
    });
  };

  return (
    <div
      className="lane graph"
      role="listbox"
      aria-label={`${track.label} curve`}
      onPointerDown={() => select([])}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        {lines.map((values, part) => (
          <polyline
            key={part}
            data-part={lines.length > 1 ? part : undefined}
            points={values
              .map((value, i) => `${(100 * i) / (values.length - 1)},${heightOf(value)}`)
              .join(" ")}
          />
        ))}
      </svg>
      <span className="level top">{Number(range.to.toPrecision(3))}</span>
      <span className="level bottom">{Number(range.from.toPrecision(3))}</span>
      {keys.flatMap((key) =>
        numbersOf(key).map((value, part) => (
          <span
            key={`${key.id}${part}`}
            role="option"
            className={`key ${key.easing}`}
            aria-label={`${value} at ${Number(key.time.toFixed(3))} s`}
            aria-selected={selected.has(key.id)}
            title={String(value)}
            style={{ left: leftOf(key.time, span), top: `${heightOf(value)}%` }}
            onPointerDown={(event) => press(event, key, part)}
          />
        )),
      )}
    </div>
  );
}

/** It shows the track that was chosen here, or else that of a selected key or object. */
export function Curves({ sheet, span }: { sheet: Sheet; span: Span }) {
  const curves = sheet.groups.flatMap((group) =>
    group.tracks
      .filter(({ keys: [first] }) => first && numbersOf(first).length > 0)
      .map((track) => ({ group, track, name: group.target + track.field })),
  );
  const [chosen, choose] = useState(
    () => curves.find(({ track }) => track.keys.some(({ id }) => selectedIds.get().has(id)))?.name,
  );
  const shown =
    curves.find(({ name }) => name === chosen) ??
    curves.find(({ group, track }) => group.selected && track.keys.length > 1) ??
    curves[0];
  return (
    <div className="track curves">
      <div className="scroll">
        {curves.map(({ group, track, name }, index) => (
          <div key={name}>
            {curves[index - 1]?.group !== group && (
              <div className="group">
                <GroupName group={group} />
              </div>
            )}
            <button
              className="name clipped"
              aria-pressed={name === shown?.name}
              onClick={() => choose(name)}
            >
              {track.label}
            </button>
          </div>
        ))}
      </div>
      {shown && <Graph sheet={sheet} span={span} target={shown.group.target} track={shown.track} />}
    </div>
  );
}
