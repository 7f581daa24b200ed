import { X } from "lucide-react";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { IconButton } from "./Button";

interface DialogProps {
  title: string;
  onClose: () => void;
  className?: string;
  /** For long work, which a stray click must not end. */
  ignoresBackdrop?: boolean;
  children: ReactNode;
}

/** Modal. Focus starts on its first field or primary button. Put its buttons in a `<footer>`. */
export function Dialog({ title, onClose, className = "", ignoresBackdrop, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector<HTMLElement>("input, .primary, [tabindex='0']");
    first?.focus({ preventScroll: true });
    if (first instanceof HTMLInputElement) first.select();
    return () => dialog?.close(); // which gives the focus back
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${className}`}
      aria-label={title}
      onCancel={onClose}
      onKeyDown={(event) => event.stopPropagation()}
      onPointerDown={(event) => {
        if (event.target === ref.current && !ignoresBackdrop) onClose();
      }}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
