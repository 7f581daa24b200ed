// Whatever the docs point to, name or quote is there.
import { expect, test } from "@playwright/test";
import path from "node:path";
import { files, pages, read } from "./pages";

const exists = (name: string) => files.some((file) => `${file}/`.startsWith(`${name}/`));
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, one]) => one);

/** Every item of every page must pass, and there must be a good many. */
function expectAll<T>(
  least: number,
  itemsOf: (page: (typeof pages)[number]) => T[],
  passes: (item: T, page: string) => boolean,
) {
  const items = pages.flatMap((page) => itemsOf(page).map((item) => ({ page: page.file, item })));
  expect(items.filter(({ item, page }) => !passes(item, page))).toEqual([]);
  expect(items.length).toBeGreaterThan(least);
}

const linksOf = (prose: string) => found(prose, /\]\((?!https?:)([^)]+)\)/g);
const codeOf = (prose: string) => found(prose, /`([^`\n]+)`/g);

function targetOf(link: string, page: string) {
  const [file] = link.split("#");
  return file ? path.join(path.dirname(page), file) : page;
}

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  found(read(page), /^#+ (.*)$/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("links lead to files and headings", () => {
  expectAll(
    100,
    ({ prose }) => linksOf(prose),
    (link, page) => {
      const [target, anchor] = [targetOf(link, page), link.split("#")[1]];
      return exists(target) && (!anchor || anchorsOf(target).includes(anchor));
    },
  );
});

test("every page and picture of docs/ is linked from another", () => {
  const linked = pages.flatMap(({ file, prose }) =>
    linksOf(prose)
      .map((link) => targetOf(link, file))
      .filter((target) => target !== file),
  );
  const all = files.filter((file) => /^docs\/.*\.(md|png|jpg)$/.test(file));
  expect(all.filter((file) => !linked.includes(file))).toEqual([]);
});

test("cited paths and source files exist", () => {
  const inTree = /^(src|web|tests|docs|scripts|bench|examples|cmake|\.ci)\/[\w./-]*[\w-]$/;
  const source = /^[\w./]+\.(c|h|glsl|tsx?)$/;
  expectAll(
    100,
    ({ prose }) => codeOf(prose).filter((code) => inTree.test(code) || source.test(code)),
    (name) => exists(name) || files.some((file) => file.endsWith(`/${name.replace("../", "")}`)),
  );
});

test("cited functions, types and constants exist", () => {
  const isSource = (file: string) => !/\.(md|png|jpg)$|^tests\/(docs|fixtures)/.test(file);
  const source = files.filter(isSource).map(read).join("\n");
  const words = new Set(source.match(/\w+/g));
  // The table of glTF's material extensions writes their common prefix once.
  for (const name of found(read("src/formats/gltf/gltf_material_table.c"), /KHR "(\w+)/g))
    words.add(`KHR_materials_${name}`);
  const identifier = /^([a-zA-Z]\w*_\w+|[a-z]+[A-Z]\w*|[A-Z][a-z]+\w*)$/;
  expectAll(
    100,
    ({ prose }) => codeOf(prose).filter((code) => identifier.test(code)),
    (name) => words.has(name),
  );
});

test("cited make targets exist", () => {
  const targets = found(read("Makefile"), /^([\w -]+):/gm).flatMap((names) => names.split(" "));
  expectAll(
    10,
    ({ file }) => found(read(file), /(?:`|^(?:sudo )?)make ([a-z][a-z-]*)(?=`|$| +[#A-Z])/gm),
    (target) => targets.includes(target),
  );
});

test("quoted code is as its file has it, but for spaces and what ... leaves out", () => {
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  expectAll(
    10,
    ({ blocks }) => blocks.filter(({ name }) => name.includes("/")),
    ({ name, text }) => {
      let rest = squeezed(read(name));
      return text.split("...").every((piece) => {
        const at = rest.indexOf(squeezed(piece));
        rest = rest.slice(at + squeezed(piece).length);
        return at >= 0;
      });
    },
  );
});
