// The peer's page: three.js with its own loaders and defaults, two lights, and no antialiasing.
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

const renderer = new three.WebGLRenderer();
const camera = new three.PerspectiveCamera(45);
const scene = new three.Scene();
const sphere = new three.Sphere();
const mixers = [];
let yaw = 0.6;

/** @returns {{cpu_ms: number, triangles: number, draw_calls: number}} once the GPU has finished */
function frame() {
  const startedAt = performance.now();
  camera.position.setFromSphericalCoords(2.7 * sphere.radius, 1.1, yaw).add(sphere.center);
  camera.lookAt(sphere.center);
  for (const mixer of mixers) mixer.update(1 / 60);
  renderer.render(scene, camera);
  const cpu_ms = performance.now() - startedAt;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const { triangles, calls } = renderer.info.render;
  return { cpu_ms, triangles, draw_calls: calls };
}

function frameAll() {
  new three.Box3().setFromObject(scene).getBoundingSphere(sphere);
  Object.assign(camera, { near: sphere.radius / 10, far: sphere.radius * 10 });
  camera.updateProjectionMatrix();
}

window.peer = {
  frame,

  /** @type {(width: number, height: number) => void} */
  start(width, height) {
    renderer.setSize(width, height);
    camera.aspect = width / height;
    document.body.append(renderer.domElement);
    scene.add(new three.HemisphereLight(), new three.DirectionalLight());
    frame();
  },

  /** @type {(file: File) => Promise<void>} */
  async open(file) {
    const model = file.name.endsWith(".obj")
      ? new OBJLoader().parse(await file.text())
      : (await new GLTFLoader().parseAsync(await file.arrayBuffer(), "")).scene;
    scene.add(model);
    frameAll();
  },

  /** @type {(file: File, clip: string, places: number[][], speeds: number[]) => Promise<void>} */
  async herd(file, clip, places, speeds) {
    const model = await new GLTFLoader().parseAsync(await file.arrayBuffer(), "");
    places.forEach((place, i) => {
      const copy = clone(model.scene);
      copy.position.fromArray(place);
      scene.add(copy);
      mixers.push(new three.AnimationMixer(copy));
      const action = mixers[i].clipAction(three.AnimationClip.findByName(model.animations, clip));
      action.setEffectiveTimeScale(speeds[i]).play();
    });
    frameAll();
  },

  /** @type {(degrees: number) => void} */
  orbit(degrees) {
    yaw += three.MathUtils.degToRad(degrees);
  },
};
