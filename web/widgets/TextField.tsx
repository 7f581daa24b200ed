import { Search } from "lucide-react";
import {
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
} from "react";
import { endTyping } from "./typing";

interface TextFieldProps extends Omit<ComponentProps<"input">, "value" | "ref"> {
  label: string;
  value: string;
  /** Makes it that many lines high. Shift+Enter starts a new one. */
  rows?: number;
  /** Called on Enter or on leaving, if anything was typed. To refuse the text, throw or reject. */
  onCommit: (text: string) => unknown;
  /** The field has been left, with or without a change. */
  onDone?: () => void;
  /** For ↑ and ↓. Any text that was typed comes here instead of to `onCommit`. */
  onStep?: (key: KeyboardEvent, typed?: string) => unknown;
}

/** The engine's messages start with the command and the field, which are plain to see here. */
const causeOf = (error: unknown): string => String(error).replace(/^(\S+: )+/, "");

/** Shows `value` until the user types. Escape drops the typing, and a refusal shows in place. */
export function TextField(props: TextFieldProps) {
  const { label, value, onCommit, onDone, onStep, onKeyDown, autoFocus, ...rest } = props;
  const Input = (props.rows ? "textarea" : "input") as "input";
  const ref = useRef<HTMLInputElement>(null);
  const pending = useRef<string | null>(null);
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState("");

  const type = (text: string | null) => {
    pending.current = text;
    setDraft(text);
    setProblem("");
  };

  const commit = async (send = onCommit): Promise<boolean> => {
    const text = pending.current;
    pending.current = null;
    try {
      if (text !== null) await send(text);
      const typedMeanwhile = pending.current as string | null;
      if (typedMeanwhile === null && document.activeElement === ref.current) endTyping();
      setDraft(typedMeanwhile);
      return true;
    } catch (error) {
      if (document.activeElement === ref.current) pending.current = text;
      else setDraft(null);
      setProblem(causeOf(error));
      return false;
    }
  };

  // The browser heeds the attribute only once for each page.
  useLayoutEffect(() => {
    if (autoFocus) ref.current?.focus();
  }, [autoFocus]);

  // A press elsewhere may select another object, so the typing must be committed before it acts.
  useEffect(() => {
    if (draft === null) return;
    const leave = (event: Event) => event.target !== ref.current && ref.current?.blur();
    addEventListener("pointerdown", leave, true);
    return () => removeEventListener("pointerdown", leave, true);
  }, [draft]);

  return (
    <>
      <Input
        ref={ref}
        aria-label={label}
        aria-invalid={problem !== ""}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? value}
        onChange={({ target, nativeEvent }) => {
          const isUndo = (nativeEvent as InputEvent).inputType === "historyUndo";
          type(isUndo && target.value === value ? null : target.value);
        }}
        onFocus={(event) => event.target.select()}
        onBlur={() => void commit().then(onDone)}
        onKeyDown={(event) => {
          const input = event.currentTarget;
          if (event.nativeEvent.isComposing || (props.rows && event.shiftKey)) return;
          if (props.rows && event.key === "Enter") event.preventDefault();
          if (event.key === "Enter") void commit().then((ok) => (ok ? input.blur() : null));
          else if (event.key === "Escape") {
            type(null);
            input.blur();
          } else if (onStep && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
            event.preventDefault();
            if (pending.current === null) onStep(event);
            else void commit((typed) => onStep(event, typed));
          } else onKeyDown?.(event);
        }}
        {...rest}
      />
      {problem && (
        <span
          role="alert"
          className={draft === null ? "problem fading" : "problem"}
          onAnimationEnd={() => setProblem("")}
        >
          {problem}
        </span>
      )}
    </>
  );
}

interface SearchFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  value: string;
  onChange: (text: string) => void;
}

export function SearchField({ label, onChange, ...rest }: SearchFieldProps) {
  return (
    <label className="search-field">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder="Search"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </label>
  );
}
