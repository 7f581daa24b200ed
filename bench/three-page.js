// The peer's page: three.js with its own loaders and defaults, two lights, and no antialiasing.
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

const renderer = new three.WebGLRenderer();
const camera = new three.PerspectiveCamera(45);
const scene = new three.Scene();
const sphere = new three.Sphere();
let yaw = 0.6;

/** @returns {{cpu_ms: number, triangles: number}} once the GPU has finished */
function frame() {
  const startedAt = performance.now();
  camera.position.setFromSphericalCoords(2.7 * sphere.radius, 1.1, yaw).add(sphere.center);
  camera.lookAt(sphere.center);
  renderer.render(scene, camera);
  const cpu_ms = performance.now() - startedAt;
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { cpu_ms, triangles: renderer.info.render.triangles };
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
    new three.Box3().setFromObject(model).getBoundingSphere(sphere);
    Object.assign(camera, { near: sphere.radius / 10, far: sphere.radius * 10 });
    camera.updateProjectionMatrix();
  },

  /** @type {(degrees: number) => void} */
  orbit(degrees) {
    yaw += three.MathUtils.degToRad(degrees);
  },
};
