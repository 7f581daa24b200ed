// Objects travel as text on the system's clipboard, and so between scenes, tabs and workspaces.
import type { Engine } from "../engine/engine";
import { namedFiles } from "../files/transfer";
import { handleIntent } from "../shell/intents";
import { isTyping } from "../widgets/typing";
import { actionForKeyQuery, type Action } from "./actions";

export function handleClipboard(engine: Engine): void {
  // The browser may refuse its clipboard, and copying within this page should work even then.
  let copied = "";
  let isOnClipboard = true;

  for (const op of ["copy", "cut"])
    handleIntent(op, async () => {
      copied = await engine.run<string>({ op });
      isOnClipboard = false;
      try {
        await navigator.clipboard.writeText(copied);
        isOnClipboard = true;
      } catch {
        // Paste uses `copied`.
      }
    });

  handleIntent("paste", async () => {
    const text = isOnClipboard ? await navigator.clipboard.readText().catch(() => copied) : copied;
    await engine.run({ op: "paste", text });
  });

  // The key is left to the browser, whose own paste event brings the text without asking leave.
  const letPasteThrough = (event: KeyboardEvent) => {
    if (engine.hasStopped || document.activeElement?.closest("[data-pastes-itself]")) return;
    if (engine.query<Action | null>(actionForKeyQuery(event))?.intent === "paste")
      event.stopPropagation();
  };
  addEventListener("keydown", letPasteThrough, true);
  // On Linux, letting go of the middle button pastes too, and here it has only panned.
  for (const type of ["mouseup", "auxclick"] as const)
    addEventListener(type, (event) => {
      if (event.button === 1 && !isTyping(event)) event.preventDefault();
    });
  addEventListener("paste", (event) => {
    const data = event.clipboardData;
    if (!data || isTyping(event) || document.querySelector("dialog[open]")) return;
    if (data.files.length > 0) engine.importFiles(namedFiles(data.files)).catch(engine.report);
    else engine.act({ op: "paste", text: isOnClipboard ? data.getData("text/plain") : copied });
  });
}
