import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Store, useStore } from "../../widgets/store";

/** By title, so that a section stays folded from one object to the next. */
const folded = new Store<Record<string, boolean>>({});

interface SectionProps {
  title: string;
  /** Stands after the title. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Section({ title, tools, children }: SectionProps) {
  const isOpen = !useStore(folded)[title];
  return (
    <div className="section" role="group" aria-label={title}>
      <h3>
        <button
          aria-expanded={isOpen}
          onClick={() => folded.set({ ...folded.get(), [title]: isOpen })}
        >
          <span className="twisty">
            <ChevronRight />
          </span>
          {title}
        </button>
        {tools && <span className="tools">{tools}</span>}
      </h3>
      {isOpen && children}
    </div>
  );
}
