interface SelectProps {
  label: string;
  /** Null for mixed values. */
  value: string | null;
  options: readonly { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value)}
    >
      {value === null && (
        <option value="" disabled>
          Mixed
        </option>
      )}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

interface CheckboxProps {
  label: string;
  /** Null for mixed values. */
  checked: boolean | null;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={checked ?? false}
      ref={(input) => {
        if (input) input.indeterminate = checked === null;
      }}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

/** A table of labels as options. */
export const listed = (
  labels: Record<string, string>,
  unless: (string | false)[] = [],
): { value: string; label: string }[] =>
  Object.entries(labels)
    .filter(([value]) => !unless.includes(value))
    .map(([value, label]) => ({ value, label }));
