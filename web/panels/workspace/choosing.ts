// Choosing several tiles, as in a file manager.
import { useRef, type KeyboardEvent, type MouseEvent } from "react";
import { useStore } from "../../widgets/store";
import { chosenKeys } from "./filing";
import { keyOf, type Item } from "./item";

type Modifiers = Pick<MouseEvent | KeyboardEvent, "shiftKey" | "ctrlKey" | "metaKey">;

/** Only what is among `items` counts as chosen, so nothing out of sight is acted on. */
export function useChoosing(items: Item[]) {
  const keys = useStore(chosenKeys);
  const anchor = useRef("");
  const keySet = new Set(keys);
  const chosen = items.filter((item) => keySet.has(keyOf(item)));
  const indexOf = (key?: string) => items.findIndex((item) => keyOf(item) === key);
  const index = indexOf(keys.at(-1));

  const choose = (item: Item, modifiers?: Modifiers) => {
    const key = keyOf(item);
    const from = keySet.has(anchor.current) ? indexOf(anchor.current) : index;
    if (modifiers?.shiftKey && from >= 0) {
      const to = indexOf(key);
      const range = items.slice(Math.min(from, to), Math.max(from, to) + 1).map(keyOf);
      if (to < from) range.reverse();
      anchor.current = range[0] ?? key;
      chosenKeys.set(range);
      return;
    }
    anchor.current = key;
    const others = chosen.map(keyOf).filter((other) => other !== key);
    if (!modifiers?.ctrlKey && !modifiers?.metaKey) chosenKeys.set([key]);
    else chosenKeys.set(keySet.has(key) ? others : [...others, key]);
  };

  /** What a drag or a right click on `item` is about: all that is chosen, if it is among that. */
  const grasp = (item: Item): Item[] => {
    if (keySet.has(keyOf(item))) return chosen;
    choose(item);
    return [item];
  };

  return { chosen, index, isChosen: (item: Item) => keySet.has(keyOf(item)), choose, grasp };
}
