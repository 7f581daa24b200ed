// Controls for the rows that the engine makes from a field table.
import { Diamond, Plus, RotateCcw, SlidersHorizontal } from "lucide-react";
import { lazy, memo, Suspense, useState } from "react";
import { useEngine, useQuery } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { raiseIntent } from "../../shell/intents";
import { IconButton } from "../../widgets/Button";
import { ColorField } from "../../widgets/ColorField";
import { showContextMenu, showMenu, type MenuItems } from "../../widgets/Menu";
import { NumberBox } from "../../widgets/NumberField";
import { Checkbox, Select } from "../../widgets/Select";
import { TextField } from "../../widgets/TextField";
import { AssetField } from "./AssetField";
import "./inspector.css";
import { overrideMenu } from "./prefabs";
import type { FieldRow } from "./types";

const Properties = lazy(() => import("./Properties"));

interface RowProps {
  row: FieldRow;
  /** A material. Without it, the row is of the selection or the scene's settings. */
  target?: Id;
  /** Goes before the labels of a texture map's details, which repeat. */
  prefix?: string;
}

function Control({ row, target, prefix = "" }: RowProps) {
  const engine = useEngine();
  const label = prefix + row.label;
  const cancel = () => engine.act({ op: "cancel" });
  const set = (value: unknown, preview?: boolean) =>
    engine.act({ op: "set", field: row.path, target, value, preview });

  switch (row.type) {
    case "numbers":
      return row.parts.map(({ axis, text, fill }) => {
        const subject = { field: axis ? `${row.path}.${axis}` : row.path, target };
        return (
          <NumberBox
            key={subject.field}
            label={axis ? `${label} ${axis.toUpperCase()}` : label}
            {...{ axis, text, fill }}
            unit={axis ? undefined : row.unit}
            onType={(typed) => engine.run({ op: "inspector.type", ...subject, text: typed })}
            onScrub={(scrub) => {
              const command = { op: "inspector.scrub", ...subject, ...scrub };
              const outcome = engine.run(command);
              return scrub.text === undefined ? outcome.catch(engine.report) : outcome;
            }}
            onCancel={cancel}
          />
        );
      });
    case "bool":
      return <Checkbox label={label} checked={row.value} onChange={set} />;
    case "text": {
      const rows = row.path === "note.text" ? 5 : undefined;
      return <TextField label={label} value={row.text ?? ""} rows={rows} onCommit={set} />;
    }
    case "json": {
      const type = (text: string) => engine.run({ op: "inspector.type", field: row.path, text });
      return <TextField label={label} value={row.text ?? ""} onCommit={type} />;
    }
    case "properties":
      return (
        <Suspense>
          <Properties entries={row.entries} />
        </Suspense>
      );
    case "enum":
      return <Select label={label} value={row.value} options={row.options} onChange={set} />;
    case "color":
      return (
        <ColorField
          label={label}
          hex={row.text}
          onChange={(linear, preview) => set([...linear, ...(row.value?.slice(3) ?? [])], preview)}
          onCancel={cancel}
        />
      );
    case "asset": {
      const setMap = (value: Id | null) =>
        engine.act({ op: "inspector.map", field: row.path, target, value });
      return <AssetField {...row} label={label} onChange={target ? setMap : set} />;
    }
    case "slot": {
      const { part } = row;
      const run = () => engine.act({ op: "material.create", assign: true, part });
      return (
        <AssetField
          {...row}
          kind="material"
          extra={[{ label: "New material", picture: <Plus />, run }]}
          onChange={(material) => engine.act({ op: "material.assign", material, part })}
        />
      );
    }
  }
}

const Row = memo(
  function Row({ row, target, prefix }: RowProps) {
    const engine = useEngine();
    const [showsDetails, setShowsDetails] = useState(false);
    const details = row.type === "asset" ? row.details : undefined;
    const reset = () => engine.act({ op: "reset", field: row.path, target });
    const toggleKey = () => {
      engine.act({ op: "key", field: row.path, target, toggle: true });
      raiseIntent(engine, "timeline");
    };
    const menu = (): MenuItems => [
      { label: "Reset to Default", icon: RotateCcw, disabled: !row.resets, run: reset },
      row.keys !== undefined && {
        label: row.keys === "here" ? "Delete Key" : "Set Key",
        icon: Diamond,
        run: toggleKey,
      },
      "-",
      ...(row.overridden ? overrideMenu(engine, row.path) : []),
    ];
    return (
      <div className="field-group">
        <div
          className={row.overridden ? "field overridden" : "field"}
          onContextMenu={(event) => showContextMenu(event, row.label, menu())}
        >
          <span>{row.label}</span>
          <span className="controls">
            <Control row={row} target={target} prefix={prefix} />
            {details && (
              <IconButton
                icon={SlidersHorizontal}
                label={`${row.label} settings`}
                pressed={showsDetails}
                onClick={() => setShowsDetails(!showsDetails)}
              />
            )}
          </span>
          {row.overridden ? (
            <button
              className="icon-button override"
              aria-label={`${row.label} is overridden`}
              title="Overridden: apply or revert"
              aria-haspopup="menu"
              onClick={(event) => showMenu(row.label, event.currentTarget, menu())}
            />
          ) : (
            row.resets && (
              // Tab goes from value to value. The menu key offers the same.
              <IconButton
                icon={RotateCcw}
                label={`Reset ${prefix ?? ""}${row.label}`}
                className="reset"
                tabIndex={-1}
                onClick={reset}
              />
            )
          )}
          {row.keys && (
            <button
              className={`key-button ${row.keys}`}
              aria-label={`${row.keys === "here" ? "Unkey" : "Key"} ${prefix ?? ""}${row.label}`}
              title={
                row.keys === "here"
                  ? "Delete the key at the playhead"
                  : row.keys === "played"
                    ? "The model's clip drives this. An edit sets a key, and your keys then replace the clip's"
                    : "Set a key at the playhead"
              }
              tabIndex={-1}
              onClick={toggleKey}
            />
          )}
        </div>
        {showsDetails && details && (
          <Rows rows={details} target={target} prefix={`${row.label} `} />
        )}
      </div>
    );
  },
  // Each query gives new objects, yet a drag changes only one row.
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

export function Rows({ rows, ...rest }: Omit<RowProps, "row"> & { rows: FieldRow[] }) {
  return (
    <div className="fields">
      {rows.map((row) => (
        <Row key={row.path + row.label} row={row} {...rest} />
      ))}
    </div>
  );
}

/** The fields of "environment" or "render", or those of the "material" that `target` names. */
export function Fields({ component, target }: { component: string; target?: Id }) {
  const rows = useQuery<FieldRow[]>({ op: "inspector.rows", component, target }, [
    "references",
    "materials",
    "library",
    "keys",
    "time",
  ]);
  return <Rows rows={rows} target={target} />;
}
