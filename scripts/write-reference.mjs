// Writes docs/commands.md, docs/fields.md and docs/firefly.schema.json from the tables in
// build/firefly. With --check it writes nothing, and fails if one of them is out of date.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{op: string, group: string, arguments: string, help: string}} Command */
/** @typedef {{key: string, type: string, unit?: string, range?: number[], options?: string[], default?: unknown, fields?: Field[]}} Field */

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

/** @type {(commands: Command[]) => string} */
function commandsPage(commands) {
  const sections = [...new Set(commands.map(({ group }) => group))].map((group) => {
    const rows = commands
      .filter((command) => command.group === group)
      .map(
        ({ op, arguments: keys, help }) =>
          `| \`${op}\` | ${keys.replaceAll(" ", ", ")} | ${help.replaceAll("|", "\\|")} |`,
      );
    return `## ${group}\n\n| Command | Arguments | What it does |\n|---|---|---|\n${rows.join("\n")}\n`;
  });
  return `# Commands

Generated from the command table by \`make reference\`. [Scripting](scripting.md) says how to run
them. A \`?\` marks an optional argument; without \`target\`, a command works on the selection.

${sections.join("\n")}`;
}

/** @type {(fields: Field[], prefix: string) => string[]} */
const fieldRows = (fields, prefix) =>
  fields.map(({ key, type, unit, range, options, default: value }) => {
    const values =
      options?.join(", ") ??
      `${type === "group" ? "map" : type}${
        range
          ? `, ${range
              .map((n) => n.toPrecision(6))
              .map(Number)
              .join(" to ")}`
          : ""
      }`;
    return `| \`${prefix}${key}\` | ${values}${unit ? ` ${unit}` : ""} | ${value === undefined ? "" : `\`${JSON.stringify(value)}\``} |`;
  });

/** @type {(components: Field[]) => string} */
function fieldsPage(components) {
  const map =
    components.flatMap(({ fields = [] }) => fields).find(({ fields }) => fields)?.fields ?? [];
  const rows = components.flatMap((c) =>
    c.fields ? fieldRows(c.fields, `${c.key}.`) : fieldRows([c], ""),
  );
  const head = "| Field | Values | Default |\n|---|---|---|";
  return `# Fields

Generated from the field tables by \`make reference\`. These are the names that \`set\` and \`get\`
take, and the keys in [files](formats.md). Colours are linear. One number of a vector or colour is
addressed as \`.x\`, \`.y\`, \`.z\` or \`.r\`, \`.g\`, \`.b\`, \`.a\`.

${head}
${rows.join("\n")}

Each map of a material has these, as in \`material.base_color_map.image\`:

${head}
${fieldRows(map, "").join("\n")}
`;
}

const ID = { $ref: "#/definitions/id" };
const ID_OR_NULL = { anyOf: [ID, { type: "null" }] };
/** @type {Record<string, number>} */
const LENGTHS = { vec2: 2, vec3: 3, color: 3, color_alpha: 4, quat: 4 };

/** @type {(properties: object, required?: string[]) => object} */
const object = (properties, required) => ({ type: "object", required, properties });
/** @type {(items: object) => object} */
const list = (items) => ({ type: "array", items });

/** @type {(field: Field) => object} */
function fieldSchema({ type, range, options, fields }) {
  const number = {
    type: type === "int" ? "integer" : "number",
    minimum: range?.[0],
    maximum: range?.[1],
  };
  if (fields)
    return object(
      Object.fromEntries(
        fields.map((f) => [f.key, f.fields ? { $ref: "#/definitions/map" } : fieldSchema(f)]),
      ),
    );
  if (type in LENGTHS) return { ...list(number), minItems: LENGTHS[type], maxItems: LENGTHS[type] };
  const others = {
    bool: { type: "boolean" },
    text: { type: "string" },
    enum: { enum: options },
    id: ID_OR_NULL,
    id_list: list(ID_OR_NULL),
  };
  return others[type] ?? number;
}

/** @type {(components: Field[]) => string} */
function schema(components) {
  const map = components.flatMap(({ fields = [] }) => fields).find(({ fields }) => fields);
  const names = list({ type: "string" });
  const record = {
    id: ID,
    ...Object.fromEntries(components.map((c) => [c.key, fieldSchema(c)])),
    added: names,
    removed: names,
  };
  /** @type {(format: string, properties: object, required: string[]) => object} */
  const file = (format, properties, required) =>
    object({ format: { const: `firefly.${format}` }, version: { const: 1 }, ...properties }, [
      "format",
      "version",
      ...required,
    ]);
  const objects = list({ $ref: "#/definitions/record" });
  const text = { type: "string" };
  const definitions = {
    id: { type: "string", pattern: "^[0-9a-fA-F]{16}$" },
    map: fieldSchema(map),
    record: object(record, ["id"]),
    scene: file("scene", { objects }, ["objects"]),
    prefab: file("prefab", { id: ID, objects }, ["id", "objects"]),
    material: file("material", { id: ID, objects }, ["id", "objects"]),
    asset: file(
      "asset",
      {
        id: ID,
        size: { type: "integer" },
        provides: list(
          object({ id: ID, kind: { enum: ["mesh", "material", "image"] }, name: text }, ["id"]),
        ),
      },
      ["id"],
    ),
    workspace: file("workspace", {}, []),
    journal: file("journal", { title: text, scene: text, base: ID }, []),
    journal_entry: object(
      {
        label: text,
        replaces: list(ID_OR_NULL),
        changes: list({
          anyOf: [
            object({ remove: ID }, ["remove"]),
            object({ in: ID, put: { $ref: "#/definitions/record" } }, ["put"]),
          ],
        }),
      },
      ["changes"],
    ),
  };
  const kinds = Object.keys(definitions)
    .slice(3)
    .map((name) => ({ $ref: `#/definitions/${name}` }));
  const lines = Object.entries(definitions).map(
    ([name, value]) => `"${name}":${JSON.stringify(value)}`,
  );
  return `{"$schema":"http://json-schema.org/draft-07/schema#",
"title":"Any file of a Firefly workspace, or one line of a journal",
"oneOf":${JSON.stringify(kinds)},
"definitions":{\n${lines.join(",\n")}\n}}\n`;
}

const [commands, fields] = readTables();
const pages = {
  "docs/commands.md": commandsPage(commands),
  "docs/fields.md": fieldsPage(fields),
  "docs/firefly.schema.json": schema(fields),
};
for (const [name, text] of Object.entries(pages)) {
  if (!process.argv.includes("--check")) fs.writeFileSync(name, text);
  else if (fs.readFileSync(name, "utf8") !== text)
    throw new Error(`${name} is out of date; run \`make reference\``);
}
