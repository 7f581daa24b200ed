// The selection's width, height and depth. They are measured, and setting one resizes.
import { Link, Unlink } from "lucide-react";
import { useEngine, useQuery } from "../../engine/hooks";
import { IconButton } from "../../widgets/Button";
import { NumberBox } from "../../widgets/NumberField";
import { Store, useStore } from "../../widgets/store";

const SIDES = ["Width", "Height", "Depth"];

const keepsProportions = new Store(false);

export function SizeRows() {
  const engine = useEngine();
  const proportional = useStore(keepsProportions);
  const rows = useQuery<{ inside: boolean; sides: string[] }[]>({ op: "inspector.size" }, [
    "any",
    "library",
  ]);
  return (
    <div className="fields size-rows">
      {rows.map(({ inside, sides }) => (
        <div className="field" key={String(inside)}>
          <span>{inside ? "Inside" : "Size"}</span>
          <span className="controls">
            {sides.map((text, axis) => {
              const command = { op: "inspector.resize", axis, inside, proportional };
              return (
                <NumberBox
                  key={axis}
                  label={`${inside ? "Inside" : "Size"} ${SIDES[axis] ?? ""}`}
                  axis={"xyz"[axis]}
                  text={text}
                  onType={(typed) => engine.run({ ...command, text: typed })}
                  onScrub={(scrub) => {
                    const outcome = engine.run({ ...command, ...scrub });
                    return scrub.text === undefined ? outcome.catch(engine.report) : outcome;
                  }}
                  onCancel={() => engine.act({ op: "cancel" })}
                />
              );
            })}
          </span>
          {!inside && (
            <IconButton
              icon={proportional ? Link : Unlink}
              label="Keep proportions"
              pressed={proportional}
              onClick={() => keepsProportions.set(!proportional)}
            />
          )}
        </div>
      ))}
    </div>
  );
}
