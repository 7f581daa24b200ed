#include "scene/model/model_extract.h"

#include "scene/animation/timeline.h"
#include "scene/model/extract_clips.h"
#include "scene/model/extract_rigs.h"

/* What a missing asset was called; its id if even that is not known. */
static const char *missing_name(const Extractor *extractor, Id id)
{
    const char *name = library_missing_name(&extractor->scene->library, id);
    return name ? name : arena_format(extractor->arena, "%s", id_format(id).text);
}

static const ImageAsset *find_image(const Extractor *extractor, Id id)
{
    const Library *library = &extractor->scene->library;
    return library_image(library, (ImageHandle){id_map_get(&library->image_by_id, id)});
}

static int32_t extract_image(Extractor *extractor, Id id)
{
    const ImageAsset *image = find_image(extractor, id);
    if (id && !image->name)
        warnings_add(extractor->warnings, "the missing image %s was left out",
                     missing_name(extractor, id));
    if (image->name && !id_map_get(&extractor->image_by_id, id)) {
        extractor_carry(extractor, EXTRAS_OF_IMAGE, extractor->images.count, id, 0);
        array_push(&extractor->images, (ModelImage){image->name, image->encoded});
        id_map_put(&extractor->image_by_id, id, (uint32_t)extractor->images.count);
    }
    return index_in(&extractor->image_by_id, id);
}

/* The default material is written out, because glTF's own default is a different one. */
static int32_t extract_material(Extractor *extractor, Id id)
{
    const World *world = &extractor->scene->world;
    Entity entity = world_find(world, id);
    const Material *values = scene_shown(extractor->scene, entity, COMPONENT_MATERIAL);
    if (id && !values)
        warnings_add(extractor->warnings, "the missing material %s was left out",
                     missing_name(extractor, id));
    id = values ? id : 0;
    if (!id_map_get(&extractor->material_by_id, id)) {
        size_t index = extractor->materials.count;
        extractor_carry(extractor, EXTRAS_OF_MATERIAL, index, id, 0);
        extractor_carry(extractor, EXTRAS_OF_METALLIC_ROUGHNESS, index, id, 0);
        for (size_t map = 0; map < MAP_COUNT; map++)
            for (ExtrasOwner owner = EXTRAS_OF_MAP; owner <= EXTRAS_OF_SAMPLER; owner++)
                extractor_carry(extractor, owner, index * MAP_COUNT + map, id, map);
        ModelMaterial material = {values ? scene_name(extractor->scene, entity) : "Default",
                                  values ? *values : material_defaults};
        for (TextureMap *map = material.values.maps; map < material.values.maps + MAP_COUNT; map++)
            map->image = (Id)extract_image(extractor, map->image) + 1;
        array_push(&extractor->materials, material);
        id_map_put(&extractor->material_by_id, id, (uint32_t)extractor->materials.count);
    }
    return index_in(&extractor->material_by_id, id);
}

/* With a `pose`, it is a deformed copy of its own. */
static int32_t extract_geometry(Extractor *extractor, GeometryHandle handle, uint32_t pose)
{
    Id key = (Id)pose << 32 | handle.index;
    if (!id_map_get(&extractor->geometry_by_handle, key)) {
        array_push(&extractor->geometries,
                   *frame_posed_geometry(&extractor->scene->frame, handle, pose, extractor->arena));
        id_map_put(&extractor->geometry_by_handle, key, (uint32_t)extractor->geometries.count);
    }
    return index_in(&extractor->geometry_by_handle, key);
}

/* NULL if the part has the same material in every variant. */
static const int32_t *extract_variants(Extractor *extractor, Entity entity, uint32_t part)
{
    const Scene *scene = extractor->scene;
    size_t count = scene_has_variants(scene, entity) ? extractor->variants.names.count : 0;
    bool varies = false;
    for (size_t i = 0; i < count; i++)
        varies |= scene_part_material_in(scene, entity, part, extractor->variants.names.items[i]) !=
                  scene_part_material(scene, entity, part);
    int32_t *materials = varies ? ARENA_NEW(extractor->arena, int32_t, count) : NULL;
    for (size_t i = 0; materials && i < count; i++)
        materials[i] =
            extract_material(extractor, scene_part_material_in(scene, entity, part,
                                                               extractor->variants.names.items[i]));
    return materials;
}

/* A model's mesh includes its materials and its rig, so there is one for each choice of them. */
static int32_t extract_mesh(Extractor *extractor, Entity entity, const Mesh *mesh)
{
    uint32_t pose = skins_pose(&extractor->scene->skins, entity);
    Id key = mesh->id + pose, original = mesh->original ? mesh->original : mesh->id;
    if (extractor->keeps_all && extract_rig_is_possible(extractor, entity)) {
        array_push(&extractor->rigged, entity);
        key = world_id(&extractor->scene->world, entity);
        pose = 0;
    }
    for (uint32_t part = 0; part < mesh->part_count; part++)
        key = id_derive(key, scene_part_material(extractor->scene, entity, part));
    if (extractor->variants.names.count) {
        const MeshRenderer *renderer = mesh_renderer_get(&extractor->scene->world, entity);
        key = id_derive(key, (Id)renderer->materials.index << 32 | renderer->variants.index);
    }

    if (!id_map_get(&extractor->mesh_by_key, key)) {
        extractor_carry(extractor, EXTRAS_OF_MESH, extractor->meshes.count, original, 0);
        extractor_carry(extractor, EXTRAS_OF_SKIN, extractor->meshes.count, original, 0);
        array_push(&extractor->meshes,
                   (ModelMesh){mesh->name, (uint32_t)extractor->parts.count, mesh->part_count});
        extractor_credit(extractor, mesh);
        id_map_put(&extractor->mesh_by_key, key, (uint32_t)extractor->meshes.count);
        for (uint32_t part = 0; part < mesh->part_count; part++) {
            int32_t geometry = extract_geometry(extractor, mesh->parts[part].geometry, pose);
            int32_t material =
                extract_material(extractor, scene_part_material(extractor->scene, entity, part));
            extractor_carry(extractor, EXTRAS_OF_PART, extractor->parts.count, original,
                            mesh_part_slot(mesh, part));
            array_push(&extractor->parts,
                       (ModelPart){geometry, material, extract_variants(extractor, entity, part)});
        }
    }
    return index_in(&extractor->mesh_by_key, key);
}

static void warn_of_other_components(Extractor *extractor, Entity entity)
{
    enum {
        EXPORTED = COMPONENT_BIT(COMPONENT_MESH) | COMPONENT_BIT(COMPONENT_LIGHT) |
                   COMPONENT_BIT(COMPONENT_CAMERA) | COMPONENT_BIT(COMPONENT_ANIMATION) |
                   LATENT_COMPONENTS | PARAMETRIC_COMPONENTS
    };
    ComponentMask others =
        world_components(&extractor->scene->world, entity) & OPTIONAL_COMPONENTS & ~EXPORTED;
    for (Component component = 0; others >> component; component++)
        if (others & COMPONENT_BIT(component))
            warnings_add(extractor->warnings, "%s components are left out",
                         component_types[component].label);
}

static void warn_of_placeholder(Extractor *extractor, Entity entity)
{
    const Scene *scene = extractor->scene;
    const PrefabInstance *instance = instance_get(&scene->world, entity);
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    const char *name =
        library_missing_name(&scene->library, renderer ? renderer->mesh : instance->prefab);
    warnings_add(extractor->warnings, "\"%s\" is empty, because %s is missing",
                 scene_name(scene, entity), name ? name : "its asset");
}

/* The id of the model's node that an object is a copy of, through any prefabs. */
static Id original_id(const World *world, Entity entity)
{
    for (int level = 0; level <= PREFAB_MAX_NESTING && instances_source(world, entity); level++)
        entity = instances_source(world, entity);
    return world_id(world, entity);
}

static const char *properties_of(const Scene *scene, Entity entity)
{
    const Properties *properties = world_get(&scene->world, entity, COMPONENT_PROPERTIES);
    return properties && properties->json.index ? pool_string(&scene->pool, properties->json)
                                                : NULL;
}

static void extract_object(Extractor *extractor, Entity entity)
{
    const Scene *scene = extractor->scene;
    ModelNode *node = extractor_add_node(extractor, entity);
    const Mesh *mesh = scene_mesh(scene, entity);
    const Light *light = scene_shown(scene, entity, COMPONENT_LIGHT);
    const Lens *lens = scene_shown(scene, entity, COMPONENT_CAMERA);
    node->extras = properties_of(scene, entity);
    if (mesh && !extractor->is_for_page &&
        scene_node(scene, entity)->flags & (NODE_OFF_CAMERA | NODE_SHADOWLESS))
        warnings_add(extractor->warnings,
                     "whether objects cast shadows or are seen by the camera is left out");
    if (mesh && mesh->part_count)
        node->mesh = extract_mesh(extractor, entity, mesh);
    if (light) {
        node->light = (int32_t)extractor->lights.count;
        extractor_carry(extractor, EXTRAS_OF_LIGHT, extractor->lights.count,
                        original_id(&scene->world, entity), 0);
        array_push(&extractor->lights, *light);
    }
    if (lens) {
        node->lens = (int32_t)extractor->lenses.count;
        extractor_carry(extractor, EXTRAS_OF_LENS, extractor->lenses.count,
                        original_id(&scene->world, entity), 0);
        array_push(&extractor->lenses, *lens);
    }
    if (scene_is_placeholder(scene, entity))
        warn_of_placeholder(extractor, entity);
    if (!extractor->is_for_page)
        warn_of_other_components(extractor, entity);
}

static bool is_identity(Mat4 m)
{
    bool is = true;
    for (int column = 0; column < 4; column++)
        is &= glms_vec4_eqv(m.col[column], MAT4_IDENTITY.col[column]);
    return is;
}

/* A group that is off in renders, and marked so. One that the user has switched on is wanted here.
 */
static bool heads_other_scene(const Extractor *extractor, Entity entity)
{
    const Visibility *visibility =
        world_get(&extractor->scene->world, entity, COMPONENT_VISIBILITY);
    return visibility && visibility->is_own_scene && !visibility->is_rendered &&
           extractor->other_scenes.count < UINT16_MAX;
}

/* The group needs a node only if it holds or moves something. */
static void extract_other_scene(Extractor *extractor, Entity group)
{
    const Scene *scene = extractor->scene;
    array_push(&extractor->other_scenes,
               (ModelScene){scene_name(scene, group), properties_of(scene, group)});
    if (is_identity(world_matrix(scene, group)) &&
        !(world_components(&scene->world, group) & CONTENT_COMPONENTS)) {
        id_map_put(&extractor->scene_by_group, group, (uint32_t)extractor->other_scenes.count);
        return;
    }
    extract_object(extractor, group);
    ModelNode *node = &array_last(&extractor->nodes);
    node->parent = MODEL_NONE;
    node->pose = pose_from_matrix(world_matrix(scene, group));
    node->is_hidden = false;
    node->scene = (uint16_t)extractor->other_scenes.count;
}

/* Ancestors come along as empty nodes, unless none of them moves anything, or might. The root then
 * keeps its own pose, and roots that stood together still do. */
static void extract_ancestors(Extractor *extractor, Entity root)
{
    const Scene *scene = extractor->scene;
    Entity ancestor = scene_node(scene, root)->parent;
    bool moves = extractor->keeps_all && clips_find(&scene->clips, scene_stage(scene), (Pooled){0});
    if (moves || !is_identity(world_matrix(scene, ancestor)))
        extractor_add_lineage(extractor, ancestor);
}

static bool is_whole_scene(const Scene *scene, const EntityArray *roots)
{
    size_t missing = 0;
    for (Entity top = scene_node(scene, NO_ENTITY)->first_child; top;
         top = scene_node(scene, top)->next)
        missing++;
    for (size_t i = 0; i < roots->count; i++) {
        Entity root = roots->items[i];
        missing -= !scene_node(scene, root)->parent && !is_prefab_root(&scene->world, root);
    }
    return missing == 0 && scene_stage(scene) == SCENE_DOCUMENT;
}

/* No model format holds these. At their defaults they are what an import gets anyway. */
static void warn_of_settings(Extractor *extractor)
{
    const Scene *scene = extractor->scene;
    const Environment *environment =
        world_get(&scene->world, scene_settings(scene), COMPONENT_ENVIRONMENT);
    const char *lost = "";
    if (environment->sky == SKY_IMAGE && environment->image) {
        const char *name = find_image(extractor, environment->image)->name;
        lost = arena_format(extractor->arena, " (%s)",
                            name ? name : missing_name(extractor, environment->image));
    }
    if (fields_differing(&environment_fields, environment, &environment_defaults))
        warnings_add(extractor->warnings,
                     "the sky%s, background and exposure are left out, so the lighting will differ",
                     lost);
    if (fields_differing(&render_settings_fields, &render_settings_defaults,
                         world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER)))
        warnings_add(extractor->warnings, "the render settings are left out");
}

static void *move_to_arena(Arena *arena, void *items, size_t count, size_t item_size)
{
    void *copy = arena_copy(arena, items, count * item_size);
    memory_free(items);
    return copy;
}

#define FINISHED(array) move_to_arena(arena, (array).items, (array).count, sizeof *(array).items)

static void extract_roots(Extractor *extractor, const EntityArray *roots)
{
    const Scene *scene = extractor->scene;
    for (size_t i = 0; i < roots->count; i++) {
        Entity root = roots->items[i];
        extract_ancestors(extractor, root);
        for (Entity entity = scene_first(scene, root); entity;
             entity = scene_next(scene, entity, root)) {
            if (!extractor->keeps_all && scene_node(scene, entity)->flags & NODE_UNRENDERED)
                warnings_add(extractor->warnings, "this format cannot hide objects, so those that "
                                                  "are off in renders are left out");
            else if (heads_other_scene(extractor, entity))
                extract_other_scene(extractor, entity);
            else
                extract_object(extractor, entity);
        }
    }
    for (size_t i = 0; i < extractor->rigged.count; i++)
        extract_rig(extractor, extractor->rigged.items[i]);
    array_free(&extractor->rigged);
}

/* Nodes are taken at rest, since the file's clips are to move them from there. */
static void extract_animated(Extractor *extractor, const EntityArray *roots)
{
    Scene *scene = extractor->scene;
    Playhead playhead = scene->playhead;
    playhead_set_mode(scene, PLAY_NOTHING, NULL);
    scene_update(scene);
    extract_roots(extractor, roots);
    extract_clips(extractor);
    playhead_set_mode(scene, playhead.mode, NULL);
    scene->playhead = playhead;
    scene_update(scene);
}

static void warn_of_animation(Extractor *extractor)
{
    const Scene *scene = extractor->scene;
    bool has_any = clips_find(&scene->clips, scene_stage(scene), (Pooled){0});
    for (Query q = world_query(&scene->world, COMPONENT_ANIMATION); query_next(&q);)
        has_any |= id_map_get(&extractor->node_by_entity, q.entity) ||
                   id_map_get(&extractor->node_by_entity, scene_node(scene, q.entity)->first_child);
    if (has_any)
        warnings_add(extractor->warnings,
                     "this format holds no animation, so it has the pose that is shown");
}

static void list_variants(Extractor *extractor, const EntityArray *roots)
{
    VariantList *list = &extractor->variants;
    list->arena = extractor->arena;
    for (size_t i = 0; i < roots->count; i++)
        variants_list(extractor->scene, roots->items[i], SIZE_MAX, list);
    if (!extractor->keeps_all && list->names.count) {
        warnings_add(extractor->warnings,
                     "this format holds no variants, so it has the one that is shown");
        list->names.count = 0;
    }
}

static void extract_all(Extractor *extractor, const EntityArray *roots)
{
    list_variants(extractor, roots);
    if (extractor->keeps_all && extractor->scene->clips.all.count)
        extract_animated(extractor, roots);
    else
        extract_roots(extractor, roots);
}

static Model finish(Extractor extractor)
{
    Arena *arena = extractor.arena;
    id_map_free(&extractor.mesh_by_key);
    id_map_free(&extractor.geometry_by_handle);
    id_map_free(&extractor.material_by_id);
    id_map_free(&extractor.image_by_id);
    id_map_free(&extractor.scene_by_group);
    id_map_free(&extractor.variants.is_listed);
    Model model = {
        .variant_count = (uint32_t)extractor.variants.names.count,
        .variant_names = FINISHED(extractor.variants.names),
        .node_count = (uint32_t)extractor.nodes.count,
        .mesh_count = (uint32_t)extractor.meshes.count,
        .part_count = (uint32_t)extractor.parts.count,
        .geometry_count = (uint32_t)extractor.geometries.count,
        .material_count = (uint32_t)extractor.materials.count,
        .image_count = (uint32_t)extractor.images.count,
        .light_count = (uint32_t)extractor.lights.count,
        .lens_count = (uint32_t)extractor.lenses.count,
        .clip_count = (uint32_t)extractor.clips.count,
        .other_scene_count = (uint32_t)extractor.other_scenes.count,
        .extras_count = (uint32_t)extractor.extras.count,
        .other_scenes = FINISHED(extractor.other_scenes),
        .extras = FINISHED(extractor.extras),
        .metadata = extractor_join_metadata(&extractor),
        .clips = FINISHED(extractor.clips),
        .nodes = FINISHED(extractor.nodes),
        .meshes = FINISHED(extractor.meshes),
        .parts = FINISHED(extractor.parts),
        .geometries = FINISHED(extractor.geometries),
        .materials = FINISHED(extractor.materials),
        .images = FINISHED(extractor.images),
        .lights = FINISHED(extractor.lights),
        .lenses = FINISHED(extractor.lenses),
    };
    model_sort_extras(&model);
    return model;
}

Model model_extract(Scene *scene, const EntityArray *roots, bool keeps_all, Arena *arena,
                    Warnings *warnings)
{
    Extractor extractor = {scene, keeps_all, arena, warnings};
    extract_all(&extractor, roots);
    if (!keeps_all)
        warn_of_animation(&extractor);
    if (is_whole_scene(scene, roots))
        warn_of_settings(&extractor);
    id_map_free(&extractor.node_by_entity);
    return finish(extractor);
}

Model model_extract_for_page(Scene *scene, const EntityArray *roots, Arena *arena,
                             Warnings *warnings, IdMap *node_by_entity)
{
    Extractor extractor = {scene, true, arena, warnings, .is_for_page = true};
    extract_all(&extractor, roots);
    *node_by_entity = extractor.node_by_entity;
    return finish(extractor);
}
