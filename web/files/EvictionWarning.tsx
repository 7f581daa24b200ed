// Asks the browser to keep its private storage, and says so if it will not.
import { TriangleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useEngine } from "../engine/hooks";
import { raiseIntent } from "../shell/intents";
import type { Storage } from "../storage/storage";
import { Button, IconButton } from "../widgets/Button";

const DISMISSED = "eviction_warning_dismissed";

async function shouldWarn(storage: Storage): Promise<boolean> {
  return !(await storage.persist()) && !(await storage.getSetting(DISMISSED));
}

export function EvictionWarning() {
  const engine = useEngine();
  const [isShown, setShown] = useState(false);
  useEffect(() => void shouldWarn(engine.storage).then(setShown, engine.report), [engine]);
  if (!isShown) return null;

  const dismiss = () => {
    setShown(false);
    engine.storage.setSetting(DISMISSED, true).catch(engine.report);
  };
  return (
    <div className="alert" role="status">
      <TriangleAlert />
      <span>
        The browser refused persistent storage, so it may delete this workspace when space is short
        or after a week without a visit.
      </span>
      <Button onClick={() => raiseIntent(engine, "file.export_workspace")}>Export a Copy</Button>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}
