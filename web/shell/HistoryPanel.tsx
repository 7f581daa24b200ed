import { useEffect, type KeyboardEvent } from "react";
import { useEngine, useQuery } from "../engine/hooks";
import { useVirtual } from "../widgets/virtual";

/** The undo steps by name. Choosing one undoes or redoes as far as that. */
export default function HistoryPanel() {
  const engine = useEngine();
  const { steps, applied } = useQuery<{ steps: string[]; applied: number }>({ op: "history" }, [
    "history",
  ]);
  const { ref, first, count, frame, reveal } = useVirtual(22);
  useEffect(() => reveal(applied), [reveal, applied, count]);

  const goTo = (state: number) =>
    engine.act({ op: state < applied ? "undo" : "redo", steps: Math.abs(state - applied) });

  const onKeyDown = (event: KeyboardEvent) => {
    const states = { ArrowUp: applied - 1, ArrowDown: applied + 1, Home: 0, End: steps.length };
    const state = (states as Record<string, number | undefined>)[event.key];
    if (state === undefined) return;
    event.preventDefault();
    goTo(state);
  };

  return (
    <div
      ref={ref}
      className="scroll list"
      role="listbox"
      aria-label="Undo history"
      aria-activedescendant={`step-${applied}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={frame(steps.length + 1)}>
        {["Start", ...steps].slice(first, first + count).map((label, offset) => (
          <div
            key={first + offset}
            id={`step-${first + offset}`}
            className={first + offset > applied ? "row dimmed" : "row"}
            role="option"
            aria-selected={first + offset === applied}
            onClick={() => goTo(first + offset)}
          >
            <span className="grow">{label}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
