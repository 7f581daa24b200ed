// An instance in the Inspector: its prefab, and its differences from it.
import { ArrowUpToLine, Ellipsis, SquarePen, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Engine } from "../../engine/engine";
import { useEngine, useStatus } from "../../engine/hooks";
import type { Id } from "../../engine/types";
import { ask } from "../../files/ask";
import { handleIntent } from "../../shell/intents";
import { Button, IconButton } from "../../widgets/Button";
import { Chooser } from "../../widgets/Chooser";
import { Dialog } from "../../widgets/Dialog";
import { Menu, showMenu, type MenuItems } from "../../widgets/Menu";
import { showOverlay } from "../../widgets/overlays";
import { Select } from "../../widgets/Select";
import { ObjectIcon } from "../objects/ObjectIcon";
import { assetChoices } from "./choices";
import "./prefabs.css";
import type { Difference, Differences, InstanceInfo, Selection } from "./types";

/** The arguments by which `prefab.apply` and `prefab.revert` choose differences. */
interface Subject {
  target?: Id;
  field?: string;
  only?: boolean;
  added?: boolean;
}

interface Conflicts {
  /** The first thing that the instances disagree about. */
  about: string;
  instances: { id: Id; name: string }[];
}

function ConflictQuestion({ about, instances }: Conflicts) {
  return (
    <>
      <p>
        These instances disagree about {about}. Whose values should the prefab take where they
        differ? The others keep theirs as overrides.
      </p>
      <div className="choose-one" role="radiogroup" aria-label="Instance to prefer">
        {instances.map(({ id, name }, index) => (
          <label key={id}>
            <input type="radio" name="prefer" value={id} defaultChecked={index === 0} />
            {name}
          </label>
        ))}
      </div>
    </>
  );
}

/** Asks first if the prefab cannot take all of the differences. */
function applyToPrefab(engine: Engine, choice: Subject & { prefab?: Id }): void {
  const conflicts = engine.query<Conflicts | null>({ op: "prefab.conflicts", ...choice });
  if (!conflicts) {
    engine.act({ op: "prefab.apply", ...choice });
    return;
  }
  void ask("Apply to Prefab", <ConflictQuestion {...conflicts} />, ["Apply"]).then((reply) => {
    if (reply) engine.act({ op: "prefab.apply", ...choice, prefer: reply.fields.prefer });
  });
}

function applyItems(engine: Engine, subject: Subject, target = subject.target): MenuItems {
  const { levels } = engine.query<Differences>({ op: "prefab.differences", ...subject, target });
  return levels.map(({ id, name }) => ({
    label: `Apply to ${name}`,
    icon: ArrowUpToLine,
    run: () => applyToPrefab(engine, { ...subject, prefab: id }),
  }));
}

/** For one field or component of the selection. */
export function overrideMenu(engine: Engine, field: string): MenuItems {
  const selection = engine.query<Selection | null>({ op: "inspector.selection" });
  return [
    { label: "Revert", icon: Undo2, run: () => engine.act({ op: "prefab.revert", field }) },
    ...(selection?.instance ? applyItems(engine, { field }, selection.id) : []),
  ];
}

const kindTexts: Record<string, string> = {
  added_component: "added",
  removed_component: "removed",
  added_object: "Added to this instance",
  deleted_object: "Deleted from this instance",
  lost_field: "is no longer in the prefab",
  lost_object: "No longer in the prefab; its overrides are kept",
};

function Change({ kind, field, label, value, prefab_value }: Difference) {
  const engine = useEngine();
  const text = (of: unknown) => engine.query<string>({ op: "inspector.text", field, value: of });
  if (kind !== "field") return `${label ?? ""} ${kindTexts[kind] ?? ""}`;
  return (
    <>
      <span className="what">{label}</span>
      {prefab_value !== undefined && <span className="muted">{text(prefab_value)} → </span>}
      {text(value)}
    </>
  );
}

function Verdict({ name, subject, applies }: { name: string; subject: Subject; applies: boolean }) {
  const engine = useEngine();
  // Not showMenu, because all that lies outside a modal dialog is inert.
  const [menu, setMenu] = useState<{ anchor: Element; items: MenuItems } | null>(null);
  const apply = (anchor: Element) => {
    const items = applyItems(engine, subject);
    if (items.length > 1) setMenu({ anchor, items });
    else applyToPrefab(engine, subject);
  };
  return (
    <>
      <Button
        aria-label={`Revert ${name}`}
        onClick={() => engine.act({ op: "prefab.revert", ...subject, spare: true })}
      >
        Revert
      </Button>
      <Button
        aria-label={`Apply ${name}`}
        disabled={!applies}
        onClick={(event) => apply(event.currentTarget)}
      >
        Apply
      </Button>
      {menu && <Menu label={`Apply ${name}`} {...menu} onClose={() => setMenu(null)} />}
    </>
  );
}

function DifferencesDialog({ instance, close }: { instance: InstanceInfo; close: () => void }) {
  const engine = useEngine();
  const target = instance.root;
  useStatus((status) => status.revisions.history);
  const { levels, count, differences } = engine.query<Differences>({
    op: "prefab.differences",
    target,
  });
  const [level, setLevel] = useState(levels[0]?.id);
  const revertAll = () => {
    close();
    engine.act({ op: "prefab.revert", target, spare: true });
  };
  const applyAll = () => {
    close();
    applyToPrefab(engine, { target, prefab: level });
  };

  const draw = (difference: Difference, index: number) => {
    const { kind, object, field, label } = difference;
    const name = difference.name || "Unknown object";
    const applies = levels.length > 0 && !kind.startsWith("lost");
    const whole = { target: object, only: true, added: kind === "added_object" };
    return (
      <div key={`${object} ${kind} ${field ?? ""}`}>
        {differences[index - 1]?.object !== object && (
          <div className="object">
            <h3 className="grow">{name}</h3>
            {differences[index + 1]?.object === object && (
              <Verdict name={name} subject={whole} applies={applies} />
            )}
          </div>
        )}
        <div className="change">
          <span className="grow">
            <Change {...difference} />
          </span>
          <Verdict
            name={label ? `${label} of ${name}` : name}
            subject={field ? { target: object, field } : whole}
            applies={applies}
          />
        </div>
      </div>
    );
  };

  return (
    <Dialog title={`Differences from ${instance.name}`} className="differences" onClose={close}>
      <div className="scroll">{differences.map(draw)}</div>
      {count === 0 && <p className="empty">This instance is just like its prefab.</p>}
      {count > differences.length && <p className="empty">and {count - differences.length} more</p>}
      <footer>
        {levels.length > 1 && (
          <Select
            label="Prefab to apply all to"
            value={level ?? null}
            options={levels.map(({ id, name }) => ({ value: id, label: `To ${name}` }))}
            onChange={setLevel}
          />
        )}
        <Button disabled={count === 0} onClick={revertAll}>
          Revert All
        </Button>
        <Button primary disabled={count === 0 || !level} onClick={applyAll}>
          Apply All
        </Button>
      </footer>
    </Dialog>
  );
}

function showDifferences(engine: Engine): void {
  const instance = engine.query<Selection | null>({ op: "inspector.selection" })?.instance;
  if (instance) showOverlay((close) => <DifferencesDialog instance={instance} close={close} />);
}

function showReplace(engine: Engine, target?: Id): void {
  const choices = assetChoices(engine, "prefab", (prefab) =>
    engine.act({ op: "prefab.replace", prefab, target, spare: true }),
  );
  showOverlay((close) => (
    <Dialog title="Replace with prefab" className="palette" onClose={close}>
      <Chooser label="Replace with which prefab?" choices={choices} onClose={close} />
    </Dialog>
  ));
}

handleIntent("apply", (engine) => applyToPrefab(engine, {}));
handleIntent("differences", showDifferences);
handleIntent("replace", showReplace);

export function InstanceBar({ instance }: { instance: InstanceInfo }) {
  const engine = useEngine();
  const { root: target, prefab, name, icon, differences, variant_of: base } = instance;
  const item = (label: string, op: string, more?: object) => ({
    label,
    run: () => engine.act({ op, target, ...more }),
  });
  const menu: MenuItems = [
    item("Select Root", "select"),
    "-",
    item(icon === "model" ? "Make Prefab" : "Make Variant", "prefab.create"),
    { label: "Replace with Prefab…", run: () => showReplace(engine, target) },
    "-",
    item("Unpack", "prefab.unpack", { spare: true }),
    item("Unpack Completely", "prefab.unpack", { completely: true, spare: true }),
  ];
  return (
    <div className="instance-bar">
      <ObjectIcon name={icon} />
      <span className="grow" title={`An instance of ${name}`}>
        {name}
        {base && <small title={`${name} is a variant of ${base}`}>Variant of {base}</small>}
      </span>
      <Button disabled={differences === 0} onClick={() => showDifferences(engine)}>
        {differences === 1
          ? "1 difference"
          : `${differences === 0 ? "No" : (differences ?? "List")} differences`}
      </Button>
      {icon === "prefab" && (
        <IconButton
          icon={SquarePen}
          label="Edit prefab"
          onClick={() => engine.act({ op: "prefab.edit", prefab })}
        />
      )}
      <IconButton
        icon={Ellipsis}
        label="Instance menu"
        aria-haspopup="menu"
        onClick={(event) => showMenu("Instance", event.currentTarget, menu)}
      />
    </div>
  );
}
