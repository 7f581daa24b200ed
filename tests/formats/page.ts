// What the tests of web/jobs run in the browser: the client, and three.js as a second reader.
import { Box3, LoadingManager, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import * as jobs from "../../web/jobs/client";

/** A file of tests/fixtures. */
const load = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());

const sourceOf = (files) => ({
  names: Object.keys(files),
  read: async (name) => files[name],
});

async function parseWithThree(files, manager) {
  const text = (file) => new TextDecoder().decode(file.bytes);
  if (!files[0].name.endsWith(".obj"))
    return (await new GLTFLoader(manager).parseAsync(files[0].bytes.buffer, "")).scene;
  const library = files.find((file) => file.name.endsWith(".mtl"));
  const materials = new MTLLoader(manager).parse(text(library), "");
  return new OBJLoader().setMaterials(materials).parse(text(files[0]));
}

/** What three.js makes of exported files. */
async function openWithThree(files) {
  const unknown = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    const file = files.find(({ name }) => name === decodeURIComponent(url));
    if (!file && !url.startsWith("blob:")) unknown.push(url);
    return file ? URL.createObjectURL(new Blob([file.bytes])) : url;
  });
  const scene = await parseWithThree(files, manager);
  scene.updateMatrixWorld(true);

  const found = { triangles: 0, textured: 0, lights: 0, cameras: 0, unknown };
  const bounds = new Box3();
  scene.traverse((object) => {
    found.lights += Boolean(object.isLight);
    found.cameras += Boolean(object.isCamera);
    if (!object.isMesh) return;
    const { index, attributes } = object.geometry;
    const count = (index ?? attributes.position).count;
    found.triangles += count / 3;
    found.textured += [object.material].flat().some((material) => material.map);
    const point = new Vector3();
    for (let i = 0; i < count; i++) {
      object.getVertexPosition(index ? index.getX(i) : i, point);
      bounds.expandByPoint(point.applyMatrix4(object.matrixWorld));
    }
  });
  return { ...found, min: bounds.min.toArray(), max: bounds.max.toArray() };
}

Object.assign(window, { jobs, load, sourceOf, openWithThree });
