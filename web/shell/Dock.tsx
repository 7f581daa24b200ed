import {
  DockviewReact,
  type DockviewReadyEvent,
  type DockviewTheme,
  type IDockviewPanelProps,
} from "dockview-react";
import "dockview-react/dist/styles/dockview.css";
import { Component, Suspense, type FunctionComponent, type ReactNode } from "react";
import { useEngine } from "../engine/hooks";
import { Button } from "../widgets/Button";
import { keepLayout, startLayout } from "./layout";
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

const components: Record<string, FunctionComponent<IDockviewPanelProps>> = Object.fromEntries(
  panels.map(({ id, title, component: Content }) => [
    id,
    () => (
      <section className="panel" aria-label={`${title} panel`}>
        <Guard>
          <Suspense>
            <Content />
          </Suspense>
        </Guard>
      </section>
    ),
  ]),
);

const theme: DockviewTheme = {
  name: "firefly",
  className: "dockview-theme-dark dock-theme",
  colorScheme: "dark",
  gap: 3,
  dndTabIndicator: "line",
};

const NoPanels = () => <p className="empty">Open a panel from the View menu.</p>;

export function Dock({ storedLayout }: { storedLayout: unknown }) {
  const engine = useEngine();
  const onReady = ({ api }: DockviewReadyEvent) => {
    startLayout(api, panels, storedLayout);
    api.onDidLayoutChange(() => keepLayout(engine, api.toJSON()));
  };
  return (
    <main className="dock">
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
