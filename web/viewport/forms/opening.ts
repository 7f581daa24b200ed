// The forms are loaded when the first is asked for.
import type { ReactNode } from "react";
import { handleIntent } from "../../shell/intents";
import { showPanel } from "../../shell/layout";
import { Store } from "../../widgets/store";

export const openForm = new Store<ReactNode>(null);

for (const op of ["array", "room", "scatter", "randomise"] as const)
  handleIntent(op, async (engine) => {
    showPanel("scene");
    await (await import("./forms")).showForm(engine, op);
  });

handleIntent("model", async (engine) => (await import("./ModelDialog")).showModelDialog(engine));
