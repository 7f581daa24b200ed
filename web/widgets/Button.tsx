import type { LucideIcon } from "lucide-react";
import { useMemo, type ComponentProps } from "react";

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  /** Shown in the tooltip. */
  shortcut?: string;
  pressed?: boolean;
}

export function IconButton({ icon: Icon, label, shortcut, pressed, ...rest }: IconButtonProps) {
  const picture = useMemo(() => <Icon />, [Icon]); // lists have hundreds, and each is several components
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
      className={`icon-button ${rest.className ?? ""}`}
    >
      {picture}
    </button>
  );
}

interface ButtonProps extends ComponentProps<"button"> {
  icon?: LucideIcon;
  primary?: boolean;
}

export function Button({ icon: Icon, primary, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={primary ? "button primary" : "button"} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}
