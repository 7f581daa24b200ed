// libfirefly, as a stranger's program finds it installed.
import { readPng } from "../support/png";
import { expect, test } from "./shell";

const TRIANGLE = "v 0 0 0\nv 1.2500000000000000000001 0 0\nv 0 1 0\nf 1 2 3\n";
const withPkgConfig = (compile: string) =>
  `pkg-config --cflags --libs firefly | xargs ${compile} -Wall -Wextra -Wpedantic -Werror`;

test("it exports what its header declares, and nothing else", ({ sh }) => {
  const promised = ["close", "open", "render", "run", "version"].map((name) => `firefly_${name}`);
  const library = '"$PREFIX/lib/libfirefly.so"';
  expect(sh.words(`nm -Dj --defined-only ${library}`)).toEqual(promised);
  expect(sh.words(`cpp "$PREFIX/include/firefly.h" | grep -oP 'firefly_\\w+(?=\\()'`)).toEqual(
    promised,
  );
  const dynamic = sh.run(`readelf -d ${library}`);
  expect(dynamic).toContain("soname: [libfirefly.so.0]");
  expect(dynamic).not.toMatch(/microhttpd|RUNPATH|RPATH/);

  for (const language of ["cc -x c -std=c99", "c++ -x c++ -std=c++98"])
    sh.run(
      `${language} -fsyntax-only -Wall -Wextra -Wpedantic -Werror "$PREFIX/include/firefly.h"`,
    );
});

test("the example builds by pkg-config and by CMake, and draws", ({ sh }) => {
  sh.write("a.obj", TRIANGLE);
  sh.run(`cp -r "$PREFIX/share/doc/firefly/examples/embed" .
    ${withPkgConfig("cc embed/main.c -o by-pkg-config")}
    cmake -S embed -B by-cmake -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" && cmake --build by-cmake
    ./by-pkg-config a.obj > a.pam
    LD_LIBRARY_PATH= by-cmake/embed a.obj | cmp - a.pam`);
  const picture = sh.read("a.pam");
  expect(picture.length - picture.indexOf("ENDHDR\n") - 7).toBe(320 * 240 * 4);
  expect(new Set(picture).size).toBeGreaterThan(60);
  expect(sh.try("./by-pkg-config gone.glb")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^[^\n]*gone\.glb[^\n]*\n$/),
  });
});

test("it gives the program's totals and pixels, silently and in any locale", ({ sh }) => {
  sh.write("a.obj", `mtllib gone.mtl\n${TRIANGLE}`);
  sh.run(`${withPkgConfig('cc "$ROOT/tests/install/caller.c" -o caller -Wno-missing-field-initializers')}
    localedef -i de_DE -f ISO-8859-1 ./de_DE
    firefly run "$ROOT/examples/welcome.jsonl" --scene room/s.ffscene`);
  const version = sh.run("pkg-config --modversion firefly");
  expect(sh.run("firefly --version")).toBe(`firefly ${version}`);

  for (const args of ["a.obj raster", "room/s.ffscene trace"]) {
    const [file, engine] = args.split(" ");
    expect(sh.run(`LOCPATH=. LC_ALL=de_DE ./caller ${args} 2>&1 > out`)).toBe("");
    const out = sh.read("out");
    const [half, running, info] = out.toString().split("\n");
    expect([half, running]).toEqual(["0,5", version]);
    expect(JSON.parse(info).bounds).toEqual(
      JSON.parse(sh.run(`firefly info ${file} --json`)).bounds,
    );

    sh.run(`firefly render ${file} -o out.png --engine ${engine} --size 48x32 --samples 4`);
    expect(out.subarray(-48 * 32 * 4).equals(readPng(sh.read("out.png")).rgba), args).toBe(true);
  }
});
