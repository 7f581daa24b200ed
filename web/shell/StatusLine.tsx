import { CircleAlert, Info, MessageSquareText, TriangleAlert, X } from "lucide-react";
import { useEffect, useState, useSyncExternalStore, type ReactNode } from "react";
import { useEngine, useQuery, useStatus } from "../engine/hooks";
import type { Notice } from "../engine/types";
import { Button, IconButton } from "../widgets/Button";
import { showOverlay } from "../widgets/overlays";
import { Popover } from "../widgets/Popover";
import { useIntent } from "./intents";

const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };
const SECONDS_SHOWN = { info: 8, warning: 30, error: 30 };
const MOST_OFFERS = 3;

function NoticeLine({ notice, children }: { notice: Notice; children?: ReactNode }) {
  const Icon = icons[notice.level];
  return (
    <div className={`notice ${notice.level}`}>
      <Icon role="img" aria-label={notice.level} />
      <span className="grow" title={notice.text}>
        {notice.text}
      </span>
      {children}
    </div>
  );
}

/** A notice that asks for a decision stays in sight until it gets one, or until the scene that it
 * is about is saved, reopened or left. */
function Offers({ notices }: { notices: readonly Notice[] }) {
  const engine = useEngine();
  const [settled, setSettled] = useState<readonly Notice[]>([]);
  const file = useStatus((status) => status.scene.file);
  const unsaved = useStatus((status) => status.scene.unsaved);
  const [seen, setSeen] = useState({ file, unsaved });
  if (file !== seen.file || unsaved !== seen.unsaved) {
    setSeen({ file, unsaved });
    if (file !== seen.file || !unsaved) setSettled(notices);
  }
  // A model's own settings answer the questions about its size and axis.
  useIntent("model.changed", () =>
    setSettled([...settled, ...notices.filter(({ offers }) => offers?.[0]?.command.op === "set")]),
  );
  const waiting = notices.filter((notice) => notice.offers?.length && !settled.includes(notice));
  const settle = (notice: Notice) =>
    setSettled([...settled, ...waiting.filter((other) => other.text === notice.text)]);
  const distinct = new Map(waiting.map((notice) => [notice.text, notice]));
  return (
    <div className="offers" role="log" aria-label="Offers">
      {[...distinct.values()].slice(-MOST_OFFERS).map((notice) => (
        <NoticeLine key={notice.text} notice={notice}>
          {notice.offers?.map(({ label, command, sequel }) => (
            <Button
              key={label}
              onClick={() => {
                settle(notice);
                engine.run(command).then(() => sequel && engine.act(sequel), engine.report);
              }}
            >
              {label}
            </Button>
          ))}
          <IconButton icon={X} label="Dismiss" onClick={() => settle(notice)} />
        </NoticeLine>
      ))}
    </div>
  );
}

function Work() {
  const engine = useEngine();
  const progress = useSyncExternalStore(engine.subscribe, () => engine.progress);
  const task = useStatus((status) => status.task);
  const canCancel = useStatus((status) => status.can_cancel) || progress !== null;
  const text = progress?.text ?? task;
  if (!text) return null;
  return (
    <div>
      {text}
      <progress aria-label={text} value={progress?.fraction ?? undefined} />
      {canCancel && <Button onClick={() => engine.act({ op: "work.cancel" })}>Cancel</Button>}
    </div>
  );
}

function Counts() {
  const counts = useQuery<{ objects: number; selected: number }>({ op: "tree.counts" }, [
    "tree",
    "selection",
  ]);
  return (
    <span>
      {counts.selected > 0 && `${counts.selected.toLocaleString("en")} selected of `}
      {counts.objects.toLocaleString("en")} {counts.objects === 1 ? "object" : "objects"}
    </span>
  );
}

export function StatusLine() {
  const engine = useEngine();
  const notices = useSyncExternalStore(engine.subscribe, () => engine.notices);
  const [expired, setExpired] = useState<Notice>();
  const latest = notices.findLast((notice) => !notice.offers?.length);
  const troubles = notices.filter((notice) => notice.level !== "info").length;

  useEffect(() => {
    const timer = latest && setTimeout(() => setExpired(latest), SECONDS_SHOWN[latest.level] * 1e3);
    return () => clearTimeout(timer);
  }, [latest]);

  const showMessages = (anchor: Element) =>
    showOverlay((close) => (
      <Popover aria-label="Messages" className="messages" anchor={anchor} onClose={close}>
        {notices.toReversed().map((notice, index) => (
          <NoticeLine key={index} notice={notice} />
        ))}
        {notices.length === 0 && <p className="empty">There are no messages.</p>}
      </Popover>
    ));

  return (
    <footer className="status-line">
      <div className="grow" role="status">
        {latest && latest !== expired && <NoticeLine notice={latest} />}
      </div>
      <Work />
      <Counts />
      <Button
        icon={troubles ? TriangleAlert : MessageSquareText}
        aria-label="Messages"
        title="Earlier messages"
        onClick={(event) => showMessages(event.currentTarget)}
      >
        {troubles || null}
      </Button>
      <Offers notices={notices} />
    </footer>
  );
}
