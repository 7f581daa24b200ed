// Splits the page's engine in two, so that a first visit waits only for what draws a scene.
//   split-engine NM WASM_SPLIT LINKED.wasm OBJECT...
// It writes engine.wasm and engine-late.wasm above the linked module. web/engine/module.ts joins them.
// Any split is correct: a late function that is called too soon only makes the page wait for it. The
// console then gives its slot, and engine.wasm.placeholders the name to add to EARLY.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** Folders and files of src/ that edit, import or export. */
const LATE = `app/commands assets/animation assets/import_settings assets/mesh_edits
  assets/shapes/wall document/save edit/animation edit/arrange edit/build edit/commands edit/reparent
  editor/build editor/commands frame/light_file frame/navigation/surroundings frame/navigation/triangle_trees frame/navigation/walker editor/gizmo editor/tools formats io/commit math/box_tree math/region
  math/triangle panels/dope_sheet panels/palette picture render/picture scene/drafting scene/file
  scene/merge scene/meshes scene/model scene/query trace wasm/engine workspace/export
  workspace/filing workspace/import workspace/sidecar workspace/user_search`.split(/\s+/);

/** The files and functions among those that opening the example needs. */
const EARLY = `action_commands asset_list conflicts document_read document_write exports
  field_commands folders imported_model keying made_meshes open_commands size_handles status_commands
  task_exports tool_table unpack_notice viewport_exports visibility_commands wall_fading
  name_fold argument_prefab commit_of_file gesture_cancel is_indoors run_add run_create run_place run_rest
  run_want_material section_cut section_find shape_get surroundings_free`.split(/\s+/);

const FEATURES = ["simd", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];

const [nm = "", wasmSplit = "", linked = "", ...objects] = process.argv.slice(2);

/** @type {(file: string) => boolean} */
const isLate = (file) =>
  LATE.some((start) => `${file}/`.startsWith(`${start}/`)) && !EARLY.includes(path.basename(file));

// A name that several files have is a small function from a header, and stays.
const symbols = execFileSync(nm, ["-A", "--defined-only", ...objects], { maxBuffer: Infinity });
const [late, early] = [new Set(), new Set(EARLY)];
for (const [, file = "", name] of String(symbols).matchAll(
  /\.dir\/(?:\.\/)?src\/(.*)\.c\.o: \w+ t (\w+)/gi,
))
  (isLate(file) && !late.has(name) ? late : early).add(name);

if (!late.size) throw new Error(`${nm} named no function of a late file`);

const list = `${linked}.late`;
fs.writeFileSync(list, [...late].filter((name) => !early.has(name)).join("\n"));
const folder = path.join(path.dirname(linked), "..");
execFileSync(wasmSplit, [
  ...FEATURES.map((feature) => `--enable-${feature}`),
  ...["--quiet", "--placeholdermap", linked, `--split-funcs=@${list}`],
  ...["-o1", `${folder}/engine.wasm`, "-o2", `${folder}/engine-late.wasm`],
]);
fs.copyFileSync(linked.replace(/wasm$/, "mjs"), `${folder}/engine.mjs`);
