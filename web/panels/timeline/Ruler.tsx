import type { PointerEvent } from "react";
import { useEngine } from "../../engine/hooks";
import { followDrag } from "./dragging";
import { usePlayhead } from "./playhead";
import { leftOf, type Sheet, type Span } from "./types";

const STEPS = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];

function ticksOf({ from, to }: Span): number[] {
  const step = STEPS.find((seconds) => (to - from) / seconds <= 14) ?? 3600;
  const first = Math.max(Math.ceil(from / step), 0);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** A press or a drag moves the playhead, from frame to frame. */
export function Ruler({ span, fps }: { span: Span; fps: number }) {
  const engine = useEngine();
  const scrub = (press: PointerEvent) => {
    const { left, width } = press.currentTarget.getBoundingClientRect();
    const seek = ({ clientX }: { clientX: number }) => {
      const time = span.from + ((clientX - left) / width) * (span.to - span.from);
      engine.act({ op: "time", seconds: Math.max(Math.round(time * fps) / fps, 0) });
    };
    seek(press);
    followDrag(press, { move: (_x, _y, event) => seek(event) });
  };
  return (
    <div className="ruler lane" role="group" aria-label="Time ruler" onPointerDown={scrub}>
      {ticksOf(span).map((time) => (
        <span key={time} className="tick" style={{ left: leftOf(time, span) }}>
          {Number(time.toFixed(2))}
        </span>
      ))}
    </div>
  );
}

const Playhead = ({ span }: { span: Span }) => (
  <div className="playhead" style={{ left: leftOf(usePlayhead(), span) }} />
);

/** Over all the lanes: what lies outside the range, and the playhead. */
export function TimeMarks({ sheet, span }: { sheet: Sheet; span: Span }) {
  return (
    <div className="time-marks">
      <div
        className="outside"
        style={{ left: 0, width: leftOf(Math.max(sheet.settings.start, span.from), span) }}
      />
      <div className="outside" style={{ left: leftOf(sheet.end, span), right: 0 }} />
      <Playhead span={span} />
    </div>
  );
}
