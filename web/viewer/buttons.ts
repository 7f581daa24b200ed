// The bar of buttons under the picture. They only set the element's attributes, as a page could.
import { make } from "./dom";
import { VIEW_OVERVIEW, VIEW_WALKING, type Contents } from "./module";

/** Past this, a list is a menu. */
const MOST_BUTTONS = 4;

export interface Choice {
  label: string;
  isChosen: () => boolean;
  choose: () => void;
}

/** What the buttons do, and what they show. */
export interface Controls {
  view: () => number;
  chooseView(view: number): void;
  variant: () => number;
  chooseVariant(index: number): void;
  playingClip: () => number;
  /** Below 0, it pauses. */
  playClip(index: number): void;
  showsDimensions: () => boolean;
  toggleDimensions(): void;
  showCredits(): void;
}

export class Buttons {
  readonly bar = make("div", { className: "bar" });
  private refreshers: (() => void)[] = [];

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  fill(host: HTMLElement, { cameras, variants, clips, ...contents }: Contents, on: Controls): void {
    const list = (
      names: string[],
      chosen: () => number,
      choose: (index: number) => void,
      first = 0,
    ): Choice[] =>
      names.map((label, i) => ({
        label,
        isChosen: () => chosen() === first + i,
        choose: () => choose(first + i),
      }));
    const chooseView = (view: number) => on.chooseView(view);
    const playClip = (index: number) => on.playClip(index === on.playingClip() ? -1 : index);
    const views = [
      ...list(
        cameras.length || contents.walks ? ["Overview"] : [],
        on.view,
        chooseView,
        VIEW_OVERVIEW,
      ),
      ...list(contents.walks ? ["Walk"] : [], on.view, chooseView, VIEW_WALKING),
      ...list(cameras, on.view, chooseView),
    ];
    this.refreshers = [];
    this.bar.replaceChildren(
      ...this.group("View", views),
      ...this.group(
        "Colourway",
        list(variants, on.variant, (index) => on.chooseVariant(index)),
      ),
      ...this.group(
        "Animation",
        list(
          clips.map((name) => `▶ ${name}`),
          on.playingClip,
          playClip,
        ),
        () => on.playClip(-1),
      ),
      make("div", { className: "group" }, ...this.extras(host, contents, on)),
    );
    this.refresh();
  }

  private toggle({ label, isChosen, choose }: Choice): HTMLElement {
    const button = make("button", { onclick: choose, title: label }, label);
    this.refreshers.push(() => button.setAttribute("aria-pressed", String(isChosen())));
    return button;
  }

  private group(label: string, choices: Choice[], chooseNone?: () => void): HTMLElement[] {
    const group = make("div", { className: "group" });
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    if (choices.length <= MOST_BUTTONS) {
      group.append(...choices.map((choice) => this.toggle(choice)));
      return choices.length ? [group] : [];
    }
    const menu = make(
      "select",
      {},
      make("option", { disabled: !chooseNone }, chooseNone ? "No animation" : label),
      ...choices.map((choice) => make("option", {}, choice.label)),
    );
    menu.setAttribute("aria-label", label);
    menu.onchange = () => (choices[menu.selectedIndex - 1]?.choose ?? chooseNone)?.();
    this.refreshers.push(
      () => (menu.selectedIndex = 1 + choices.findIndex(({ isChosen }) => isChosen())),
    );
    group.append(menu);
    return [group];
  }

  private extras(
    host: HTMLElement,
    { measures, credits }: Pick<Contents, "measures" | "credits">,
    on: Controls,
  ): HTMLElement[] {
    const ar = host.getAttribute("ios-src");
    // Quick Look takes only a link that holds a picture.
    const link = make("a", { rel: "ar", href: ar ?? "" }, make("img", { alt: "" }), "View in AR");
    const isFull = () => document.fullscreenElement === host;
    const toggleFull = () => void (isFull() ? document.exitFullscreen() : host.requestFullscreen());
    host.onfullscreenchange = () => this.refresh();
    return [
      measures &&
        this.toggle({
          label: "Dimensions",
          isChosen: on.showsDimensions,
          choose: () => on.toggleDimensions(),
        }),
      credits !== "" && make("button", { onclick: () => on.showCredits() }, "Credits"),
      ar !== null && link.relList.supports("ar") && link,
      document.fullscreenEnabled &&
        this.toggle({ label: "Full screen", isChosen: isFull, choose: toggleFull }),
    ].filter((each) => each !== false);
  }
}
