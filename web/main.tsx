import { createRoot } from "react-dom/client";
import createEngine from "wasm/engine";
import "./main.css";

await createEngine();
const root = document.getElementById("root");
if (root) createRoot(root).render(<h1>Firefly</h1>);
