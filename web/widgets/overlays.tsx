// Dialogs, menus and pickers, opened from anywhere:
//
//     showOverlay((close) => <Dialog title="Save as" onClose={close}>...</Dialog>);
import { Fragment, type ReactNode } from "react";
import { Store, useStore } from "./store";

const overlays = new Store<{ key: number; node: ReactNode }[]>([]);
let lastKey = 0;

export function showOverlay(render: (close: () => void) => ReactNode): void {
  const key = ++lastKey;
  const close = () => overlays.set(overlays.get().filter((overlay) => overlay.key !== key));
  overlays.set([...overlays.get(), { key, node: render(close) }]);
}

export function Overlays() {
  return useStore(overlays).map(({ key, node }) => <Fragment key={key}>{node}</Fragment>);
}
