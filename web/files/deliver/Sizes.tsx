// What takes the room in an export, and how its making goes.
import { useSyncExternalStore } from "react";
import { useEngine } from "../../engine/hooks";
import { sizeText } from "../../widgets/sizeText";
import type { Outcome, Report } from "./useTrial";

const PARTS = {
  geometry: "Geometry",
  textures: "Textures",
  animation: "Animation",
  light: "Light and sky",
  viewer: "Viewer",
  other: "The rest",
};

/** A column for each report, by its heading. */
export function Sizes({ columns }: { columns: Record<string, Report | undefined> }) {
  const reports = Object.entries(columns);
  const row = (label: string, text: (report: Report) => string, className?: string) => (
    <tr key={label} className={className}>
      <th scope="row">{label}</th>
      {reports.map(([heading, report]) => (
        <td key={heading}>{report ? text(report) : "…"}</td>
      ))}
    </tr>
  );
  const parts = (Object.keys(PARTS) as (keyof typeof PARTS)[]).filter((part) =>
    reports.some(([, report]) => report?.[part]),
  );
  return (
    <table className="sizes" aria-label="Sizes">
      {reports.length > 1 && (
        <thead>
          <tr>
            <td />
            {reports.map(([heading]) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {row("Size", ({ bytes }) => sizeText(bytes), "total")}
        {parts.length > 1 &&
          parts.map((part) => row(PARTS[part], (report) => sizeText(report[part])))}
        {row("Triangles", ({ triangles }) => triangles.toLocaleString("en"))}
      </tbody>
    </table>
  );
}

export function Remarks({ outcome: { trial, error, isWorking } }: { outcome: Outcome }) {
  const engine = useEngine();
  const progress = useSyncExternalStore(engine.subscribe, () => engine.progress);
  if (isWorking)
    return (
      <progress
        aria-label={progress?.text ?? "Working"}
        {...(progress?.fraction ? { value: progress.fraction } : {})}
      />
    );
  return (
    <ul className="remarks" aria-label="Remarks">
      {error && <li role="alert">{error}</li>}
      {trial?.warnings.map((warning) => (
        <li key={warning}>{warning.replace(/^[^:]*\.\w+: /, "")}</li>
      ))}
    </ul>
  );
}
