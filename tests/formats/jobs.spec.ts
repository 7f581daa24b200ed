// web/jobs and the wasm build of src/formats, in real browsers.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { withFirefox } from "../support/firefox";
import { expect, test } from "./site";

test("an import reads only the files and decoders that it needs", async ({ page, site }) => {
  const result = await page.evaluate(async () => {
    const read = [];
    const progress = [];
    const names = ["everything.obj", "everything.mtl", "rgba.png", "rgba.tga", "draco.glb"];
    const source = {
      names: names.map((name) => `features/${name}`),
      read: async (name) => (read.push(name), new Blob([await load(name)])),
    };
    const onProgress = (fraction) => progress.push(fraction);
    const model = await jobs.importModel(source, "features/everything.obj", { onProgress });
    const { files } = await jobs.exportModel(model, "tray.glb", {});
    return { read, progress, opened: await openWithThree(files) };
  });
  expect(result.read).toHaveLength(4);
  expect(result.read).not.toContain("features/draco.glb");
  expect(result.progress.at(-1)).toBeGreaterThan(0.5);
  expect(result.opened).toMatchObject({ triangles: 7, textured: 1, max: [2, 1, 1] });
  expect(site.requests.filter((url) => /draco|meshopt/.test(url))).toEqual([]);
});

for (const codec of ["draco", "meshopt"])
  test(`${codec} is fetched for a file that needs it`, async ({ page, site }) => {
    const opened = await page.evaluate(async (name) => {
      const model = await jobs.importModel({ names: [name], read: load }, name);
      return openWithThree((await jobs.exportModel(model, "quad.glb", {})).files);
    }, `features/${codec}.glb`);
    expect(opened).toMatchObject({ triangles: 2, min: [0, 0, 0], max: [2, 1, 0] });
    expect(site.requests.some((url) => url.startsWith(codec))).toBe(true);
  });

test("three.js opens each kind of export", async ({ page }) => {
  const [glb, gltf, obj] = await page.evaluate(async () => {
    const names = ["features/everything.gltf", "features/rgba.png"];
    const model = await jobs.importModel({ names, read: load }, names[0]);
    const open = async (name) => {
      const { files, warnings } = await jobs.exportModel(model, name, {});
      return { ...(await openWithThree(files)), warnings };
    };
    return [await open("a b.glb"), await open("a b.gltf"), await open("a b.obj")];
  });
  const expected = { triangles: 16, lights: 2, cameras: 2, textured: 3, unknown: [], warnings: [] };
  expect(glb).toMatchObject({ ...expected, min: [-3, 0, 0], max: [10, 6, 3] });
  expect(gltf).toEqual(glb);
  expect(obj).toMatchObject({ triangles: 16, textured: 3, unknown: [], max: [10, 6, 3] });
  expect(obj.warnings).toContain("a b.obj: OBJ has no place for lights");
});

test("a failure is a message, and the next job still works", async ({ page }) => {
  const outcomes = await page.evaluate(async () => {
    const text = (content) => new TextEncoder().encode(content);
    const outcome = (promise) => promise.then(() => "done").catch((error) => error.message);
    const denyAllBut = (name) => ({
      names: ["a.obj", "a.mtl"],
      read: async (wanted) => {
        if (wanted !== name) throw new Error("denied");
        return text("mtllib a.mtl\nv 0 0 0\nusemtl M\np 1");
      },
    });
    return [
      await outcome(jobs.importModel(sourceOf({ "a.obj": text("v 0 0 0\nf 1 2 3") }), "a.obj")),
      await outcome(jobs.importModel(denyAllBut("a.mtl"), "a.obj")),
      await outcome(jobs.importModel(denyAllBut("a.obj"), "a.obj")),
      await outcome(jobs.exportModel(text("no model"), "a.glb", {})),
      await outcome(jobs.decodeImage(text("no image"), 1)),
      await outcome(jobs.decodeImage(text("no image"), 3)),
      await outcome(jobs.unzip(text("no zip"))),
    ];
  });
  expect(outcomes).toEqual([
    "a.obj: line 2: vertex 2 is used, but the file has only 1",
    "a.obj cannot be read: denied",
    "done",
    expect.stringContaining("damaged"),
    expect.stringContaining("not a PNG"),
    expect.stringContaining("not a PNG"),
    "this is not a zip file",
  ]);
});

test("running out of memory is a clear message", async ({ page }) => {
  // The same worker, with a memory that cannot grow.
  await page.route("**/jobs.worker.js", async (route) => {
    const response = await route.fetch();
    const limit = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };";
    await route.fulfill({ response, body: limit + (await response.text()) });
  });
  const message = await page.evaluate(() => {
    const large = new TextEncoder().encode("v 0 0 0\n".repeat(1_000_000));
    return jobs.importModel(sourceOf({ "a.obj": large }), "a.obj").catch((error) => error.message);
  });
  expect(message).toMatch(/^a\.obj: this needs more memory than the browser gives/);
});

test("an abort ends the worker", async ({ page }) => {
  const closed = page.waitForEvent("worker").then((worker) => worker.waitForEvent("close"));
  await page.evaluate(() => {
    window.controller = new AbortController();
    const read = () => ((window.isWaiting = true), new Promise(() => {}));
    window.outcome = jobs
      .importModel({ names: ["a.obj"], read }, "a.obj", { signal: controller.signal })
      .catch((error) => error.name);
  });
  await page.waitForFunction(() => window.isWaiting);
  expect(await page.evaluate(() => (controller.abort(), outcome))).toBe("AbortError");
  await closed;
});

test("zips go both ways, and another tool reads ours", async ({ page }, info) => {
  const result = await page.evaluate(async () => {
    const files = await jobs.unzip(await load("features/streamed.zip"));
    const large = Uint8Array.from({ length: 9 << 20 }, (_, i) => (i >> 12) % 251);
    const archive = await jobs.zip([...files, { name: "large", bytes: large }]);
    const last = (await jobs.unzip(archive)).at(-1).bytes;
    const isSame = last.length === 9 << 20 && large.every((byte, i) => byte === last[i]);
    return { names: files.map((file) => file.name), archive: [...archive], isSame };
  });
  expect(result.names).toContain("pack/café.txt");
  expect(result.isSame).toBe(true);
  const archive = info.outputPath("ours.zip");
  fs.writeFileSync(archive, Buffer.from(result.archive));
  const check =
    "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(z.testzip(), len(z.namelist()))";
  expect(execFileSync("python3", ["-c", check, archive]).toString().trim()).toBe("None 5");
});

const SWATCH = [
  255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 200, 100, 50, 10, 40, 80, 120, 0, 255, 255, 255,
  128,
];

async function expectExactPixels(page) {
  const formats = {
    "rgba.png": 1,
    "rgba-16-bit-interlaced.png": 1,
    "rgba.webp": 3,
    "rgba.tga": 6,
    "rgba.tif": 10,
    "rgba.dds": 11,
    "orange-progressive.jpg": 2,
    "sky.hdr": 7,
  };
  const decoded = await page.evaluate(
    (entries) =>
      Promise.all(
        entries.map(async ([name, format]) => {
          const pixels = await jobs.decodeImage(await load(`images/${name}`), format);
          const data = pixels.format ? new Float32Array(pixels.data.buffer) : pixels.data;
          return { ...pixels, data: [...data] };
        }),
      ),
    Object.entries(formats),
  );
  const [jpeg, hdr] = decoded.splice(-2);
  for (const pixels of decoded)
    expect(pixels).toEqual({ width: 3, height: 2, format: 0, data: SWATCH });
  expect(Math.abs(jpeg.data[1] - 100)).toBeLessThan(3);
  expect(hdr).toEqual({ width: 3, height: 2, format: 1, data: Array(6).fill([4, 2, 1]).flat() });
}

test("EXR and DDS's blocks decode, and a TIFF leaves in a GLB as a PNG", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const decode = async (name, format) =>
      (await jobs.decodeImage(await load(`images/${name}`), format)).data;
    const [dds, png] = [await decode("disc.dds", 11), await decode("disc.png", 1)];
    const names = ["obj", "mtl", "tif"].map(
      (extension) => `ordinary/tiff-texture/scan.${extension}`,
    );
    const model = await jobs.importModel({ names, read: load }, names[0]);
    return {
      sky: [...new Float32Array((await decode("sky.exr", 9)).buffer)],
      slope: [...(await decode("slope-bc5.dds", 11)).slice(20)],
      error: dds.reduce((sum, value, i) => sum + Math.abs(value - png[i]), 0) / png.length,
      opened: await openWithThree((await jobs.exportModel(model, "scan.glb", {})).files),
    };
  });
  expect(result.sky).toEqual([4, 4, 4, 8, 8, 8].flatMap((red) => [red, 2, 1]));
  expect(result.slope).toEqual([204, 128, 229, 255]);
  expect(result.error).toBeLessThan(6);
  expect(result.opened.textured).toBe(1);
});

test("images decode to exact pixels", ({ page }) => expectExactPixels(page));

test("images decode to exact pixels in Firefox", ({ site }) =>
  withFirefox(async (page) => {
    await page.goto(site.url);
    await expectExactPixels(page);
  }));

test("every image is refused when cut short at any length", async ({ page }) => {
  const names = fs.readdirSync("tests/fixtures/images");
  const wrong = await page.evaluate(async (names) => {
    const formats = ["", "png", "jpg", "webp", "gif", "bmp", "tga", "hdr"];
    const wrong = [];
    for (const name of names) {
      const whole = await load(`images/${name}`);
      const decode = (bytes) => jobs.decodeImage(bytes, formats.indexOf(name.split(".")[1]));
      await decode(whole);
      for (let size = 0; size < whole.length; size++) {
        const outcome = await decode(whole.slice(0, size)).catch(({ message }) => message);
        if (!/cut short|not a PNG/.test(outcome)) wrong.push(`${name} at ${size}: ${outcome}`);
      }
    }
    return wrong;
  }, names);
  expect(wrong).toEqual([]);
});

// tests/unit/corruption_test.c does the same under sanitizers. Here size_t has 32 bits.
test("files that are cut short or corrupted load or are refused", async ({ page }) => {
  const tally = await page.evaluate(async () => {
    let state = 1;
    const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
    const wraps = [2 ** 32 - 1, 2 ** 32 - 4, 2 ** 31, 2 ** 30 + 1, 357913942];
    const damage = (whole, round) => {
      if (round % 4 === 0) return whole.slice(0, below(whole.length));
      const bytes = whole.slice();
      if (round % 4 === 1) bytes[below(bytes.length)] = below(256);
      else if (whole.includes(0)) {
        // Half of these fall among a GLB's headers.
        const at = below(2) ? 4 * below(5) : below(bytes.length - 4);
        new DataView(bytes.buffer).setUint32(at, wraps[below(wraps.length)], true);
      } else {
        const text = new TextDecoder().decode(whole);
        const numbers = [...text.matchAll(/(?<=[:[, ])\d+/g)];
        const { index, 0: digits } = numbers[below(numbers.length)];
        const number = wraps[below(wraps.length)];
        return new TextEncoder().encode(
          text.slice(0, index) + number + text.slice(index + digits.length),
        );
      }
      return bytes;
    };

    const obj = await load("features/everything.obj");
    const convert = async (name, files) =>
      jobs.exportModel(await jobs.importModel(sourceOf(files), name), "out.glb", {});
    const feed = (name, bytes) =>
      name.endsWith(".zip")
        ? jobs.unzip(bytes)
        : name.endsWith(".mtl")
          ? convert("everything.obj", { "everything.obj": obj, [name]: bytes })
          : convert(name, { [name]: bytes });

    const tally = { loaded: 0, refused: 0, crashes: [] };
    const names = ["obj", "mtl", "gltf", "glb"].map((extension) => `everything.${extension}`);
    for (const name of [...names, "meshopt.glb", "streamed.zip", "rgba.png"]) {
      const whole = await load(`features/${name}`);
      for (let round = 0; round < (name.endsWith(".gltf") ? 600 : 120); round++)
        await feed(name, damage(whole, round)).then(
          () => tally.loaded++,
          ({ message }) =>
            /broke off|more memory/.test(message)
              ? tally.crashes.push(`${round}: ${message}`)
              : tally.refused++,
        );
    }
    return tally;
  });
  expect(tally.crashes).toEqual([]);
  expect(Math.min(tally.loaded, tally.refused)).toBeGreaterThan(100);
});
