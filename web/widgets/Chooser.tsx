import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { useEngine } from "../engine/hooks";
import { showOverlay } from "./overlays";
import { Popover, type Anchor } from "./Popover";
import { SearchField } from "./TextField";

export interface Choice {
  label: string;
  /** Where it belongs, such as a menu's name. It is searched too. */
  group?: string;
  picture?: ReactNode;
  shortcut?: string;
  disabled?: boolean;
  run: () => void;
}

interface ChooserProps {
  label: string;
  choices: Choice[];
  /** Whether the choices are commands, which other words find too: "floor" finds Plane. */
  keywords?: boolean;
  onClose: () => void;
}

/** A list that narrows as the user types, with the best match first. */
export function Chooser({ label, choices, keywords, onClose }: ChooserProps) {
  const engine = useEngine();
  const id = useId();
  const match = (text: string) => {
    const labels = choices.map((choice) => [choice.label, choice.group ?? ""]);
    const best = engine.query<number[]>({ op: "palette.match", text, labels, keywords });
    const shown = best.flatMap((index) => choices[index] ?? []);
    shown.sort((a, b) => Number(a.disabled ?? false) - Number(b.disabled ?? false));
    return { text, shown, at: 0 };
  };
  const [{ text, shown, at }, setState] = useState(() => match(""));
  const point = (index: number) => setState({ text, shown, at: index });

  useEffect(() => {
    document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: "nearest" });
  }, [id, at, text]);

  const choose = (choice?: Choice) => {
    if (!choice || choice.disabled) return;
    onClose();
    choice.run();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "ArrowDown") point((at + 1) % shown.length);
    else if (event.key === "ArrowUp") point((at + shown.length - 1) % shown.length);
    else if (event.key === "Enter") choose(shown[at]);
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
  };

  return (
    <div className="chooser">
      <SearchField
        role="combobox"
        label={label}
        placeholder={label}
        data-autofocus
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${at}`}
        value={text}
        onChange={(typed) => setState(match(typed))}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label="Matches" className="scroll" tabIndex={-1}>
        {shown.map((choice, index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-label={choice.label}
            aria-disabled={choice.disabled}
            aria-selected={index === at}
            onMouseMove={() => point(index)}
            onClick={() => choose(choice)}
          >
            {choice.picture}
            <span className="clipped">{choice.label}</span>
            <span className="muted grow">{choice.group}</span>
            {choice.shortcut && <kbd>{choice.shortcut}</kbd>}
          </div>
        ))}
      </div>
      {shown.length === 0 && <p className="empty">Nothing matches.</p>}
    </div>
  );
}

export function showChooser(label: string, anchor: Anchor, choices: Choice[]): void {
  showOverlay((close) => (
    <Popover aria-label={label} anchor={anchor} onClose={close}>
      <Chooser label={label} choices={choices} onClose={close} />
    </Popover>
  ));
}
