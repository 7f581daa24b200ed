// Each public glTF, converted to a glTF: all that it says is still said, or a warning names it.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "../cli/program";
import { loadable, PUBLIC_MODELS } from "../support/gltf";

function readJson(file: string) {
  const bytes = fs.readFileSync(file);
  const isGlb = bytes.toString("latin1", 0, 4) === "glTF";
  return JSON.parse(
    new TextDecoder().decode(isGlb ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes),
  );
}

/** What the scenes use, as sentences that do not depend on how the lists are ordered. */
function factsOf(gltf): Set<string> {
  const facts = new Set<string>();
  const extras = (where: string, owner) => {
    for (const entry of Object.entries(owner?.extras ?? {}))
      if (entry[0] !== "targetNames") facts.add(`${where} extras ${JSON.stringify(entry)}`);
  };
  const maps = (where: string, owner) => {
    for (const [key, value] of Object.entries<typeof owner>(owner)) {
      if (typeof value !== "object" || !value || key === "extras") continue;
      if (!key.endsWith("Texture")) {
        maps(`${where}/${key}`, value);
        continue;
      }
      const texture = gltf.textures[value.index];
      const sampler = gltf.samplers?.[texture.sampler];
      const { wrapS = 10497, wrapT = 10497, magFilter = 9729, minFilter = 9987 } = sampler ?? {};
      const set = value.extensions?.KHR_texture_transform?.texCoord ?? value.texCoord ?? 0;
      const slot =
        key === "specularGlossinessTexture"
          ? "material/extensions/KHR_materials_specular/specularColorTexture"
          : key === "diffuseTexture"
            ? "material/pbrMetallicRoughness/baseColorTexture"
            : `${where}/${key}`;
      facts.add(`${slot} set ${set} sampler ${[wrapS, wrapT, magFilter, minFilter]}`);
      extras("map", value);
      extras("texture", texture);
      extras("sampler", sampler);
      extras("image", gltf.images[texture.source]);
    }
  };
  const visit = (scene: string, index: number) => {
    const node = gltf.nodes[index];
    const [mesh, camera] = [gltf.meshes?.[node.mesh], gltf.cameras?.[node.camera]];
    if (node.name?.trim()) facts.add(`${scene} has ${node.name.trim()}`);
    if (node.extensions?.KHR_node_visibility?.visible === false)
      facts.add(`${node.name} is hidden`);
    if (camera?.perspective)
      facts.add(`a camera's far plane is ${camera.perspective.zfar ? "finite" : "endless"}`);
    extras("node", node);
    extras("camera", camera);
    extras("mesh", mesh);
    extras("skin", gltf.skins?.[node.skin]);
    extras(
      "light",
      gltf.extensions?.KHR_lights_punctual?.lights[node.extensions?.KHR_lights_punctual?.light],
    );
    for (const primitive of mesh?.primitives ?? []) {
      for (const name of Object.keys(primitive.attributes))
        if (
          !/^(JOINTS|WEIGHTS)/.test(name) &&
          (name !== "TANGENT" || "NORMAL" in primitive.attributes)
        )
          facts.add(`${scene} has the attribute ${name}`);
      extras("primitive", primitive);
      extras("material", gltf.materials?.[primitive.material]);
      maps("material", gltf.materials?.[primitive.material] ?? {});
    }
    for (const child of node.children ?? []) visit(scene, child);
  };
  const scenes = [...(gltf.scenes ?? [])];
  scenes.unshift(...scenes.splice(gltf.scene ?? 0, 1));
  for (const [i, scene] of scenes.entries()) {
    extras("scene", scene);
    for (const root of scene.nodes ?? []) visit(`scene ${i}`, root);
  }
  for (const clip of gltf.animations ?? []) extras("animation", clip);
  extras("asset", gltf.asset);
  extras("root", gltf);
  if (gltf.asset.copyright) facts.add(`copyright ${gltf.asset.copyright}`);
  return facts;
}

for (const name of ["manifest", "compressed", "animated", "materials", "formats"])
  test(`the glTF files of ${name}.json lose nothing unnamed`, ({ firefly }) => {
    const manifest = path.join(PUBLIC_MODELS, `${name}.json`);
    test.skip(!fs.existsSync(manifest), `there is no ${manifest}`);
    const files = loadable(manifest).filter((file) => /\.gl(b|tf)$/i.test(file));
    expect(files.length).toBeGreaterThan(0);
    const lost = files.flatMap((file) => {
      const { stderr } = firefly.succeed(["convert", file, "out.glb"]);
      const kept = factsOf(readJson(firefly.path("out.glb")));
      const isNamed = (fact: string) =>
        fact.match(/(KHR|EXT)_\w+/g)?.some((word) => stderr.includes(word));
      return [...factsOf(readJson(file))]
        .filter((fact) => !kept.has(fact) && !isNamed(fact))
        .map((fact) => `${path.basename(file)}: ${fact}`);
    });
    expect(lost).toEqual([]);
  });
