import { Ellipsis, Globe, Plus, RotateCcw, Trash2 } from "lucide-react";
import { memo, useState } from "react";
import { useEngine, useQuery } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { Button, IconButton } from "../../widgets/Button";
import { showMenu, type MenuItems } from "../../widgets/Menu";
import { TextField } from "../../widgets/TextField";
import { usersText, useMaterial } from "../materials/material";
import { ObjectIcon } from "../objects/ObjectIcon";
import { Fields, Rows } from "./Fields";
import { InstanceBar, overrideMenu } from "./prefabs";
import { Section } from "./Section";
import { SizeRows } from "./SizeRows";
import type { Selection } from "./types";

function Heading({ id, count, name, renamed, icon }: Selection) {
  const engine = useEngine();
  return (
    <div className="inspector-heading">
      <ObjectIcon name={icon} />
      {count > 1 ? (
        <h2>{count.toLocaleString("en")} objects</h2>
      ) : (
        <TextField
          key={id}
          label="Name"
          title={name}
          value={name}
          onCommit={(value) =>
            engine.run({ op: "set", target: id, field: "name", value, spare: true })
          }
        />
      )}
      {renamed && count === 1 && (
        <button
          className="icon-button override"
          aria-label="Name is overridden"
          onClick={(event) => showMenu("Name", event.currentTarget, overrideMenu(engine, "name"))}
        />
      )}
    </div>
  );
}

function ComponentSection({ section }: { section: Selection["sections"][number] }) {
  const engine = useEngine();
  const { key, label, optional, added, rows = [] } = section;
  const menu = (): MenuItems => [
    key !== "mesh" && {
      label: `Reset ${label}`,
      icon: RotateCcw,
      run: () => engine.act({ op: "reset", field: key }),
    },
    optional && {
      label: `Remove ${label}`,
      icon: Trash2,
      run: () => engine.act({ op: "component.remove", component: key }),
    },
    "-",
    ...(added || rows.some((row) => row.overridden) ? overrideMenu(engine, key) : []),
  ];
  const tools = (
    <>
      {added && <span className="badge">Added</span>}
      <IconButton
        icon={Ellipsis}
        label={`${label} menu`}
        aria-haspopup="menu"
        onClick={(event) => showMenu(label, event.currentTarget, menu())}
      />
    </>
  );
  return (
    <Section title={label} tools={tools}>
      <Rows rows={rows} />
      {key === "transform" && <SizeRows />}
    </Section>
  );
}

/** A material is shared, so its section says how many objects an edit would change. */
const MaterialSection = memo(function MaterialSection({ id }: { id: Id }) {
  const engine = useEngine();
  const material = useMaterial(id);
  if (!material) return null;
  const tools = (
    <>
      <span className="muted">{usersText(material.users)}</span>
      {material.users > 1 && (
        <Button onClick={() => engine.act({ op: "material.make_unique", material: id })}>
          Make Unique
        </Button>
      )}
    </>
  );
  return (
    <Section title={material.name} tools={tools}>
      <Fields component="material" target={id} />
    </Section>
  );
});

/** More would bury the rest. The Materials panel edits any. */
const MOST_MATERIALS = 4;

/** A section has dozens of controls, so the first is hidden, and not taken down, while there is none. */
function MaterialSections({ ids: [first, ...rest] }: { ids: Id[] }) {
  const [kept, setKept] = useState(first);
  if (first && first !== kept) setKept(first);
  return (
    <>
      <div className={first ? undefined : "set-aside"}>{kept && <MaterialSection id={kept} />}</div>
      {rest.map((id, index) => (
        <MaterialSection key={index} id={id} />
      ))}
    </>
  );
}

function SelectionView({ selection }: { selection: Selection }) {
  const engine = useEngine();
  const { sections, instance, variant_of: base } = selection;
  const materials = new Set(
    sections
      .flatMap((section) => section.rows ?? [])
      .flatMap((row) => (row.type === "slot" ? (row.value ?? []) : [])),
  );
  const addable = sections
    .filter((section) => !section.rows)
    .map(({ key, label }) => ({
      label,
      run: () => engine.act({ op: "component.add", component: key }),
    }));
  return (
    <>
      <Heading {...selection} />
      {instance && selection.count === 1 && <InstanceBar instance={instance} />}
      {base && selection.count === 1 && <p className="variant-note">A variant of {base}</p>}
      <div className="scroll">
        {sections.map(
          (section) => section.rows && <ComponentSection key={section.key} section={section} />,
        )}
        <MaterialSections ids={[...materials].slice(0, MOST_MATERIALS)} />
        <div className="section add-component">
          <Button
            icon={Plus}
            aria-haspopup="menu"
            disabled={addable.length === 0}
            onClick={(event) => showMenu("Components", event.currentTarget, addable)}
          >
            Add Component
          </Button>
        </div>
      </div>
    </>
  );
}

export function InspectorPanel() {
  const selection = useQuery<Selection | null>({ op: "inspector.selection" }, ["any", "library"]);
  if (selection) return <SelectionView selection={selection} />;
  return (
    <>
      <div className="inspector-heading">
        <Globe className="muted" />
        <h2>Scene settings</h2>
      </div>
      <div className="scroll">
        <Section title="Environment">
          <Fields component="environment" />
        </Section>
        <p className="empty">Select an object to edit it here.</p>
      </div>
    </>
  );
}
