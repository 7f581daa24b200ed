// Asks which version to keep of what both this editor and another writer have changed.
import { GitMerge } from "lucide-react";
import { useEffect } from "react";
import type { Engine } from "../engine/engine";
import { useEngine, useQuery, useStatus } from "../engine/hooks";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { showOverlay } from "../widgets/overlays";

interface Conflict {
  id: string;
  name: string;
  file: string;
  fields: { field: string; mine: string; theirs: string }[];
}

type Side = "mine" | "theirs";

const keep = (engine: Engine, side: Side, target?: string): void =>
  engine.act({ op: "conflict.resolve", keep: side, target });

function ConflictRows({ conflict }: { conflict: Conflict }) {
  const engine = useEngine();
  const { id, name, file, fields } = conflict;
  return (
    <tbody aria-label={name}>
      <tr>
        <th scope="rowgroup">
          <b>{name}</b> <span className="muted">{file}</span>
        </th>
        <td>
          <Button onClick={() => keep(engine, "mine", id)}>Keep Mine</Button>
        </td>
        <td>
          <Button onClick={() => keep(engine, "theirs", id)}>Take Theirs</Button>
        </td>
      </tr>
      {fields.map(({ field, mine, theirs }, index) => (
        <tr key={index}>
          <th scope="row">{field}</th>
          <td>{mine}</td>
          <td>{theirs}</td>
        </tr>
      ))}
    </tbody>
  );
}

function ConflictsDialog({ onEnd }: { onEnd: (isSettled: boolean) => void }) {
  const engine = useEngine();
  const conflicts = useQuery<Conflict[]>({ op: "conflicts" }, ["history", "any"]);
  useEffect(() => {
    if (conflicts.length === 0) onEnd(true);
  }, [conflicts, onEnd]);
  return (
    <Dialog title="Changed outside this editor" className="conflicts" onClose={() => onEnd(false)}>
      <p>
        Another tab or program has changed the same things as you. Everything else that either of
        you changed is merged already. Undo takes a choice back.
      </p>
      <div className="conflict-list" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              <th>Mine</th>
              <th>Theirs</th>
            </tr>
          </thead>
          {conflicts.map((conflict) => (
            <ConflictRows key={conflict.id} conflict={conflict} />
          ))}
        </table>
      </div>
      <footer>
        <Button onClick={() => onEnd(false)}>Decide Later</Button>
        <Button onClick={() => keep(engine, "mine")}>Keep All Mine</Button>
        <Button onClick={() => keep(engine, "theirs")}>Take All Theirs</Button>
      </footer>
    </Dialog>
  );
}

/** Gives whether the user has settled them all. */
export function resolveConflicts(engine: Engine): Promise<boolean> {
  if (engine.status.conflict_count === 0) {
    engine.notify({ level: "info", text: "There are no conflicts." });
    return Promise.resolve(true);
  }
  return new Promise((resolve) => {
    showOverlay((close) => (
      <ConflictsDialog
        onEnd={(isSettled) => {
          close();
          resolve(isSettled);
        }}
      />
    ));
  });
}

export function ConflictAlert() {
  const engine = useEngine();
  if (useStatus((status) => status.conflict_count) === 0) return null;
  return (
    <div className="alert" role="alert">
      <GitMerge />
      <span>
        <b>Some of your changes conflict with changes made outside this editor.</b> Yours are shown,
        and both are kept until you choose.
      </span>
      <Button onClick={() => void resolveConflicts(engine)}>Resolve…</Button>
    </div>
  );
}
