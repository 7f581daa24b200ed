// Other programs' opinions of a glTF file: Khronos's validator's, and three.js's of its poses.
import validator from "gltf-validator";
import fs from "node:fs";
import path from "node:path";
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { ROOT } from "./server";

export const PUBLIC_MODELS = process.env.FIREFLY_MODELS ?? path.join(ROOT, "../shared/models");

/** A column with two joints and two morph targets, and a hat. Its clips are Bend, Hop, Puff and Blush. */
export const PUPPET = path.join(ROOT, "tests/fixtures/features/puppet.gltf");

export const loadable = (manifest: string): string[] =>
  JSON.parse(fs.readFileSync(manifest, "utf8"))
    .filter((entry) => !entry.refuse)
    .map((entry) => path.join(path.dirname(manifest), entry.file));

export async function validationErrors(file: string): Promise<string[]> {
  const read = (name: string) => new Uint8Array(fs.readFileSync(name));
  const { issues } = await validator.validateBytes(read(file), {
    externalResourceFunction: async (uri) =>
      read(path.join(path.dirname(file), decodeURIComponent(uri))),
  });
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ pointer, message }) => `${pointer}: ${message}`);
}

/** The totals of a GLB at one moment of one clip, in the shape that `firefly info` gives. */
export async function threePose(file: string, clip: number, seconds: number) {
  const withoutPictures = () => ({ name: "none", loadTexture: async () => new three.Texture() });
  const loader = new GLTFLoader().register(withoutPictures);
  const { scene, animations } = await loader.parseAsync(
    new Uint8Array(fs.readFileSync(file)).buffer,
    "",
  );
  const mixer = new three.AnimationMixer(scene);
  const action = mixer.clipAction(animations[clip]).setLoop(three.LoopOnce, 1).play();
  action.clampWhenFinished = true;
  mixer.update(seconds);
  scene.updateMatrixWorld();

  const [box, triangle] = [new three.Box3(), new three.Triangle()];
  const corners = [triangle.a, triangle.b, triangle.c];
  let surface_area = 0;
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (let i = 0; i < (index ?? attributes.position).count; i++) {
      const corner = mesh.getVertexPosition(index ? index.getX(i) : i, corners[i % 3]);
      box.expandByPoint(corner.applyMatrix4(mesh.matrixWorld));
      if (i % 3 === 2) surface_area += triangle.getArea();
    }
  });
  return { surface_area, bounds: { min: box.min.toArray(), max: box.max.toArray() } };
}
