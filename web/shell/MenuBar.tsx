import { useMemo, useRef, useState, type KeyboardEvent } from "react";
import { useEngine } from "../engine/hooks";
import { Menu } from "../widgets/Menu";
import { listActions, menuItems } from "./actions";
import { layoutMenu } from "./layout";

export function MenuBar() {
  const engine = useEngine();
  const bar = useRef<HTMLDivElement>(null);
  const [anchor, setAnchor] = useState<Element | null>(null);
  const names = useMemo(
    () => [...new Set(listActions(engine).map((action) => action.menu.replace(/\/.*/, "")))],
    [engine],
  );
  const open = anchor?.textContent;

  const neighbour = (from: Element, step: number) => {
    const buttons = [...(bar.current?.querySelectorAll("button") ?? [])];
    return buttons.at((names.indexOf(from.textContent) + step) % names.length) ?? null;
  };

  const onKeyDown = ({ key, currentTarget }: KeyboardEvent) => {
    if (key === "ArrowDown") setAnchor(currentTarget);
    if (key === "ArrowLeft") neighbour(currentTarget, -1)?.focus();
    if (key === "ArrowRight") neighbour(currentTarget, 1)?.focus();
  };

  return (
    <>
      <div ref={bar} role="menubar" aria-label="Main menu">
        {names.map((name, index) => (
          <button
            key={name}
            role="menuitem"
            aria-haspopup="menu"
            aria-expanded={name === open}
            tabIndex={index === 0 ? 0 : -1}
            onMouseDown={(event) => event.preventDefault()} // the focus stays where the work is
            onClick={({ currentTarget }) => setAnchor(name === open ? null : currentTarget)}
            onMouseEnter={({ currentTarget }) => anchor && setAnchor(currentTarget)}
            onKeyDown={onKeyDown}
          >
            {name}
          </button>
        ))}
      </div>
      {anchor && open && (
        <Menu
          key={open}
          label={open}
          anchor={anchor}
          items={[...menuItems(engine, open), "-", ...(open === "View" ? layoutMenu() : [])]}
          onClose={() => setAnchor(null)}
          onSideways={(step) => setAnchor(neighbour(anchor, step))}
        />
      )}
    </>
  );
}
