// Writes docs/commands.md, docs/fields.md and docs/firefly.schema.json from the tables in
// build/firefly. With --check it writes nothing, and fails if one of them is out of date.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{op: string, group: string, arguments: string, help: string}} Command */
/** @typedef {{key: string, type: string, unit?: string, range?: number[], options?: string[], default?: unknown, restriction?: string, fields?: Field[]}} Field */

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @returns {[Command[], Field[]]} */
function readTables() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "firefly-reference-"));
  const scene = path.join(folder, "scratch.ffscene");
  const input = '{"op":"help"}\n{"op":"fields"}\n';
  const output = execFileSync(
    process.env.FIREFLY ?? "build/firefly",
    ["run", "-", "--scene", scene],
    { input },
  );
  fs.rmSync(folder, { recursive: true });
  const [commands, fields] = output
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).value);
  return [commands, fields];
}

/** @type {(head: string[], rows: string[][]) => string} */
function table(head, rows) {
  /** @type {(cells: string[]) => string} */
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  return `${line(head)}|${"---|".repeat(head.length)}\n${rows.map(line).join("")}`;
}

/** @type {(text: string) => string} */
const code = (text) => `\`${text}\``;

/** @type {(commands: Command[]) => string} */
function commandsPage(commands) {
  const sections = [...new Set(commands.map(({ group }) => group))].map((group) => {
    const rows = commands
      .filter((command) => command.group === group)
      .map(({ op, arguments: keys, help }) => [code(op), keys.replaceAll(" ", ", "), help]);
    return `## ${group}\n\n${table(["Command", "Arguments", "What it does"], rows)}`;
  });
  return `# Commands

Generated from the command table by \`make reference\`. [Scripting](scripting.md) says how to run
them. A \`?\` marks an optional argument; without \`target\`, a command works on the selection.

${sections.join("\n")}`;
}

/**
 * Six digits hide that a limit is a float, and a large one reads better as a power of ten.
 * @type {(limit: number) => string}
 */
function limitText(limit) {
  const rounded = Number(limit.toPrecision(6));
  return Math.abs(rounded) < 1e6 ? String(rounded) : rounded.toExponential().replace("+", "");
}

/** @type {(field: Field) => string} */
function valuesText({ type, unit, range, options, fields }) {
  if (fields) return "map";
  if (options) return options.join(", ");
  const limits = range ? `, ${range.map(limitText).join(" to ")}` : "";
  return unit ? `${type}${limits} ${unit}` : type + limits;
}

/** @type {(fields: Field[]) => string} */
function fieldsTable(fields) {
  const rows = fields.map((field) => [
    code(field.key),
    [valuesText(field), field.restriction ?? []].flat().join("; "),
    field.default === undefined ? "" : code(JSON.stringify(field.default)),
  ]);
  return table(["Field", "Values", "Default"], rows);
}

/** @type {(components: Field[], map: Field) => string} */
function fieldsPage(components, map) {
  const fields = components.flatMap(
    (component) =>
      component.fields?.map((field) => ({
        ...field,
        key: `${component.key}.${field.key}`,
        restriction: component.restriction,
      })) ?? component,
  );
  return `# Fields

Generated from the field tables by \`make reference\`. These are the names that \`set\` and \`get\`
take, and the keys in [files](formats.md). Colours are linear. One number of a vector or colour is
addressed as \`.x\`, \`.y\`, \`.z\` or \`.r\`, \`.g\`, \`.b\`, \`.a\`.

${fieldsTable(fields)}
Each map of a material has these, as in \`material.base_color_map.image\`:

${fieldsTable(map.fields ?? [])}`;
}

/** @type {(name: string) => object} */
const definition = (name) => ({ $ref: `#/definitions/${name}` });
/** @type {(properties: object, required?: string[]) => object} */
const object = (properties, required) => ({ type: "object", required, properties });
/** @type {(items: object) => object} */
const list = (items) => ({ type: "array", items });

const TEXT = { type: "string" };
const ID = definition("id");
const ID_OR_NULL = { anyOf: [ID, { type: "null" }] };
/** @type {Record<string, number>} */
const LENGTHS = { vec2: 2, vec3: 3, color: 3, color_alpha: 4, quat: 4 };

/** @type {(field: Field) => object} */
function fieldSchema({ type, range, options, fields }) {
  if (fields) {
    const members = fields.map((f) => [f.key, f.fields ? definition("map") : fieldSchema(f)]);
    return object(Object.fromEntries(members));
  }
  const [minimum, maximum] = range ?? [];
  const number = { type: type === "int" ? "integer" : "number", minimum, maximum };
  if (type in LENGTHS) return { ...list(number), minItems: LENGTHS[type], maxItems: LENGTHS[type] };
  const others = {
    bool: { type: "boolean" },
    text: TEXT,
    enum: { enum: options },
    id: ID_OR_NULL,
    id_list: list(ID_OR_NULL),
  };
  return others[type] ?? number;
}

/** @type {(format: string, properties?: object, required?: string[]) => object} */
function file(format, properties = {}, required = []) {
  const header = { format: { const: `firefly.${format}` }, version: { const: 1 } };
  return object({ ...header, ...properties }, [...Object.keys(header), ...required]);
}

const objects = list(definition("record"));
const part = object({ id: ID, kind: { enum: ["mesh", "material", "image"] }, name: TEXT }, ["id"]);
const removal = object({ remove: ID }, ["remove"]);
const change = { anyOf: [removal, object({ in: ID, put: definition("record") }, ["put"])] };
const bases = list(
  object({ of: ID_OR_NULL, file: TEXT, hash: ID, copy: ID, text: TEXT }, ["hash"]),
);
const link = object({ name: TEXT, file: TEXT, image: ID }, ["name"]);
const partLists = Object.fromEntries(
  ["nodes", "meshes", "materials", "images", "slots"].map((kind) => [kind, list(list(ID_OR_NULL))]),
);
const parts = object({ outline: ID, ...partLists, retired: object(partLists) });
const superseded = list(object({ id: ID, parts, provides: list(part) }, ["id"]));

/** What a whole file, or a line of a journal, may be. */
const KINDS = {
  scene: file("scene", { objects }, ["objects"]),
  prefab: file("prefab", { id: ID, objects }, ["id", "objects"]),
  material: file("material", { id: ID, objects }, ["id", "objects"]),
  asset: file(
    "asset",
    {
      id: ID,
      size: { type: "integer" },
      parts,
      superseded,
      files: list(link),
      provides: list(part),
    },
    ["id"],
  ),
  workspace: file("workspace"),
  journal: file("journal", {
    version: { enum: [1, 2] },
    title: TEXT,
    scene: TEXT,
    others: list(ID),
    base: ID,
  }),
  journal_entry: object(
    {
      label: TEXT,
      outside: { type: "boolean" },
      bases,
      saving: bases,
      conflicts: list(object({ mine: change, theirs: change }, ["mine", "theirs"])),
      replaces: list(ID_OR_NULL),
      changes: list(change),
    },
    ["changes"],
  ),
};

/**
 * One definition a line, so that a change to one is a short diff.
 * @type {(components: Field[], map: Field) => string}
 */
function schema(components, map) {
  const fields = Object.fromEntries(components.map((c) => [c.key, fieldSchema(c)]));
  const definitions = {
    id: { ...TEXT, pattern: "^[0-9a-fA-F]{16}$" },
    map: fieldSchema(map),
    record: object({ id: ID, ...fields, added: list(TEXT), removed: list(TEXT) }, ["id"]),
    ...KINDS,
  };
  const lines = Object.entries(definitions).map(
    ([name, value]) => `"${name}":${JSON.stringify(value)}`,
  );
  return `{"$schema":"http://json-schema.org/draft-07/schema#",
"title":"Any file of a Firefly workspace, or one line of a journal",
"oneOf":${JSON.stringify(Object.keys(KINDS).map(definition))},
"definitions":{\n${lines.join(",\n")}\n}}\n`;
}

const [commands, components] = readTables();
// A material's texture maps are the only fields that have fields, and all have the same.
const map = components.flatMap(({ fields = [] }) => fields).find(({ fields }) => fields);
const pages = {
  "docs/commands.md": commandsPage(commands),
  "docs/fields.md": fieldsPage(components, map),
  "docs/firefly.schema.json": schema(components, map),
};
for (const [name, text] of Object.entries(pages)) {
  if (!process.argv.includes("--check")) fs.writeFileSync(name, text);
  else if (fs.readFileSync(name, "utf8") !== text)
    throw new Error(`${name} is out of date; run \`make reference\``);
}
