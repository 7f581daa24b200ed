#include "scene/scene.h"

#include "assets/mesh_edits/cut.h"
#include "assets/shapes/shapes.h"
#include "assets/tile_image.h"
#include "scene/record.h"
#include "scene/selection.h"
#include "scene/systems.h"

static void reset_settings(World *world)
{
    Record settings;
    record_init_settings(&settings);
    record_write(world, &settings);
}

/* Ink and paper are blended, which keeps them out of the ambient occlusion. */
static void add_fixed_materials(Library *library)
{
    Material material = material_defaults;
    material.base_color = VEC4(0.9F, 0.05F, 0.6F, 1);
    library_set_material(library, PLACEHOLDER_MATERIAL_ID, &material);
    material = cut_material();
    library_set_material(library, CUT_MATERIAL_ID, &material);
    material.alpha_mode = ALPHA_BLEND;
    material.base_color = VEC4(0, 0, 0, 1);
    library_set_material(library, INK_MATERIAL_ID, &material);
    material.base_color = VEC4(1, 1, 1, 1);
    library_set_material(library, PAPER_MATERIAL_ID, &material);
}

void scene_init(Scene *scene, uint64_t id_seed)
{
    *scene = (Scene){.ids = {id_seed}};
    world_init(&scene->world);
    for (Component component = 0; component < COMPONENT_COUNT; component++)
        world_define(&scene->world, component, component_types[component].size);
    hierarchy_init(&scene->hierarchy);
    library_init(&scene->library);
    frame_init(&scene->frame, &scene->library);

    shapes_add_to_library(&scene->library, &scene->shapes);
    tile_image_add_to_library(&scene->library);
    add_fixed_materials(&scene->library);
    reset_settings(&scene->world);
    scene_update(scene);
}

void scene_free(Scene *scene)
{
    world_free(&scene->world);
    pool_free(&scene->pool);
    library_free(&scene->library);
    arena_free(&scene->shapes);
    tags_free(&scene->tags);
    instances_free(&scene->instances);
    grouping_free(&scene->placeholders);
    hierarchy_free(&scene->hierarchy);
    clips_free(&scene->clips);
    mixer_free(&scene->mixer);
    made_meshes_free(&scene->made);
    skins_free(&scene->skins);
    triangle_trees_free(&scene->trees);
    name_index_free(&scene->names);
    name_index_free(&scene->material_names);
    name_index_free(&scene->prefab_names);
    array_free(&scene->slots.first_by_entity);
    array_free(&scene->slots.next_by_slot);
    array_free(&scene->slots.cut_by_slot);
    frame_free(&scene->frame);
}

void scene_update(Scene *scene)
{
    if (!scene->world.changed.count && !scene->made.has_news && !scene->library.new_meshes.count &&
        scene->slots.mesh_revision == scene->library.mesh_revision) {
        if (scene->mixed_seconds != scene->playhead.seconds)
            systems_follow_time(scene);
        return;
    }
    systems_run(scene);

    /* Undo can take away the prefab that is on the stage. */
    if (scene_stage(scene) != SCENE_DOCUMENT && !is_object(&scene->world, scene_stage_root(scene)))
        scene_set_stage(scene, SCENE_DOCUMENT);
}

/* Has the flags of all the stage's objects worked out again. */
static void mark_stage(Scene *scene)
{
    Entity root = scene_stage_root(scene);
    Entity first =
        scene_stage(scene) == SCENE_DOCUMENT ? scene_node(scene, NO_ENTITY)->first_child : root;
    for (Entity top = first; top; top = scene_node(scene, top)->next)
        world_mark(&scene->world, top, COMPONENT_BIT(COMPONENT_ENABLED));
}

void scene_set_stage(Scene *scene, Id document)
{
    scene_update(scene);
    selection_clear(scene);
    mark_stage(scene);
    scene->hierarchy.stage = document;
    mark_stage(scene);
    world_mark(&scene->world, scene_settings(scene), COMPONENT_BIT(COMPONENT_ENABLED));
    scene_update(scene);
}

void scene_clear_document(Scene *scene, Id document)
{
    World *world = &scene->world;
    if (document != SCENE_DOCUMENT) {
        for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);)
            if (((const Home *)q.value)->document == document)
                world_destroy(world, q.entity);
        return;
    }
    /* From the newest, whose components then leave no holes to fill. */
    for (size_t end = world->slots.count; end;) {
        Id ids[ID_MAP_PREFETCH_COUNT];
        size_t count = 0;
        while (end && count < COUNT_OF(ids)) {
            const EntitySlot *slot = &world->slots.items[--end];
            if (slot->id && slot->id != SETTINGS_ID &&
                !world_has(world, slot->entity, COMPONENT_HOME))
                ids[count++] = slot->id;
        }
        id_map_prefetch(&world->entity_by_id, ids, count);
        for (size_t i = 0; i < count; i++)
            world_destroy(world, world_find(world, ids[i]));
    }
    reset_settings(world);
    scene->playhead = (Playhead){0};
    scene->forced_variant = (Pooled){0};
}
