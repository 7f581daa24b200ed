// <firefly-viewer>. Its attributes are its state, and `apply` tells C of them.
import { messageOf } from "../jobs/protocol";
import { Buttons, type Controls } from "./buttons";
import { make } from "./dom";
import { followInput } from "./input";
import { load, type Loaded, type Source } from "./loading";
import { stateOf, VIEW_AT_START, VIEW_WALKING, type ViewerModule } from "./module";
import { Notes } from "./notes";
import type { FireflyViewer, Note, Orbit } from "./package/firefly-viewer";
import { Screen } from "./screen";
import style from "./viewer.css";

/** In the order of OrbitLimits. */
const LIMITS = ["min-distance", "max-distance", "min-pitch", "max-pitch"];
const APPLIED = [
  "shadow",
  "camera",
  "variant",
  "clip",
  "autoplay",
  "exposure",
  "ios-src",
  ...LIMITS,
];

const HINTS = {
  orbit: "Drag or use the arrow keys to turn it. Scroll, pinch, or press + and − to zoom.",
  walk: "Drag to look around. Tap where you want to go, or walk with the arrow keys.",
};

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class ViewerElement extends HTMLElement implements FireflyViewer {
  static source: Source;
  static readonly observedAttributes = ["src", "poster", "alt", ...APPLIED];

  private readonly surface = make("div", { className: "surface", tabIndex: 0 });
  private readonly poster = make("img", { className: "poster", alt: "", hidden: true });
  private readonly message = make("p", { className: "message" });
  private readonly hint = make("p", { className: "hint", id: "hint" });
  private readonly buttons = new Buttons();
  private readonly pinned = new Notes();

  private loading: AbortController | null = null;
  private loaded?: Loaded;
  private screen?: Screen;
  private firstFrame!: { promise: Promise<void>; settle: ((error?: Error) => void) | null };
  private isPlaying = false;
  private showsDimensions = true;

  constructor() {
    super();
    const { surface, pinned } = this;
    surface.setAttribute("role", "application");
    surface.setAttribute("aria-roledescription", "3D view");
    surface.setAttribute("aria-label", "3D view");
    surface.setAttribute("aria-describedby", "hint");
    this.message.setAttribute("role", "status");
    surface.append(pinned.pins);
    this.attachShadow({ mode: "open" }).append(
      make("style", {}, style),
      surface,
      this.poster,
      this.hint,
      this.message,
      pinned.card,
      this.buttons.bar,
    );
    this.addEventListener("keydown", ({ key }) => key === "Escape" && pinned.close());
    followInput(surface, (steer) => {
      this.act(steer);
      this.hint.classList.add("is-read");
      this.dispatchEvent(new Event("orbit"));
    });
    this.expectFirstFrame();
  }

  get ready(): Promise<void> {
    return this.firstFrame.promise;
  }
  get src(): string {
    return this.getAttribute("src") ?? "";
  }
  set src(url: string) {
    this.setAttribute("src", url);
  }
  get camera(): string {
    return this.getAttribute("camera") ?? "";
  }
  set camera(name: string) {
    this.setAttribute("camera", name);
  }
  get variant(): string {
    return this.getAttribute("variant") ?? "";
  }
  set variant(name: string) {
    this.setAttribute("variant", name);
  }
  get clip(): string {
    return this.getAttribute("clip") ?? "";
  }
  set clip(name: string) {
    this.setAttribute("clip", name);
  }
  get cameras(): string[] {
    return this.loaded?.contents.cameras ?? [];
  }
  get variants(): string[] {
    return this.loaded?.contents.variants ?? [];
  }
  get clips(): string[] {
    return this.loaded?.contents.clips ?? [];
  }
  get notes(): Note[] {
    return this.loaded?.contents.notes ?? [];
  }
  get duration(): number {
    return stateOf(this.loaded?.module).duration;
  }
  get paused(): boolean {
    return !this.isPlaying;
  }
  get currentTime(): number {
    return stateOf(this.loaded?.module).seconds;
  }
  set currentTime(seconds: number) {
    this.act((module) => module._view_seek(Number.isFinite(seconds) ? seconds : 0));
  }

  get orbit(): Orbit {
    const { yaw, pitch, distance } = stateOf(this.loaded?.module);
    return { yaw, pitch, distance };
  }

  set orbit({ yaw, pitch, distance }: Orbit) {
    this.act((module) => module._view_orbit(yaw, pitch, distance));
  }

  resetView(): void {
    this.camera = "";
  }

  play(): void {
    this.isPlaying = true;
    if (!this.clips.includes(this.clip) && this.clips[0]) this.clip = this.clips[0];
    this.act();
  }

  pause(): void {
    this.isPlaying = false;
    this.act();
  }

  connectedCallback(): void {
    if (!this.loading && this.src) void this.start();
  }

  /** One that is only being moved keeps its model. */
  disconnectedCallback(): void {
    queueMicrotask(() => this.isConnected || this.stop());
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "src" && value !== old) {
      this.stop();
      if (this.isConnected) this.connectedCallback();
    } else if (name === "poster") {
      if (value) this.poster.src = value;
      this.poster.hidden = !value || !this.firstFrame.settle;
    } else if (name === "alt") {
      this.surface.setAttribute("aria-label", value ?? "3D view");
    } else if (name !== "clip" || value !== old) {
      this.apply(name);
    }
  }

  private expectFirstFrame(): void {
    let settle = null;
    const promise = new Promise<void>(
      (resolve, reject) => (settle = (error?: Error) => (error ? reject(error) : resolve())),
    );
    promise.catch(() => undefined); // the message says why, if nobody asks
    this.firstFrame = { promise, settle };
  }

  private stop(): void {
    this.loading?.abort();
    this.screen?.end();
    [this.loading, this.loaded, this.screen] = [null, undefined, undefined];
    this.buttons.bar.replaceChildren();
    this.pinned.fill([], () => undefined);
    this.message.textContent = this.hint.textContent = "";
    this.poster.hidden = !this.getAttribute("poster");
    if (!this.firstFrame.settle) this.expectFirstFrame();
  }

  private async start(): Promise<void> {
    const { signal } = (this.loading = new AbortController());
    const name = /^(blob|data):/.test(this.src) ? "The model" : this.src;
    this.message.textContent = "Loading…";
    try {
      this.loaded = await load(ViewerElement.source, this.src, signal);
    } catch (error) {
      if (!signal.aborted) this.fail(`${name} cannot be shown: ${messageOf(error)}`);
      return;
    }
    const { module, contents } = this.loaded;
    for (const warning of contents.warnings) console.warn(`${name}: ${warning}`);
    this.pinned.fill(contents.notes, (detail) =>
      this.dispatchEvent(new CustomEvent("note", { detail })),
    );
    module._view_set(false, true, true, 0); // so that it starts where its attributes say
    for (const attribute of APPLIED) this.apply(attribute);
    this.screen = new Screen(module, this.surface, {
      onFrame: () => this.onFrame(module),
      onError: (error) => this.fail(messageOf(error)),
    });
  }

  private fail(message: string): void {
    this.message.textContent = message;
    this.buttons.bar.replaceChildren();
    this.loaded = undefined;
    this.firstFrame.settle?.(new Error(message));
    this.firstFrame.settle = null;
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }

  private onFrame(module: ViewerModule): void {
    this.pinned.place(module);
    if (!this.firstFrame.settle) return;
    this.poster.hidden = true;
    this.message.textContent = "";
    this.firstFrame.settle();
    this.firstFrame.settle = null;
    this.act();
    this.dispatchEvent(new Event("load"));
  }

  /** Has C do something, if there is a model, and shows the outcome. */
  private act(action?: (module: ViewerModule) => void): void {
    const module = this.loaded?.module;
    if (!module) return;
    action?.(module);
    const isAbrupt = isCalm() || this.firstFrame.settle !== null;
    module._view_set(
      this.isPlaying,
      this.showsDimensions,
      isAbrupt,
      Number(this.getAttribute("exposure")),
    );
    const { isWalking, view, pitch } = stateOf(module);
    const isPlan = view >= 0 && pitch > 88; // whose top dimension a hint would cover
    const hint = isWalking ? HINTS.walk : isPlan ? "" : HINTS.orbit;
    if (hint !== this.hint.textContent) {
      this.hint.textContent = hint;
      this.hint.classList.remove("is-read");
      this.message.before(this.hint); // which starts its fading again
    }
    this.buttons.refresh();
    this.screen?.wake();
  }

  private apply(name: string): void {
    const value = this.getAttribute(name);
    const camera = this.cameras.indexOf(this.camera);
    this.act((module) => {
      if (name === "shadow") module._view_shadow(value !== null);
      else if (name === "camera") module._view_choose(camera < 0 ? VIEW_AT_START : camera);
      else if (name === "variant") module._view_variant(this.variants.indexOf(this.variant));
      else if (name === "clip") module._view_clip(this.clips.indexOf(this.clip));
      else if (name === "autoplay" && value !== null && !isCalm()) this.play();
      else if (name === "ios-src" && this.loaded)
        this.buttons.fill(this, this.loaded.contents, this.controls());
      else if (LIMITS.includes(name))
        module._view_limit(LIMITS.indexOf(name), parseFloat(value ?? ""));
    });
  }

  private controls(): Controls {
    const change = (work: () => void) => {
      work();
      this.act();
      this.dispatchEvent(new Event("change"));
    };
    return {
      view: () => stateOf(this.loaded?.module).view,
      chooseView: (view) =>
        change(() => {
          if (view >= 0) this.camera = this.cameras[view] ?? "";
          this.loaded?.module._view_choose(view); // cameras may share a name
          if (view === VIEW_WALKING) this.surface.focus();
        }),
      variant: () => this.variants.indexOf(this.variant),
      chooseVariant: (index) => change(() => (this.variant = this.variants[index] ?? "")),
      playingClip: () => (this.isPlaying ? this.clips.indexOf(this.clip) : -1),
      playClip: (index) =>
        change(() => {
          if (index >= 0) this.clip = this.clips[index] ?? "";
          this.isPlaying = index >= 0;
        }),
      showsDimensions: () => this.showsDimensions,
      toggleDimensions: () => change(() => (this.showsDimensions = !this.showsDimensions)),
      showCredits: () =>
        this.pinned.show({ title: "Credits", text: this.loaded?.contents.credits ?? "" }),
    };
  }
}

export function defineViewer(source: Source): void {
  ViewerElement.source = source;
  if (!customElements.get("firefly-viewer")) customElements.define("firefly-viewer", ViewerElement);
}
