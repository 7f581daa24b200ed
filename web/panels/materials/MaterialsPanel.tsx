import { Copy, MousePointer2, PaintBucket, Pencil, Plus, Unlink } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { useEngine, useQuery } from "../../engine/hooks";
import type { Command, Id } from "../../engine/types";
import { IconButton } from "../../widgets/Button";
import { startAssetDrag } from "../../widgets/drag";
import { showContextMenu, type MenuItem } from "../../widgets/Menu";
import { SearchField, TextField } from "../../widgets/TextField";
import { Thumbnail } from "../../widgets/Thumbnail";
import { useVirtual } from "../../widgets/virtual";
import { Fields } from "../inspector/Fields";
import { usersText, useMaterial, type Material } from "./material";
import "./materials.css";

interface Listing {
  rows: Material[];
  total: number;
  /** Of the chosen material, or -1. */
  index: number;
}

export function MaterialsPanel() {
  const engine = useEngine();
  const { ref, first, count, columns, frame, reveal } = useVirtual(102, 84);
  const [search, setSearch] = useState("");
  const [current, setCurrent] = useState<Id | null>(null);
  const [renaming, setRenaming] = useState(false);
  const { rows, total, index } = useQuery<Listing>(
    { op: "materials.rows", first, count, search, current },
    ["materials", "references", "tree"],
  );
  const material = useMaterial(current);
  // One is always chosen, so that the first click does not push the swatches aside.
  if (!material && rows[0]) setCurrent(rows[0].id);
  useEffect(() => reveal(index), [reveal, index]);

  /** Runs a command that makes a material, and asks for its name. */
  const make = (command: Command) => {
    void engine.run<Id>(command).then(
      (id) => {
        setSearch("");
        setCurrent(id);
        setRenaming(true);
      },
      (error: unknown) => engine.report(error),
    );
  };
  const create = () => make({ op: "material.create" });
  const assign = (id: Id) => engine.act({ op: "material.assign", material: id });

  const deeds = (id: Id) =>
    [
      { label: "Assign to Selection", icon: PaintBucket, run: () => assign(id) },
      {
        label: "Select Users",
        icon: MousePointer2,
        run: () => engine.act({ op: "select.material", material: id }),
      },
      {
        label: "Duplicate Material",
        icon: Copy,
        run: () => make({ op: "material.duplicate", material: id }),
      },
    ] satisfies MenuItem[];

  const menu = (id: Id | null) => [
    ...(id ? [...deeds(id), { label: "Rename", icon: Pencil, run: () => setRenaming(true) }] : []),
    "-" as const,
    { label: "New Material", icon: Plus, run: create },
    {
      label: "Make the Selection's Unique",
      icon: Unlink,
      run: () => engine.act({ op: "material.make_unique" }),
    },
  ];

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = ({ ...steps, Home: -total, End: total } as Record<string, number>)[event.key];
    if (step) {
      const at = Math.max(0, Math.min(index + step, total - 1));
      const found = engine.query<Listing>({ op: "materials.rows", first: at, count: 1, search });
      setCurrent(found.rows[0]?.id ?? null);
    } else if (event.key === "F2" && material) setRenaming(true);
    else if (event.key === "Enter" && material) assign(material.id);
    // Here, Delete must not reach the selected objects.
    else if (event.key !== "Delete" && event.key !== "Backspace") return;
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
        showContextMenu(event, name, menu(id));
      }}
    >
      <Thumbnail id={id} />
      {renaming && id === current ? (
        <TextField
          label="New name"
          autoFocus
          value={name}
          onCommit={rename(id)}
          onDone={() => {
            setRenaming(false);
            if (document.activeElement === document.body) ref.current?.focus();
          }}
        />
      ) : (
        <>
          <span className="clipped">{name}</span>
          <small>{usersText(users)}</small>
        </>
      )}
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
          onContextMenu={(event) => showContextMenu(event, "Materials", menu(material && current))}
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
            {deeds(material.id).map(({ label, icon, run }) => (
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
