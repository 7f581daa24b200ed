import { Maximize2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useEngine, useQuery, useStatus } from "../../engine/hooks";
import { IconButton } from "../../widgets/Button";
import { showContextMenu } from "../../widgets/Menu";
import { Select } from "../../widgets/Select";
import { useStore } from "../../widgets/store";
import { Curves } from "./Curves";
import { DopeSheet } from "./DopeSheet";
import { easeSelected, keyMenu, onKeyboard, selectedIds, selectedKeys } from "./keys";
import { Ruler, TimeMarks } from "./Ruler";
import "./timeline.css";
import { Transport } from "./Transport";
import { EASINGS, type Sheet, type Span } from "./types";

/** Everything, with room beyond the end for the next key. */
function wholeSpan(extent: number): Span {
  const to = Math.max(6, Math.ceil(extent * 1.2));
  return { from: -0.015 * to, to };
}

/** With Ctrl, as in a pinch, the wheel zooms about the pointer. With Shift, or sideways, it pans. */
function afterWheel({ from, to }: Span, event: WheelEvent, lanes: DOMRect): Span {
  const zooms = event.ctrlKey || event.metaKey;
  const travel = (event.deltaX || event.deltaY) * (event.deltaMode ? 30 : 1);
  const share = (event.clientX - lanes.left) / lanes.width;
  const length = zooms
    ? Math.min(Math.max((to - from) * 2 ** (travel / 300), 0.25), 16000)
    : to - from;
  const shift = zooms ? share * (to - from - length) : (travel / lanes.width) * length;
  const start = Math.min(Math.max(from + shift, -0.015 * length), 16000 - length);
  return { from: start, to: start + length };
}

function EasingChoice({ sheet }: { sheet: Sheet }) {
  const engine = useEngine();
  useStore(selectedIds);
  const [easing, other] = new Set(selectedKeys(sheet).map((key) => key.easing));
  return easing ? (
    <Select
      label="Easing"
      value={other ? null : easing}
      options={Object.entries(EASINGS).map(([value, label]) => ({ value, label }))}
      onChange={(value) => easeSelected(engine, sheet, value)}
    />
  ) : (
    <span className="grow muted" title="Ctrl and the wheel zoom">
      Seconds
    </span>
  );
}

export default function TimelinePanel() {
  const engine = useEngine();
  const sheet = useQuery<Sheet>({ op: "timeline.sheet" }, [
    "keys",
    "references",
    "tree",
    "selection",
    "history",
  ]);
  const [showsCurves, setShowsCurves] = useState(false);
  const [zoomed, setZoomed] = useState<Span | null>(null);

  // The scale holds still under a drag, which may lengthen the animation.
  const [held, hold] = useState<Span | null>(null);
  const reach = useStatus((status) => Math.floor(status.revisions.time));
  const span = held ?? zoomed ?? wholeSpan(Math.max(sheet.extent, reach));
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onWheel = (event: WheelEvent) => {
      const lanes = body.current?.querySelector(".ruler")?.getBoundingClientRect();
      const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (!lanes || !(event.ctrlKey || event.metaKey || event.shiftKey || isSideways)) return;
      event.preventDefault();
      setZoomed(afterWheel(span, event, lanes));
    };
    body.current?.addEventListener("wheel", onWheel, { signal, passive: false });
    addEventListener("pointerup", () => hold(null), { signal });
    return () => listening.abort();
  });

  return (
    <>
      <Transport sheet={sheet} showsCurves={showsCurves} onCurves={setShowsCurves} />
      <div
        ref={body}
        className="timeline"
        role="group"
        aria-label="Timeline"
        tabIndex={0}
        data-pastes-itself
        onPointerDownCapture={(event) => event.button === 0 && hold(span)}
        onKeyDown={(event) => onKeyboard(engine, sheet, event)}
        onContextMenu={(event) => showContextMenu(event, "Keys", keyMenu(engine, sheet))}
      >
        <div className="track head">
          <div className="corner">
            <EasingChoice sheet={sheet} />
            {zoomed && (
              <IconButton
                icon={Maximize2}
                label="Show all the time"
                onClick={() => setZoomed(null)}
              />
            )}
          </div>
          <Ruler span={span} fps={sheet.settings.fps} />
        </div>
        <div className="scroll">
          {sheet.groups.length === 0 ? (
            <p className="empty">
              {sheet.players > 0 && "Press Space to play. "}
              To animate, select something and press K, move the playhead, and then move it.
              <br />A diamond in the Inspector keys one field. The Animate menu has ready-made
              moves.
            </p>
          ) : showsCurves ? (
            <Curves sheet={sheet} span={span} />
          ) : (
            <DopeSheet sheet={sheet} span={span} />
          )}
        </div>
        <TimeMarks sheet={sheet} span={span} />
      </div>
    </>
  );
}
