import { createRoot } from "react-dom/client";
import "./main.css";
import { openStorage } from "./storage/open";

await WebAssembly.compileStreaming(fetch(new URL("engine.wasm", import.meta.url)));
const { workspace } = await openStorage();
const root = document.getElementById("root");
if (root) createRoot(root).render(<h1>{workspace.name}</h1>);
