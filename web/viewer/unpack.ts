// The only script that such a page has in the clear. It unpacks inline.ts, and runs it.
import { embeddedFile, runScript } from "./embedded";

async function unpack(viewer: HTMLElement): Promise<void> {
  try {
    runScript(await embeddedFile("viewer.js").text());
  } catch (error) {
    viewer.textContent = "This 3D view needs a newer browser.";
    throw error;
  }
  Reflect.deleteProperty(viewer, "ready");
  return Reflect.get(viewer, "ready") as Promise<void>;
}

// The element is not defined yet, but its `ready` is to be there as soon as the page is.
const viewer = document.querySelector("firefly-viewer");
if (viewer) {
  const value = unpack(viewer);
  value.catch(() => undefined);
  Object.defineProperty(viewer, "ready", { value, configurable: true });
}
