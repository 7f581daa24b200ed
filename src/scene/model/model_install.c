#include "scene/model/model_install.h"

#include "base/text/utf8.h"
#include "scene/model/model_animation.h"

typedef struct {
    Scene *scene;
    Id id;
    const Model *model;
    InstalledModel *installed;
    const ModelParts *parts; /* NULL while only nodes are left */
} Installer;

static Id part_id(const Installer *installer, PartKind kind, uint32_t index)
{
    return id_derive(installer->id, installer->parts->lists[kind].items[index].key);
}

static Bytes fitted_name(const char *name)
{
    return utf8_cut(bytes_of(name), FIELD_MAX_TEXT_SIZE);
}

static Name pooled_name(Scene *scene, const char *name)
{
    return (Name){pool_add(&scene->pool, fitted_name(name))};
}

/* `index` says whose they are in the model, and `id` and `member` in the scene. */
static void install_extras(const Installer *installer, ExtrasOwner owner, uint32_t index, Id id,
                           uint64_t member)
{
    const char *json = model_find_extras(installer->model, owner, index);
    if (!json)
        return;
    array_push(&installer->installed->extras, extras_key(owner, id, member));
    library_set_extras(&installer->scene->library, array_last(&installer->installed->extras), json);
}

static bool is_picture(const Model *model)
{
    return model->image_count == 1 && !model->node_count && !model->material_count;
}

static void install_images(Installer *installer)
{
    const Model *model = installer->model;
    for (uint32_t i = 0; i < model->image_count; i++) {
        const ModelImage *image = &model->images[i];
        Id id = is_picture(model) ? installer->id : part_id(installer, PART_IMAGE, i);
        library_set_image(&installer->scene->library, id, image->name, image->encoded);
        array_push(&installer->installed->images, id);
        install_extras(installer, EXTRAS_OF_IMAGE, i, id, 0);
    }
}

void model_material_record(Scene *scene, Id id, const Model *model, const InstalledModel *installed,
                           uint32_t index, Record *record)
{
    const ModelMaterial *source = &model->materials[index];
    *record = (Record){installed->materials.items[index]};
    Name name = pooled_name(scene, source->name);
    record_add(record, COMPONENT_NAME, &name);
    record_add(record, COMPONENT_IMPORTED, &(Imported){id});
    record_set_home(record, record->id);
    Material *material = record_add(record, COMPONENT_MATERIAL, &source->values);
    for (TextureMap *map = material->maps; map < material->maps + MAP_COUNT; map++)
        map->image = map->image ? installed->images.items[map->image - 1] : 0;
}

static void install_materials(Installer *installer)
{
    World *world = &installer->scene->world;
    for (uint32_t i = 0; i < installer->model->material_count; i++) {
        Id id = part_id(installer, PART_MATERIAL, i);
        array_push(&installer->installed->materials, id);
        install_extras(installer, EXTRAS_OF_MATERIAL, i, id, 0);
        install_extras(installer, EXTRAS_OF_METALLIC_ROUGHNESS, i, id, 0);
        for (uint32_t map = 0; installer->model->extras_count && map < MAP_COUNT; map++)
            for (ExtrasOwner owner = EXTRAS_OF_MAP; owner <= EXTRAS_OF_SAMPLER; owner++)
                install_extras(installer, owner, i * MAP_COUNT + map, id, map);
        if (world_find(world, id))
            continue;
        Record record;
        model_material_record(installer->scene, installer->id, installer->model,
                              installer->installed, i, &record);
        record_write(world, &record);
    }
}

static void install_geometries(Installer *installer)
{
    for (uint32_t i = 0; i < installer->model->geometry_count; i++)
        array_push(
            &installer->installed->geometries,
            library_set_geometry(&installer->scene->library,
                                 id_derive(installer->id, part_default_key(PART_GEOMETRY, "", i)),
                                 &installer->model->geometries[i]));
}

static int compare_slots(const void *a, const void *b)
{
    uint32_t first = ((const MeshPart *)a)->retired_before;
    uint32_t second = ((const MeshPart *)b)->retired_before;
    return (first > second) - (first < second);
}

static const Id *variant_materials_of(const Installer *installer, const ModelPart *source,
                                      const InstalledModel *content)
{
    if (!source->variant_materials)
        return NULL;
    Id *ids = ARENA_NEW(&installer->installed->arena, Id, installer->model->variant_count);
    for (uint32_t i = 0; i < installer->model->variant_count; i++)
        ids[i] = source->variant_materials[i] == MODEL_NONE
                     ? 0
                     : content->materials.items[source->variant_materials[i]];
    return ids;
}

/* In the order of their slots, so that each keeps its number too when the file's order changes. */
static void list_mesh_parts(const Installer *installer, const ModelPart *sources,
                            const PartIdentity *slots, uint32_t count,
                            const InstalledModel *content, MeshPart *parts)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t material = sources[i].material;
        parts[i] = (MeshPart){content->geometries.items[sources[i].geometry],
                              material == MODEL_NONE ? 0 : content->materials.items[material],
                              (uint32_t)slots[i].key,
                              variant_materials_of(installer, &sources[i], content)};
    }
    array_sort_items(parts, count, sizeof *parts, compare_slots);
    for (uint32_t i = 0; i < count; i++)
        parts[i].retired_before -= i;
}

static void install_meshes(Installer *installer, const InstalledModel *content)
{
    const Model *model = installer->model;
    const PartList *slots = &installer->parts->lists[PART_SLOT];
    const Metadata *metadata =
        arena_copy(&installer->installed->arena, &model->metadata, sizeof *metadata);
    MeshPart *parts = ARENA_NEW(&installer->installed->arena, MeshPart, slots->live_count);
    for (uint32_t i = 0, first = 0; i < model->mesh_count; first += model->meshes[i++].part_count) {
        const ModelMesh *source = &model->meshes[i];
        list_mesh_parts(installer, model->parts + source->first_part, slots->items + first,
                        source->part_count, content, parts + first);
        Mesh mesh = {part_id(installer, PART_MESH, i),
                     installer->id,
                     source->name,
                     parts + first,
                     source->part_count,
                     .metadata = metadata,
                     .variant_names = model->variant_names,
                     .variant_count = model->variant_count};
        install_extras(installer, EXTRAS_OF_MESH, i, mesh.id, 0);
        install_extras(installer, EXTRAS_OF_SKIN, i, mesh.id, 0);
        for (uint32_t part = 0; part < source->part_count; part++)
            install_extras(installer, EXTRAS_OF_PART, source->first_part + part, mesh.id,
                           (uint32_t)slots->items[first + part].key);
        library_set_mesh(&installer->scene->library, &mesh);
        array_push(&installer->installed->meshes, mesh.id);
    }
}

/* What the topmost nodes of a scene hang from. */
static Id scene_group_id(const Installer *installer, uint32_t scene)
{
    return scene ? id_derive(id_derive(installer->id, bytes_hash(bytes_of("scene"))), scene)
                 : installer->id;
}

/* Each becomes a group that is switched off, and is exported as a scene again. */
static void install_other_scenes(const Installer *installer)
{
    const Model *model = installer->model;
    for (uint32_t i = 0; i < model->other_scene_count; i++) {
        const ModelScene *source = &model->other_scenes[i];
        Record record;
        record_init_object(&record, scene_group_id(installer, i + 1));
        record_set_home(&record, installer->id);
        record.values.inherited.name = pooled_name(installer->scene, source->name);
        record_add(&record, COMPONENT_PARENT, &(Parent){installer->id, model->node_count + i});
        record_add(&record, COMPONENT_VISIBILITY,
                   &(Visibility){.is_own_scene = true, .is_seen = true, .casts_shadows = true});
        if (source->extras)
            record_add(&record, COMPONENT_PROPERTIES,
                       &(Properties){pool_add_string(&installer->scene->pool, source->extras)});
        record_write(&installer->scene->world, &record);
    }
}

/* Straight into the world: there may be a million, and none needs a record. */
static void install_node(const Installer *installer, uint32_t index, Name name)
{
    World *world = &installer->scene->world;
    const Model *model = installer->model;
    const ModelNode *node = &model->nodes[index];
    const Id *ids = installer->installed->nodes.items;
    Entity entity = world_find(world, ids[index]);
    if (entity) /* only a file that was edited by hand could have such an id */
        world_destroy(world, entity);
    entity = world_create(world, ids[index]);

    Transform transform = {node->pose};
    fields_clamp(component_types[COMPONENT_TRANSFORM].fields, &transform);
    Parent parent = {node->parent == MODEL_NONE ? scene_group_id(installer, node->scene)
                                                : ids[node->parent],
                     index};
    world_put(world, entity, COMPONENT_NAME, &name);
    world_put(world, entity, COMPONENT_ENABLED, &(Enabled){true});
    world_put(world, entity, COMPONENT_TRANSFORM, &transform);
    world_put(world, entity, COMPONENT_PARENT, &parent);
    world_put(world, entity, COMPONENT_HOME, &(Home){installer->id});
    if (node->mesh != MODEL_NONE)
        world_put(world, entity, COMPONENT_MESH,
                  &(MeshRenderer){installer->installed->meshes.items[node->mesh]});
    if (node->light != MODEL_NONE) {
        world_put(world, entity, COMPONENT_LIGHT, &model->lights[node->light]);
        install_extras(installer, EXTRAS_OF_LIGHT, (uint32_t)node->light, ids[index], 0);
    }
    if (node->lens != MODEL_NONE) {
        world_put(world, entity, COMPONENT_CAMERA, &model->lenses[node->lens]);
        install_extras(installer, EXTRAS_OF_LENS, (uint32_t)node->lens, ids[index], 0);
    }
    if (node->is_hidden)
        world_put(world, entity, COMPONENT_VISIBILITY,
                  &(Visibility){.is_seen = true, .casts_shadows = true});
    if (node->extras)
        world_put(world, entity, COMPONENT_PROPERTIES,
                  &(Properties){pool_add_string(&installer->scene->pool, node->extras)});
}

static void install_root(const Installer *installer, const char *name, Id provider)
{
    Record record;
    record_init_object(&record, installer->id);
    record_set_home(&record, installer->id);
    record_add(&record, COMPONENT_IMPORTED, &(Imported){provider});
    record.values.inherited.name = pooled_name(installer->scene, name);
    if (installer->model->variant_count)
        record_add(&record, COMPONENT_VARIANT, NULL);
    record_write(&installer->scene->world, &record);
}

/* Without a list of keys, nodes are many, so their namesakes are counted in an array, by pooled
 * name. */
static void identify_nodes(const Installer *installer, const ModelNode *nodes, uint32_t count,
                           Pooled *names)
{
    InstalledModel *installed = installer->installed;
    Pool *pool = &installer->scene->pool;
    Bytes texts[ID_MAP_PREFETCH_COUNT];
    for (uint32_t i = 0; i < count; i++)
        texts[i] = fitted_name(nodes[i].name);
    pool_add_several(pool, texts, count, names);

    array_extend(&installed->namesakes, pool->values.count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Id key = installed->node_parts->count
                     ? installed->node_parts->items[installed->nodes.count].key
                     : part_default_key(PART_NODE, nodes[i].name,
                                        installed->namesakes.items[names[i].index]++);
        array_push(&installed->nodes, id_derive(installer->id, key));
    }
}

/* The next few, whose look-ups are all fetched together. */
static void install_several_nodes(const Installer *installer, uint32_t count)
{
    World *world = &installer->scene->world;
    uint32_t first = (uint32_t)installer->installed->nodes.count;
    Pooled names[ID_MAP_PREFETCH_COUNT];
    identify_nodes(installer, installer->model->nodes + first, count, names);
    id_map_prefetch(&world->entity_by_id, installer->installed->nodes.items + first, count);
    for (uint32_t i = 0; i < count; i++)
        install_node(installer, first + i, (Name){names[i]});
}

static void finish(Scene *scene, InstalledModel *installed)
{
    scene->unfinished_model_count -= installed->is_unfinished;
    installed->is_unfinished = false;
    array_free(&installed->nodes);
    array_free(&installed->namesakes);
}

void model_install_nodes(Scene *scene, Id id, const Model *model, InstalledModel *installed,
                         uint32_t count)
{
    if (!installed->is_unfinished)
        return;
    Installer installer = {scene, id, model, installed};
    size_t end = installed->nodes.count + MIN(count, model->node_count - installed->nodes.count);
    while (installed->nodes.count < end)
        install_several_nodes(&installer,
                              (uint32_t)MIN(end - installed->nodes.count, ID_MAP_PREFETCH_COUNT));
    if (end == model->node_count) {
        model_install_animation(scene, id, model, installed);
        finish(scene, installed);
    }
}

/* For the prefab, one instance of it, and a little more, so that the next edits move nothing. A
 * world that has had as many before is not to grow for the sake of that little. */
static void make_room(Scene *scene, const Model *model)
{
    pool_reserve(&scene->pool, model->node_count);
    size_t spare = scene->world.reusable.count ? 0 : model->node_count / 16;
    world_reserve(&scene->world, 2 * ((size_t)model->node_count + 1) + spare,
                  CORE_COMPONENTS | COMPONENT_BIT(COMPONENT_MESH) |
                      COMPONENT_BIT(COMPONENT_PARENT));
}

void model_install(Scene *scene, const ModelInstallDesc *desc, InstalledModel *installed)
{
    Installer installer = {scene, desc->id, desc->model, installed, desc->parts};
    if (!desc->lender) {
        install_images(&installer);
        install_materials(&installer);
        install_geometries(&installer);
    }
    const InstalledModel *content = desc->lender ? desc->lender : installed;
    install_meshes(&installer, content);
    installed->worn_materials = arena_copy(&installed->arena, content->materials.items,
                                           content->materials.count * sizeof(Id));
}

void model_install_prefab(Scene *scene, const ModelInstallDesc *desc, InstalledModel *installed)
{
    Installer installer = {scene, desc->id, desc->model, installed, desc->parts};
    if (is_picture(desc->model))
        return;
    make_room(scene, desc->model);
    install_root(&installer, desc->name, desc->provider ? desc->provider : desc->id);
    install_other_scenes(&installer);
    for (uint32_t i = 0; i < desc->model->clip_count; i++)
        install_extras(&installer, EXTRAS_OF_CLIP, i, desc->id,
                       bytes_hash(bytes_of(desc->model->clips[i].name)));
    installed->node_parts = &desc->parts->lists[PART_NODE];
    installed->has_prefab = installed->is_unfinished = true;
    scene->unfinished_model_count++;
}

void model_uninstall(Scene *scene, Id id, InstalledModel *installed)
{
    World *world = &scene->world;
    finish(scene, installed);
    if (installed->has_prefab)
        scene_clear_document(scene, id);
    clips_remove_model(&scene->clips, id);
    for (size_t i = 0; i < installed->materials.count; i++) {
        Entity material = world_find(world, installed->materials.items[i]);
        if (world_has(world, material, COMPONENT_IMPORTED))
            world_destroy(world, material);
    }
    for (size_t i = 0; i < installed->meshes.count; i++)
        library_remove_mesh(&scene->library, installed->meshes.items[i]);
    for (size_t i = 0; i < installed->geometries.count; i++)
        library_clear_geometry(&scene->library, installed->geometries.items[i]);
    for (size_t i = 0; i < installed->images.count; i++)
        library_set_image(&scene->library, installed->images.items[i], NULL, (EncodedImage){0});
    for (size_t i = 0; i < installed->extras.count; i++)
        library_set_extras(&scene->library, installed->extras.items[i], NULL);
    installed_model_free(installed);
}

void installed_model_free(InstalledModel *installed)
{
    array_free(&installed->nodes);
    array_free(&installed->namesakes);
    array_free(&installed->meshes);
    array_free(&installed->materials);
    array_free(&installed->images);
    array_free(&installed->extras);
    array_free(&installed->geometries);
    arena_free(&installed->arena);
    installed->has_prefab = false;
}
