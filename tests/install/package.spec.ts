// `make install`, `make uninstall` and `make package`.
import fs from "node:fs";
import { ROOT } from "../support/server";
import { expect, test } from "./shell";

test("DESTDIR stages an installation, and uninstalling takes away just that", ({ sh }) => {
  const make = (target: string) =>
    sh.run(`make -C "$ROOT" --old-file=all ${target} PREFIX=/opt/ff DESTDIR="$PWD/stage"`);
  make("install");
  const files = (folder: string) => sh.words(`cd ${folder}; find . ! -type d`);
  expect(files("stage/opt/ff")).toEqual(files('"$PREFIX"'));
  expect(sh.run("grep ^prefix stage/opt/ff/lib/pkgconfig/firefly.pc")).toBe("prefix=/opt/ff");
  expect(sh.try('grep -rlF -e "${ROOT%/}/" -e "$PWD" stage').stdout).toBe("");

  sh.run("touch stage/opt/ff/bin/other");
  make("uninstall");
  expect(files("stage")).toEqual(["./opt/ff/bin/other"]);
  expect(sh.run("find stage -iname '*firefly*'")).toBe("");
});

test("the Debian package and the site's tarball are whole", ({ sh }) => {
  test.skip(sh.try("command -v dpkg-shlibdeps").status !== 0, "This is not a Debian system.");
  sh.env.DPKG_DEB_COMPRESSOR_TYPE = "none";
  sh.run('"$ROOT/scripts/package" "$PWD"; dpkg-deb -x firefly_*.deb deb; tar xf firefly-web-*.gz');
  const depends = sh.run("dpkg-deb -f firefly_*.deb Depends");
  for (const name of ["libc6 (>=", "libmicrohttpd", "libegl1", "libegl-mesa0", "libgl1-mesa-dri"])
    expect(depends).toContain(name);
  expect(depends).not.toMatch(/-dev|nodejs/);
  expect(sh.run("deb/usr/bin/firefly --version")).toBe(
    `firefly ${sh.run("dpkg-deb -f firefly_*.deb Version")}`,
  );
  expect(sh.read("deb/usr/share/doc/firefly/copyright").toString()).toMatch(
    /Firefly authors[^]*preact/,
  );
  sh.run('diff -r -x LICENSE -x third-party-notices.txt firefly-web-*/ "$ROOT/build/web"');
  sh.run("ls firefly-web-*/{index.html,LICENSE,third-party-notices.txt}");
});

test("the notices have the licence of every package that is bundled", () => {
  const read = (name: string) =>
    fs.readFileSync(`${ROOT}/${name}`, "utf8").replace(/\s+/g, " ").trim();
  const notices = read("packaging/third-party-notices.txt");
  const packages: Record<string, { dev?: boolean }> = JSON.parse(
    read("package-lock.json"),
  ).packages;
  // React is installed as others' peer, but Preact is bundled in its place. Only @jsquash's own
  // wrapper, which is not used, needs wasm-feature-detect.
  const bundled = Object.keys(packages).filter(
    (folder) =>
      folder &&
      !packages[folder].dev &&
      !/esbuild|@types|csstype|wasm-feature-detect|\/(react|react-dom|scheduler)$/.test(folder),
  );
  expect(bundled).toContain("node_modules/preact");
  for (const folder of bundled) {
    expect(notices).toContain(folder.replace("node_modules/", ""));
    for (const name of fs
      .readdirSync(`${ROOT}/${folder}`)
      .filter((name) => /^licen|^notice/i.test(name)))
      expect(notices.includes(read(`${folder}/${name}`)), `${folder}/${name}`).toBe(true);
  }
});
