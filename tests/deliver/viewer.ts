// A published page, used as a visitor does.
import type { Page } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { Picture } from "../support/picture";

export const MARKUP = `</script><img src=x onerror="window.ran=1">&amp; "$'`;

export class Visitor {
  readonly requests: string[] = [];
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on(
      "console",
      (message) =>
        ["warning", "error"].includes(message.type()) &&
        !message.text().includes("GL Driver") &&
        this.errors.push(message.text()),
    );
  }

  /** Counts draw calls in `window.draws`. */
  async open(fileOrUrl: string): Promise<this> {
    await this.page.addInitScript(() => {
      const gl = WebGL2RenderingContext.prototype;
      const draw = gl.drawArrays;
      window.draws = 0;
      gl.drawArrays = function (...call) {
        window.draws++;
        draw.apply(this, call);
      };
    });
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.page.goto(fileOrUrl.startsWith("http") ? fileOrUrl : pathToFileURL(fileOrUrl).href);
    await this.get("ready");
    return this;
  }

  get(property: string) {
    return this.page.evaluate((name) => document.querySelector("firefly-viewer")[name], property);
  }

  /** Resolves once three frames have passed without a draw. */
  rest(): Promise<void> {
    return this.page.evaluate(async () => {
      for (
        let still = 0, seen = -1;
        still < 3;
        seen = window.draws, await new Promise(requestAnimationFrame)
      )
        still = seen === window.draws ? still + 1 : 0;
    });
  }

  /** Without the buttons. */
  async picture(): Promise<Picture> {
    const hide = (isHidden: boolean) =>
      this.page.evaluate(
        (force) => document.querySelector("firefly-viewer").toggleAttribute("no-buttons", force),
        isHidden,
      );
    await this.rest();
    await hide(true);
    const picture = new Picture(await this.page.screenshot());
    await hide(false);
    return picture;
  }

  button(name: string) {
    return this.page.getByRole("button", { name });
  }

  async drag(x: number, y: number): Promise<void> {
    await this.page.mouse.move(150, 120);
    await this.page.mouse.down();
    await this.page.mouse.move(150 + x, 120 + y, { steps: 2 });
    await this.page.mouse.up();
  }
}
