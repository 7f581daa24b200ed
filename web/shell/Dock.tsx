import {
  DockviewReact,
  type DockviewReadyEvent,
  type DockviewTheme,
  type IDockviewPanelProps,
} from "dockview-react";
import "dockview-react/dist/styles/dockview.css";
import {
  Component,
  Suspense,
  useEffect,
  useState,
  type FunctionComponent,
  type ReactNode,
  type SyntheticEvent,
} from "react";
import { useEngine } from "../engine/hooks";
import { Button } from "../widgets/Button";
import { GAP } from "./grid";
import { startLayout } from "./layout";
import { panels } from "./panels";

/** Keeps one panel's failure from blanking the whole editor. */
class Guard extends Component<{ children: ReactNode }, { problem: string | null }> {
  override state = { problem: null };

  static getDerivedStateFromError = (error: unknown) => ({ problem: String(error) });

  override render() {
    if (!(this.state.problem as string | null)) return this.props.children;
    return (
      <div className="empty" role="alert">
        <p>This panel failed. {this.state.problem}</p>
        <Button onClick={() => this.setState({ problem: null })}>Try again</Button>
      </div>
    );
  }
}

/** A panel behind another's tab is neither downloaded nor kept up to date until it is first seen. */
function OnceSeen({ api, children }: Pick<IDockviewPanelProps, "api"> & { children: ReactNode }) {
  const [isSeen, setSeen] = useState(api.isVisible);
  useEffect(() => {
    const look = () => setSeen((was) => was || api.isVisible);
    const listener = api.onDidVisibilityChange(look);
    look();
    return () => listener.dispose();
  }, [api]);
  return isSeen && <Suspense>{children}</Suspense>;
}

/** For the style sheets. Container queries would do, but double the time of each edit's layout. */
function followWidth(panel: HTMLElement | null): () => void {
  const observer = new ResizeObserver(([entry]) => {
    const width = entry?.contentRect.width;
    if (!panel || !width) return;
    panel.style.setProperty("--panel-width", `${width}px`);
    for (const limit of [260, 480]) panel.toggleAttribute(`data-under-${limit}`, width < limit);
  });
  if (panel) observer.observe(panel);
  return () => observer.disconnect();
}

const components: Record<string, FunctionComponent<IDockviewPanelProps>> = Object.fromEntries(
  panels.map(({ id, title, component: Content }) => [
    id,
    ({ api }) => (
      <section ref={followWidth} className="panel" aria-label={`${title} panel`}>
        <Guard>
          <OnceSeen api={api}>
            <Content />
          </OnceSeen>
        </Guard>
      </section>
    ),
  ]),
);

const theme: DockviewTheme = {
  name: "firefly",
  className: "dockview-theme-dark dock-theme",
  colorScheme: "dark",
  gap: GAP,
  dndTabIndicator: "line",
};

const NoPanels = () => <p className="empty">Open a panel from the View menu.</p>;

/** A tab that kept the focus after a click would take Delete, meant for the selection, and close. */
function releaseTab({ target }: SyntheticEvent): void {
  (target as Element).closest<HTMLElement>(".dv-tab")?.blur();
}

export function Dock({ storedLayout }: { storedLayout: unknown }) {
  const engine = useEngine();
  const onReady = ({ api }: DockviewReadyEvent) => startLayout(engine, api, storedLayout);
  return (
    <main className="dock" onClickCapture={releaseTab} onDragEndCapture={releaseTab}>
      <DockviewReact
        components={components}
        theme={theme}
        watermarkComponent={NoPanels}
        floatingGroupBounds="boundedWithinViewport"
        onReady={onReady}
      />
    </main>
  );
}
