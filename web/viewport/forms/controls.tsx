// The rows of a form that lies over the viewport. Each edits one key of the form's values.
import type { ReactNode } from "react";
import { NumberField } from "../../widgets/NumberField";
import { Checkbox } from "../../widgets/Select";
import "./forms.css";

export interface FormProps<Values> {
  values: Values;
  onChange: (values: Partial<Values>) => void;
}

interface Limits {
  axis?: string;
  unit?: string;
  min?: number;
  max?: number;
  integer?: boolean;
}

type KeyOf<Values, Type> = keyof {
  [Key in keyof Values as Values[Key] extends Type ? Key : never]: Type;
} &
  keyof Values;

export const WHOLE = { integer: true, min: 1, max: 1e6 };
export const LENGTH = { unit: "m", min: 0, max: 1e4 };
export const TURN = { unit: "°", min: 0, max: 180 };
export const SPREAD = { min: 0, max: 0.95 };

export function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="form-row">
      <span>{label}</span>
      {children}
    </div>
  );
}

export function controlsOf<Values>({ values, onChange }: FormProps<Values>) {
  const set = (key: keyof Values, value: unknown) => onChange({ ...values, [key]: value });

  const number = (label: string, key: KeyOf<Values, number>, limits: Limits) => (
    <Row label={label}>
      <NumberField
        label={label}
        value={values[key] as number}
        {...limits}
        onChange={(value) => set(key, value)}
      />
    </Row>
  );

  /** One of a vector's three numbers. */
  const member = (label: string, key: KeyOf<Values, number[]>, axis: string, limits?: Limits) => {
    const [vector, index] = [values[key] as number[], "xyz".indexOf(axis)];
    const withValue = (value: number) => vector.map((old, i) => (i === index ? value : old));
    return (
      <NumberField
        key={axis}
        label={label}
        axis={axis}
        unit="m"
        {...limits}
        value={vector[index] ?? 0}
        onChange={(value) => set(key, withValue(value))}
      />
    );
  };

  const checkbox = (label: string, key: KeyOf<Values, boolean>) => (
    <label className="form-row">
      <span>{label}</span>
      <Checkbox label={label} checked={values[key] as boolean} onChange={(on) => set(key, on)} />
    </label>
  );

  return { number, member, checkbox };
}
