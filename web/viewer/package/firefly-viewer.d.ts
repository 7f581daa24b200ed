/** Where the view is from, about what it looks at. */
export interface Orbit {
  /** Degrees about the upright axis; 0 looks from the front. */
  yaw: number;
  /** Degrees above the level. */
  pitch: number;
  /** Metres. */
  distance: number;
}

export interface Note {
  title: string;
  text: string;
}

export interface FireflyViewerEventMap extends HTMLElementEventMap {
  /** The model has been drawn for the first time. */
  load: Event;
  /** It could not be loaded or drawn. */
  error: ErrorEvent;
  /** The visitor has chosen a camera, a variant or a clip. */
  change: Event;
  /** The visitor has moved the view. */
  orbit: Event;
  /** The visitor has opened a note. */
  note: CustomEvent<Note>;
}

export interface FireflyViewer extends HTMLElement {
  /** Resolves after the first frame of the present `src`, and rejects if there can be none. */
  readonly ready: Promise<void>;

  /** Each of these four is its attribute. "" is the default. */
  src: string;
  camera: string;
  variant: string;
  clip: string;

  /** These are empty until it is ready. */
  readonly cameras: readonly string[];
  readonly variants: readonly string[];
  readonly clips: readonly string[];
  readonly notes: readonly Note[];

  orbit: Orbit;
  /** Goes back to the view that it opened with. */
  resetView(): void;

  /** Of the clip, in seconds. */
  currentTime: number;
  readonly duration: number;
  readonly paused: boolean;
  /** Plays `clip`, or else the first, round and round. */
  play(): void;
  pause(): void;

  addEventListener<Type extends keyof FireflyViewerEventMap>(
    type: Type,
    listener: (event: FireflyViewerEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "firefly-viewer": FireflyViewer;
  }
}
