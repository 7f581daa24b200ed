// Which keys are selected, and what the pointer, the keyboard and the menu do with them.
import type { KeyboardEvent, PointerEvent } from "react";
import type { Engine } from "../../engine/engine";
import type { Command, Id } from "../../engine/types";
import { shortcutText } from "../../shell/actions";
import type { MenuItems } from "../../widgets/Menu";
import { Store } from "../../widgets/store";
import { followDrag } from "./dragging";
import { EASINGS, type Key, type Sheet } from "./types";

/** A key's id follows from its time, so a move gives new ones. Some here may be of none any more. */
export const selectedIds = new Store<ReadonlySet<Id>>(new Set());
let copied: Id[] = [];

export const allKeys = ({ groups }: Sheet): Key[] =>
  groups.flatMap(({ tracks }) => tracks.flatMap(({ keys }) => keys));

export const selectedKeys = (sheet: Sheet): Key[] =>
  allKeys(sheet).filter(({ id }) => selectedIds.get().has(id));

const idsOf = (keys: Key[]): Id[] => keys.map(({ id }) => id);

export const select = (ids: Iterable<Id>): void => selectedIds.set(new Set(ids));

function moveAndSelect(engine: Engine, move: Omit<Command, "op">): void {
  engine.run<Id[]>({ op: "key.move", ...move }).then(select, engine.report);
}

/** A click selects, and goes to the key. A drag moves all that are selected, and with Alt copies. */
export function pressKeys(
  engine: Engine,
  sheet: Sheet,
  pressed: Key[],
  press: PointerEvent,
  secondsPerPixel: number,
  isSideways?: (x: number, y: number) => boolean,
): void {
  const before = selectedIds.get();
  const wasSelected = pressed.every(({ id }) => before.has(id));
  if (press.shiftKey || press.ctrlKey || press.metaKey) {
    const others = [...before].filter((id) => !idsOf(pressed).includes(id));
    select(wasSelected ? others : [...others, ...idsOf(pressed)]);
    return;
  }
  if (!wasSelected) select(idsOf(pressed));
  if (press.button !== 0) return;

  const moving = selectedKeys(sheet);
  const { fps } = sheet.settings;
  const [grabbed, first] = [pressed[0]?.time ?? 0, Math.min(...moving.map(({ time }) => time))];
  const move = { keys: idsOf(moving), by: 0, copy: press.altKey };
  followDrag(press, {
    move(x, y) {
      if (isSideways?.(x, y) === false) return;
      const by = Math.max(
        Math.round((grabbed + x * secondsPerPixel) * fps) / fps - grabbed,
        -first,
      );
      if (by !== move.by) moveAndSelect(engine, { ...Object.assign(move, { by }), preview: true });
    },
    release: () => engine.act({ op: "confirm" }),
    click() {
      select(idsOf(pressed));
      engine.act({ op: "time", seconds: grabbed });
    },
    cancel() {
      engine.act({ op: "cancel" });
      select(move.keys);
    },
  });
}

function keyActions(engine: Engine, sheet: Sheet) {
  const keys = idsOf(selectedKeys(sheet));
  const pasted = idsOf(allKeys(sheet)).filter((id) => copied.includes(id));
  const to = engine.query<number>({ op: "timeline.now" });
  return {
    keys,
    pasted,
    copy: () => (copied = keys),
    paste: () => moveAndSelect(engine, { keys: pasted, to, copy: true }),
    remove: () => engine.act({ op: "key.delete", keys }),
    selectAll: () => select(idsOf(allKeys(sheet))),
    nudge: (frames: number) => moveAndSelect(engine, { keys, by: frames / sheet.settings.fps }),
    stretch: (stretch: number) => moveAndSelect(engine, { keys, stretch }),
    ease: (easing: string) => engine.act({ op: "key.ease", keys, easing }),
  };
}

export const easeSelected = (engine: Engine, sheet: Sheet, easing: string): void =>
  keyActions(engine, sheet).ease(easing);

export function keyMenu(engine: Engine, sheet: Sheet): MenuItems {
  const can = keyActions(engine, sheet);
  const disabled = can.keys.length === 0;
  const easings = Object.entries(EASINGS).map(([easing, label]) => ({
    label,
    checked: selectedKeys(sheet).every((key) => key.easing === easing),
    run: () => can.ease(easing),
  }));
  return [
    { label: "Easing", disabled, items: easings },
    { label: "Twice as Fast", disabled: can.keys.length < 2, run: () => can.stretch(0.5) },
    { label: "Half as Fast", disabled: can.keys.length < 2, run: () => can.stretch(2) },
    "-",
    { label: "Copy Keys", shortcut: shortcutText("Mod+C"), disabled, run: can.copy },
    {
      label: "Paste at Playhead",
      shortcut: shortcutText("Mod+V"),
      disabled: can.pasted.length === 0,
      run: can.paste,
    },
    { label: "Delete Keys", shortcut: "Delete", disabled, run: can.remove },
    "-",
    { label: "Select All Keys", shortcut: shortcutText("Mod+A"), run: can.selectAll },
  ];
}

/** These are taken even with no key selected, lest they reach the selected objects. */
export function onKeyboard(engine: Engine, sheet: Sheet, event: KeyboardEvent): void {
  const can = keyActions(engine, sheet);
  const any = can.keys.length > 0;
  const step = (frames: number) => (any ? can.nudge(frames) : engine.act({ op: "time", frames }));
  const deeds: Record<string, (() => unknown) | false> = {
    delete: () => any && can.remove(),
    backspace: () => any && can.remove(),
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    escape: any && (() => select([])),
    "mod+a": can.selectAll,
    "mod+c": can.copy,
    "mod+x": () => undefined,
    "mod+v": () => can.pasted.length > 0 && can.paste(),
  };
  const deed = deeds[(event.ctrlKey || event.metaKey ? "mod+" : "") + event.key.toLowerCase()];
  if (!deed || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  deed();
}
