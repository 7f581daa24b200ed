// Other programs' opinions of a glTF file: Khronos's validator's, and three.js's of its poses.
import draco3d from "draco3d";
import validator from "gltf-validator";
import { MeshoptDecoder } from "meshoptimizer/decoder";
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

/** In place of three.js's own, which needs a browser's workers. */
const dracoLoader = {
  preload() {},
  async decodeDracoFile(buffer, done, ids, types) {
    const draco = await draco3d.createDecoderModule({});
    const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
    decoder.DecodeArrayToMesh(new Int8Array(buffer), buffer.byteLength, mesh);
    const read = (Numbers, count, fill) => {
      const size = count * Numbers.BYTES_PER_ELEMENT;
      const room = draco._malloc(size);
      fill(size, room);
      return new Numbers(draco.HEAPU8.buffer, room, count).slice();
    };
    const geometry = new three.BufferGeometry();
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const [width, type] = [attribute.num_components(), types[name].replace("Array", "")];
      const values = read(globalThis[types[name]], mesh.num_points() * width, (size, room) =>
        decoder.GetAttributeDataArrayForAllPoints(
          mesh,
          attribute,
          draco[`DT_${type.toUpperCase()}`],
          size,
          room,
        ),
      );
      geometry.setAttribute(name, new three.BufferAttribute(values, width));
    }
    const indices = read(Uint32Array, 3 * mesh.num_faces(), (size, room) =>
      decoder.GetTrianglesUInt32Array(mesh, size, room),
    );
    done(geometry.setIndex(new three.BufferAttribute(indices, 1)));
  },
};

/** The JSON of a GLB. */
export function gltfJson(file: string) {
  const bytes = fs.readFileSync(file);
  return JSON.parse(bytes.toString("utf8", 20, 20 + bytes.readUInt32LE(12)));
}

/** The totals of a GLB at one moment of one clip, in the shape that `firefly info` gives. Without
 * such a clip, it is at rest. */
export async function threePose(file: string, clip: number, seconds: number) {
  const withoutPictures = (parser) => {
    parser.loadTextureImage = async () => new three.Texture();
    return { name: "none" };
  };
  const loader = new GLTFLoader()
    .register(withoutPictures)
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(dracoLoader);
  const { scene, animations } = await loader.parseAsync(
    new Uint8Array(fs.readFileSync(file)).buffer,
    "",
  );
  const mixer = new three.AnimationMixer(scene);
  if (animations[clip])
    mixer.clipAction(animations[clip]).setLoop(three.LoopOnce, 1).play().clampWhenFinished = true;
  mixer.update(seconds);
  scene.updateMatrixWorld();

  const [box, triangle] = [new three.Box3(), new three.Triangle()];
  const corners = [triangle.a, triangle.b, triangle.c];
  let surface_area = 0;
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (let copy = 0; copy < (mesh.isInstancedMesh ? mesh.count : 1); copy++) {
      const matrix = new three.Matrix4();
      mesh.getMatrixAt?.(copy, matrix);
      matrix.premultiply(mesh.matrixWorld);
      for (let i = 0; i < (index ?? attributes.position).count; i++) {
        const corner = mesh.getVertexPosition(index ? index.getX(i) : i, corners[i % 3]);
        box.expandByPoint(corner.applyMatrix4(matrix));
        if (i % 3 === 2) surface_area += triangle.getArea();
      }
    }
  });
  return { surface_area, bounds: { min: box.min.toArray(), max: box.max.toArray() } };
}
