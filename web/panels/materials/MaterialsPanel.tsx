import {
  Circle,
  Copy,
  MousePointer2,
  PaintBucket,
  Pencil,
  Plus,
  Trash2,
  Unlink,
} from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { useEngine, useQuery, useStatus } from "../../engine/hooks";
import type { Command, Id } from "../../engine/types";
import { IconButton } from "../../widgets/Button";
import { startAssetDrag } from "../../widgets/drag";
import { showContextMenu, type MenuItem } from "../../widgets/Menu";
import { SearchField, TextField } from "../../widgets/TextField";
import { Thumbnail } from "../../widgets/Thumbnail";
import { tileAfterKey, TileCaption, useRenaming } from "../../widgets/tiles";
import { useVirtual } from "../../widgets/virtual";
import { Fields } from "../inspector/Fields";
import { deleteItem } from "../workspace/items";
import { usersText, useMaterial, type Material } from "./material";
import "./materials.css";

interface Listing {
  rows: Material[];
  total: number;
  /** Of the chosen material, or -1. */
  index: number;
}

export default function MaterialsPanel() {
  const engine = useEngine();
  const { ref, first, count, columns, frame, reveal } = useVirtual(102, 84);
  const [search, setSearch] = useState("");
  const [current, setCurrent] = useState<Id | null>(null);
  const { renaming, startRenaming, endRenaming } = useRenaming(ref);
  const { rows, total, index } = useQuery<Listing>(
    { op: "materials.rows", first, count, search, current },
    ["materials", "references", "tree"],
  );
  const material = useMaterial(current);
  // One is always chosen, so that the first click does not push the swatches aside.
  if (!material && rows[0]) setCurrent(rows[0].id);
  useEffect(() => reveal(index), [reveal, index]);
  const assets = useStatus((status) => status.revisions.assets);
  useEffect(() => engine.act({ op: "material.want", asset: current }), [engine, current, assets]);

  /** Runs a command that makes a material, and asks for its name. */
  const make = (command: Command) =>
    void engine.run<Id>(command).then((id) => {
      setSearch("");
      setCurrent(id);
      startRenaming();
    }, engine.report);
  const create = () => make({ op: "material.create" });
  const assign = (id: Id) => engine.act({ op: "material.assign", material: id });
  const remove = ({ id, name }: Material) =>
    void deleteItem(engine, { kind: "material", id, name }).catch(engine.report);

  const deeds = (subject: Material) =>
    [
      { label: "Assign to Selection", icon: PaintBucket, run: () => assign(subject.id) },
      {
        label: "Select Users",
        icon: MousePointer2,
        run: () => engine.act({ op: "select.material", material: subject.id }),
      },
      {
        label: "Duplicate Material",
        icon: Copy,
        run: () => make({ op: "material.duplicate", material: subject.id }),
      },
      { label: "Delete Material", icon: Trash2, shortcut: "Delete", run: () => remove(subject) },
    ] satisfies MenuItem[];

  const menu = (subject: Material | null) => [
    ...(subject
      ? [{ label: "Rename", icon: Pencil, shortcut: "F2", run: startRenaming }, ...deeds(subject)]
      : []),
    "-" as const,
    { label: "New Material", icon: Plus, run: create },
    {
      label: "Make Selection's Materials Unique",
      icon: Unlink,
      run: () => engine.act({ op: "material.make_unique" }),
    },
  ];

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const at = tileAfterKey(event, index, total, columns);
    if (at >= 0) {
      const found = engine.query<Listing>({ op: "materials.rows", first: at, count: 1, search });
      setCurrent(found.rows[0]?.id ?? null);
    } else if (!["Enter", "F2", "Delete", "Backspace"].includes(event.key)) return;
    else if (material && event.key === "Enter") assign(material.id);
    else if (material && event.key === "F2") startRenaming();
    else if (material) remove(material);
    event.preventDefault();
  };

  const rename = (id: Id) => (value: string) =>
    engine.run({ op: "set", target: id, field: "name", value });

  const drawTile = ({ id, name, users }: Material) => (
    <div
      key={id}
      id={`material-${id}`}
      className="tile"
      role="option"
      aria-label={name}
      aria-selected={id === current}
      title={`${name}\nDrag it onto an object, or double-click to assign it to the selection.`}
      draggable={!renaming}
      onDragStart={(event) => startAssetDrag(event, { kind: "material", id })}
      onClick={() => setCurrent(id)}
      onDoubleClick={() => renaming || assign(id)}
      onContextMenu={(event) => {
        setCurrent(id);
        showContextMenu(event, name, menu({ id, name, users }));
      }}
    >
      <Thumbnail id={id} fallback={<Circle />} />
      <TileCaption
        name={name}
        note={usersText(users)}
        isRenaming={renaming && id === current}
        onRename={rename(id)}
        onDone={endRenaming}
      />
    </div>
  );

  return (
    <div className="materials">
      <div className="panel">
        <div className="panel-bar">
          <SearchField label="Search materials" value={search} onChange={setSearch} />
          <IconButton icon={Plus} label="New material" onClick={create} />
        </div>
        <div
          ref={ref}
          className="scroll list"
          role="listbox"
          aria-label="Materials"
          aria-activedescendant={current ? `material-${current}` : undefined}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onContextMenu={(event) => showContextMenu(event, "Materials", menu(material))}
        >
          <div style={frame(total)}>{rows.map(drawTile)}</div>
          {total === 0 && (
            <p className="empty">
              {search
                ? "No material has such a name."
                : "Make a material with +, or import a model."}
            </p>
          )}
        </div>
      </div>
      {material && (
        <div className="panel material-editor" role="group" aria-label="Chosen material">
          <div className="panel-bar">
            <TextField label="Material name" value={material.name} onCommit={rename(material.id)} />
            {deeds(material).map(({ label, icon, run }) => (
              <IconButton key={label} label={label} icon={icon} onClick={run} />
            ))}
          </div>
          <div className="scroll">
            <Fields component="material" target={material.id} />
          </div>
        </div>
      )}
    </div>
  );
}
