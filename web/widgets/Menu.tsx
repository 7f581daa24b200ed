import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import { useState, type KeyboardEvent, type MouseEvent } from "react";
import { useMenuAim } from "./menuAim";
import { showOverlay } from "./overlays";
import { Popover, type Anchor } from "./Popover";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  checked?: boolean;
  disabled?: boolean;
  run?: () => void;
  items?: MenuItems;
}

/** "-" is a separator. False is left out, so that an item can be conditional. */
export type MenuItems = (MenuItem | "-" | false)[];

interface MenuProps {
  label: string;
  items: MenuItems;
  anchor: Anchor;
  onClose: () => void;
  /** For a submenu: closes the menus that it hangs from too. */
  onDone?: () => void;
  /** For a menu bar: the left or right arrow asks for a neighbour. */
  onSideways?: (step: number) => void;
}

/** The arrows, Home and End move the focus, and a letter seeks the next item that starts so. */
function moveFocus({ key, currentTarget }: KeyboardEvent): void {
  const items = [...currentTarget.querySelectorAll<HTMLElement>(":scope > button:enabled")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const onwards = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const targets: Record<string, HTMLElement | undefined> = {
    ArrowDown: onwards[0],
    ArrowUp: items.at(Math.max(at, 0) - 1),
    Home: items[0],
    End: items.at(-1),
  };
  (targets[key] ?? onwards.find((item) => item.textContent[0]?.toLowerCase() === key))?.focus();
}

export function Menu({ label, items, anchor, onClose, onDone, onSideways }: MenuProps) {
  const [submenu, setSubmenu] = useState<{ item: MenuItem; anchor: Element } | null>(null);
  const finish = onDone ?? onClose;
  const aim = useMenuAim(submenu?.anchor);

  const onKeyDown = (event: KeyboardEvent) => {
    const focused = event.target as HTMLElement;
    if (event.key === "Enter" || event.key === " ") return;
    event.preventDefault();
    if (event.key === "Tab") finish();
    else if (event.key === "ArrowRight" && focused.ariaHasPopup) focused.click();
    else if (event.key === "ArrowLeft" && onDone) onClose();
    else if (event.key === "ArrowLeft") onSideways?.(-1);
    else if (event.key === "ArrowRight") onSideways?.(1);
    else moveFocus(event);
  };

  const point = (item: MenuItem, button: HTMLElement) => {
    if (submenu?.anchor === button) return;
    button.focus();
    setSubmenu(item.items ? { item, anchor: button } : null);
  };

  const draw = (item: MenuItem | "-" | false, index: number) => {
    if (!item || item === "-") return item && <hr key={index} />;
    const Icon = item.checked ? Check : item.icon;
    return (
      <button
        key={index}
        role={item.checked === undefined ? "menuitem" : "menuitemcheckbox"}
        aria-label={item.label}
        aria-checked={item.checked}
        aria-haspopup={item.items && "menu"}
        aria-expanded={item.items && submenu?.item.label === item.label}
        disabled={item.disabled}
        onMouseMove={(event) => aim(event, (button) => point(item, button))}
        onClick={(event) => {
          if (item.items) point(item, event.currentTarget);
          else finish();
          item.run?.();
        }}
      >
        <span className="menu-icon">{Icon && <Icon />}</span>
        <span className="grow">{item.label}</span>
        {item.shortcut && <span className="muted">{item.shortcut}</span>}
        {item.items && <ChevronRight className="muted" />}
      </button>
    );
  };

  return (
    <Popover
      role="menu"
      className="menu"
      aria-label={label}
      anchor={anchor}
      beside={Boolean(onDone)}
      onClose={onClose}
      onKeyDown={onKeyDown}
    >
      {items.map(draw)}
      {submenu?.item.items && (
        <Menu
          key={submenu.item.label}
          label={submenu.item.label}
          items={submenu.item.items}
          anchor={submenu.anchor}
          onClose={() => setSubmenu(null)}
          onDone={finish}
          onSideways={onSideways}
        />
      )}
    </Popover>
  );
}

export function showMenu(label: string, anchor: Anchor, items: MenuItems): void {
  showOverlay((close) => <Menu label={label} items={items} anchor={anchor} onClose={close} />);
}

/** For `onContextMenu`, which the menu key and Shift+F10 raise too. */
export function showContextMenu(event: MouseEvent, label: string, items: MenuItems): void {
  event.preventDefault();
  event.stopPropagation();
  showMenu(label, { clientX: event.clientX, clientY: event.clientY }, items);
}
