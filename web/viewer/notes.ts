// The notes' pins, which follow their places, and the card that shows one.
import { make } from "./dom";
import { floatsAt, type ViewerModule } from "./module";
import type { Note } from "./package/firefly-viewer";

const [OFF_SCREEN, BEHIND] = [0, 1];

export class Notes {
  readonly pins = make("div", { className: "pins" });
  readonly card = make("div", { className: "card", hidden: true });
  private opener: HTMLElement | null = null;

  constructor() {
    this.card.setAttribute("role", "status");
  }

  fill(notes: Note[], onOpen: (note: Note) => void): void {
    this.close();
    this.pins.replaceChildren(
      ...notes.map((note, index) => {
        const pin = make("button", { title: note.title, hidden: true }, String(index + 1));
        pin.setAttribute("aria-label", `Note ${index + 1}: ${note.title}`);
        pin.setAttribute("aria-expanded", "false");
        pin.onclick = () => {
          if (this.opener === pin) this.close();
          else this.show(note, pin);
          if (this.opener) onOpen(note);
        };
        return pin;
      }),
    );
  }

  place(module: ViewerModule): void {
    for (const [index, pin] of ([...this.pins.children] as HTMLElement[]).entries()) {
      const [x = 0, y = 0, state] = floatsAt(module, module._view_note(index), 3);
      pin.hidden = state === OFF_SCREEN;
      pin.classList.toggle("behind", state === BEHIND);
      pin.style.translate = `${x}px ${y}px`;
    }
  }

  show({ title, text }: Note, opener: HTMLElement | null = null): void {
    this.close();
    this.opener = opener;
    opener?.setAttribute("aria-expanded", "true");
    const close = make("button", { onclick: () => this.close() }, "×");
    close.setAttribute("aria-label", "Close");
    this.card.hidden = false;
    this.card.replaceChildren(close, make("h2", {}, title), make("p", {}, text));
  }

  close(): void {
    if (this.card.matches(":focus-within")) this.opener?.focus();
    this.opener?.setAttribute("aria-expanded", "false");
    this.opener = null;
    this.card.hidden = true;
  }
}
