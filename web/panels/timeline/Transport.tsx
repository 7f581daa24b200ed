// The bar above the Timeline: playing, the range, the clip, and how keys are made.
import {
  ChartSpline,
  ChevronFirst,
  ChevronLeft,
  ChevronRight,
  CircleDot,
  Diamond,
  Ellipsis,
  Pause,
  Play,
  Repeat,
} from "lucide-react";
import { useEngine, useStatus } from "../../engine/hooks";
import type { Command } from "../../engine/types";
import { menuItems } from "../../shell/actions";
import { Button, IconButton } from "../../widgets/Button";
import { showMenu } from "../../widgets/Menu";
import { NumberBox, NumberField } from "../../widgets/NumberField";
import { Select } from "../../widgets/Select";
import { usePlayhead } from "./playhead";
import type { Sheet } from "./types";

function Time() {
  const engine = useEngine();
  const value = Math.round(usePlayhead() * 1000) / 1000;
  const onChange = (seconds: number) => engine.act({ op: "time", seconds });
  return <NumberField label="Time" unit="s" min={0} max={16000} {...{ value, onChange }} />;
}

function Setting(props: {
  name: string;
  label: string;
  unit: string;
  value: number;
  title?: string;
}) {
  const engine = useEngine();
  const field = `timeline.${props.name}`;
  return (
    <label className="timeline-setting" title={props.title}>
      {props.name !== "fps" && <span className="muted">{props.label}</span>}
      <NumberBox
        label={props.label}
        unit={props.unit}
        text={engine.query<string>({ op: "number.format", value: props.value })}
        onType={(text) => engine.run({ op: "inspector.type", field, text: text || "0" })}
        onScrub={(scrub) =>
          engine.act({ op: "inspector.scrub", field, text: String(props.value), ...scrub })
        }
        onCancel={() => engine.act({ op: "cancel" })}
      />
    </label>
  );
}

interface TransportProps {
  sheet: Sheet;
  showsCurves: boolean;
  onCurves: (shows: boolean) => void;
}

export function Transport({ sheet, showsCurves, onCurves }: TransportProps) {
  const engine = useEngine();
  const isPlaying = useStatus((status) => status.playing);
  const autoKeys = useStatus((status) => status.auto_key);
  const does = (command: Command) => ({ onClick: () => engine.act(command) });
  const { start, fps, loop } = sheet.settings;
  return (
    <div className="panel-bar transport">
      <IconButton
        icon={ChevronFirst}
        label="Go to start"
        shortcut="Shift+Space"
        {...does({ op: "time", to: "start" })}
      />
      <IconButton
        icon={ChevronLeft}
        label="Previous key"
        shortcut="<"
        {...does({ op: "time", to: "previous_key" })}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        shortcut="Space"
        className="play"
        {...does({ op: "play" })}
      />
      <IconButton
        icon={ChevronRight}
        label="Next key"
        shortcut=">"
        {...does({ op: "time", to: "next_key" })}
      />
      <IconButton
        icon={Repeat}
        label="Repeat"
        pressed={loop}
        {...does({ op: "set", field: "timeline.loop", value: !loop })}
      />
      <Time />
      <IconButton icon={Diamond} label="Key the selection" shortcut="K" {...does({ op: "key" })} />
      <Button
        icon={CircleDot}
        className="button auto-key"
        title="Every edit sets a key (Shift+K)"
        aria-pressed={autoKeys}
        {...does({ op: "auto_key" })}
      >
        Auto-key
      </Button>
      <IconButton
        icon={ChartSpline}
        label="Curves"
        pressed={showsCurves}
        onClick={() => onCurves(!showsCurves)}
      />
      <span className="grow" />
      <Setting name="start" label="From" unit="s" value={start} />
      <Setting
        name="end"
        label="To"
        unit="s"
        value={sheet.end}
        title="Clear it to end where the animation does"
      />
      <Setting name="fps" label="Frame rate" unit="fps" value={fps} />
      <Select
        label="Current clip"
        value={sheet.clip}
        options={sheet.clips.map((value) => ({ value, label: value }))}
        onChange={(name) => engine.act({ op: "clip.choose", name })}
      />
      <IconButton
        icon={Ellipsis}
        label="Clip menu"
        aria-haspopup="menu"
        onClick={(event) =>
          showMenu("Clip", event.currentTarget, menuItems(engine, "Animate/Clip"))
        }
      />
    </div>
  );
}
