// An object's custom properties: a name and a value in each row, and an empty row for one more.
import { X } from "lucide-react";
import { useState } from "react";
import { useEngine } from "../../engine/hooks";
import { IconButton } from "../../widgets/Button";
import { Checkbox } from "../../widgets/Select";
import { TextField } from "../../widgets/TextField";

export default function Properties({ entries }: { entries: { name: string; text: string }[] }) {
  const engine = useEngine();
  const [added, setAdded] = useState<string | null>(null);
  const [isNew] = useState(() => Boolean(document.activeElement?.closest(".add-component")));
  const set = (name: string, change: object) => engine.run({ op: "property", name, ...change });
  const setAtOnce = (name: string, value: unknown) => engine.act({ op: "property", name, value });
  return (
    <div className="properties">
      {entries.map(({ name, text }, index) => (
        <div key={index}>
          <TextField
            label={`Name of ${name}`}
            title={name}
            value={name}
            onCommit={(rename) => set(name, { rename })}
          />
          {(text === "true" || text === "false") && (
            <Checkbox
              label={`${name} is on`}
              checked={text === "true"}
              onChange={(value) => setAtOnce(name, value)}
            />
          )}
          <TextField
            label={name}
            title={text}
            value={text}
            autoFocus={name === added}
            onDone={() => setAdded(null)}
            onCommit={(typed) => set(name, { typed })}
          />
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => setAtOnce(name, null)} />
        </div>
      ))}
      <div>
        <TextField
          label="New property"
          placeholder="New property"
          value=""
          autoFocus={isNew && entries.length === 0}
          onCommit={async (name) => {
            if (!name) return;
            await set("", { rename: name, value: "" });
            setAdded(name.trim());
          }}
        />
      </div>
    </div>
  );
}
