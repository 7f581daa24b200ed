// A form for a command's arguments. While it is open, the command stands in the scene as a preview,
// which the engine keeps if anything else is edited or selected.
import { useEffect, useEffectEvent, useRef, type ComponentType } from "react";
import type { Engine } from "../../engine/engine";
import { useEngine } from "../../engine/hooks";
import { Button } from "../../widgets/Button";
import { isTyping } from "../../widgets/typing";
import type { EditorStatus } from "../status";
import { theViewport } from "../viewport";
import type { FormProps } from "./controls";
import { openForm } from "./opening";

export interface Form<Values> {
  op: string;
  title: string;
  /** What is shown, given the arguments and the command's result. By default, the arguments. */
  valuesOf?: (wanted: Partial<Values>, result: Values) => Values;
  /** Runs after each preview. */
  show?: (engine: Engine) => void;
  Controls: ComponentType<FormProps<Values>>;
}

export const isPreviewing = (engine: Engine, op: string) =>
  (engine.status.editor as EditorStatus).preview === op;

export async function preview<Values>(
  engine: Engine,
  form: Form<Values>,
  wanted: Partial<Values>,
  last?: Values,
): Promise<void> {
  try {
    const result = await engine.run<Values>({ op: form.op, preview: "keep", ...wanted });
    const values = form.valuesOf?.(wanted, result) ?? (wanted as Values);
    openForm.set(<PreviewForm key={form.op} form={form} values={values} />);
    form.show?.(engine);
  } catch (error) {
    // A refusal has taken the last preview away, and closed the form.
    if (last) await preview(engine, form, last);
    throw error;
  }
}

function PreviewForm<Values>({ form, values }: { form: Form<Values>; values: Values }) {
  const engine = useEngine();
  const section = useRef<HTMLElement>(null);
  const finish = (op: "confirm" | "cancel") => {
    engine.act({ op });
    theViewport().canvas.focus({ preventScroll: true });
  };

  // Enter belongs to any field, menu or button that has the focus, but for one that is chosen.
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    const isIdle = target === document.body || target === theViewport().canvas;
    const isOnForm = section.current?.contains(target) && !isTyping(event);
    const isOnButton = target.matches("button:not([aria-pressed=true])");
    if (event.key !== "Enter" || !(isIdle || isOnForm) || isOnButton) return;
    event.preventDefault();
    finish("confirm");
  });

  useEffect(() => {
    section.current?.focus({ preventScroll: true });
    const listening = new AbortController();
    addEventListener("keydown", (event) => onKeyDown(event), { signal: listening.signal });
    const unsubscribe = engine.subscribe(() => isPreviewing(engine, form.op) || openForm.set(null));
    return () => {
      listening.abort();
      unsubscribe();
      if (!isPreviewing(engine, form.op)) return;
      openForm.set(null); // it is the panel that has gone
      engine.act({ op: "confirm" });
    };
  }, [engine, form.op]);

  return (
    <section ref={section} className="stage-form" aria-label={form.title} tabIndex={-1}>
      <h2>{form.title}</h2>
      <form.Controls
        values={values}
        onChange={(wanted) => void preview(engine, form, wanted, values).catch(engine.report)}
      />
      <footer>
        <Button onClick={() => finish("cancel")}>Cancel</Button>
        <Button primary onClick={() => finish("confirm")}>
          Apply
        </Button>
      </footer>
    </section>
  );
}
