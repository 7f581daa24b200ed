import { Search } from "lucide-react";
import { useEffect, useRef, useState, type ComponentProps } from "react";

interface TextFieldProps extends Omit<ComponentProps<"input">, "value" | "ref"> {
  label: string;
  value: string;
  /** Called on Enter or on leaving, if anything was typed. To refuse the text, throw or reject. */
  onCommit: (text: string) => unknown;
  /** The field has been left, with or without a change. */
  onDone?: () => void;
}

/** Whether a key or a paste is meant for a text field. */
export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

/** The engine's messages start with the command and the field, which are plain to see here. */
const causeOf = (error: unknown): string => String(error).replace(/^(\S+: )+/, "");

/** Shows `value` until the user types. Escape drops the typing, and a refusal shows in place. */
export function TextField({ label, value, onCommit, onDone, onKeyDown, ...rest }: TextFieldProps) {
  const ref = useRef<HTMLInputElement>(null);
  const pending = useRef<string | null>(null);
  const [draft, setDraft] = useState<string | null>(null);
  const [problem, setProblem] = useState("");

  const type = (text: string | null) => {
    pending.current = text;
    setDraft(text);
    setProblem("");
  };

  const commit = async (): Promise<boolean> => {
    const text = pending.current;
    pending.current = null;
    try {
      if (text !== null) await onCommit(text);
      setDraft(pending.current); // null, unless more was typed meanwhile
      return true;
    } catch (error) {
      if (document.activeElement === ref.current) pending.current = text;
      else setDraft(null);
      setProblem(causeOf(error));
      return false;
    }
  };

  // A press elsewhere may select another object, so the typing must be committed before it acts.
  useEffect(() => {
    if (draft === null) return;
    const leave = (event: Event) => event.target !== ref.current && ref.current?.blur();
    addEventListener("pointerdown", leave, true);
    return () => removeEventListener("pointerdown", leave, true);
  }, [draft]);

  return (
    <>
      <input
        ref={ref}
        aria-label={label}
        aria-invalid={problem !== ""}
        autoComplete="off"
        spellCheck={false}
        value={draft ?? value}
        onChange={(event) => type(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => void commit().then(onDone)}
        onKeyDown={(event) => {
          const input = event.currentTarget;
          if (event.nativeEvent.isComposing) return;
          if (event.key === "Enter") void commit().then((ok) => (ok ? input.blur() : null));
          else if (event.key === "Escape") {
            type(null);
            input.blur();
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
