// WebKitGTK, through the few calls of WebDriver that the checks need.
import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { withDisplay } from "../support/display";

export const CONTROL = "\uE009";
export const ENTER = "\uE007";

async function post(url: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

export class WebKit {
  constructor(private readonly session: string) {}

  goto(url: string) {
    return post(`${this.session}/url`, { url });
  }

  /** The value of an expression, once it has settled. */
  evaluate(expression: string) {
    return post(`${this.session}/execute/sync`, { script: `return ${expression}`, args: [] });
  }

  async screenshot() {
    return Buffer.from(await post(`${this.session}/screenshot`), "base64");
  }

  /** Holds all the keys down, and lets them go. */
  async press(...keys: string[]) {
    const each = (type: string) => keys.map((value) => ({ type, value }));
    await this.act({ type: "key", actions: [...each("keyDown"), ...each("keyUp").reverse()] });
  }

  async type(text: string) {
    for (const key of text) await this.press(key);
  }

  /** With one point, it is a click. */
  drag(...points: number[][]) {
    const [first, ...rest] = points.map(([x, y]) => ({ type: "pointerMove", x, y, duration: 50 }));
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    return this.act({ type: "pointer", actions: [first, down, ...rest, up] });
  }

  private act(source: { type: string; actions: unknown[] }) {
    return post(`${this.session}/actions`, { actions: [{ id: source.type, ...source }] });
  }
}

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  listener.close();
  return port;
}

export const withWebKit = (work: (browser: WebKit) => Promise<void>) =>
  withDisplay(async (DISPLAY) => {
    const port = await freePort();
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: { ...process.env, DISPLAY },
      stdio: "ignore",
    });
    const root = `http://127.0.0.1:${port}`;
    try {
      await expect(() => post(`${root}/status`)).toPass();
      const capabilities = { alwaysMatch: { timeouts: { script: 180_000 } } };
      const session = `${root}/session/${(await post(`${root}/session`, { capabilities })).sessionId}`;
      try {
        await work(new WebKit(session));
      } finally {
        await post(session, undefined, "DELETE");
      }
    } finally {
      driver.kill();
    }
  });
