// Two GLBs side by side in viewers, which turn together.
import { useEffect, useRef } from "react";
import type { Bytes } from "../../jobs/protocol";
import type { FireflyViewer } from "../../viewer/package/firefly-viewer";

function useViewer(label: string, glb: Bytes | undefined, all: Set<FireflyViewer>) {
  const holder = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!glb) return;
    void import(new URL("firefly-viewer.js", import.meta.url).href);
    const viewer = document.createElement("firefly-viewer");
    const url = URL.createObjectURL(new Blob([glb]));
    const others = () => [...all].filter((other) => other !== viewer);
    for (const [name, value] of Object.entries({ src: url, alt: label, "no-buttons": "" }))
      viewer.setAttribute(name, value);
    viewer.addEventListener("load", () => {
      for (const other of others()) viewer.orbit = other.orbit;
      all.add(viewer);
    });
    viewer.addEventListener("orbit", () => {
      for (const other of others()) other.orbit = viewer.orbit;
    });
    holder.current?.append(viewer);
    return () => {
      all.delete(viewer);
      viewer.remove();
      URL.revokeObjectURL(url);
    };
  }, [label, glb, all]);
  return (
    <figure ref={holder}>
      <figcaption>{label}</figcaption>
    </figure>
  );
}

const shown = new Set<FireflyViewer>();

export function Comparison({ before, after }: { before?: Bytes; after?: Bytes }) {
  return (
    <div className="comparison">
      {useViewer("Before", before, shown)}
      {useViewer("After", after, shown)}
    </div>
  );
}
