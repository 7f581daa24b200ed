import { useEffect, useState } from "react";
import { useEngine, useStatus } from "../../engine/hooks";

/** The playhead's time, at every frame while it plays. Use it in small components. */
export function usePlayhead(): number {
  const engine = useEngine();
  const told = useStatus((status) => status.revisions.time);
  const isPlaying = useStatus((status) => status.playing);
  const [now, setNow] = useState<number | null>(null);
  useEffect(() => {
    if (!isPlaying) return;
    let request = requestAnimationFrame(function look() {
      setNow(engine.query<number>({ op: "timeline.now" }));
      request = requestAnimationFrame(look);
    });
    return () => {
      cancelAnimationFrame(request);
      setNow(null);
    };
  }, [engine, isPlaying]);
  return now ?? told;
}
