#include "scene/systems.h"

#include "frame/daylight.h"
#include "scene/animation/borrowed_clips.h"
#include "scene/drafting/section.h"
#include "scene/placeholders.h"
#include "scene/renderables.h"

static void update_name(Scene *scene, Entity entity)
{
    const Name *name =
        scene_is_present(scene, entity) ? world_get(&scene->world, entity, COMPONENT_NAME) : NULL;
    name_index_set(&scene->names, entity, name ? name->text : (Pooled){0});
}

static void update_names(Scene *scene, const Changes *changes)
{
    id_map_free(&scene->names.reserved);
    for (size_t i = 0; i < changes->count; i++)
        if (hierarchy_misses(&scene->world, changes->items[i], COMPONENT_BIT(COMPONENT_NAME)))
            update_name(scene, changes->items[i].entity);
    for (size_t i = 0; i < scene->hierarchy.refreshed.count; i++)
        update_name(scene, scene->hierarchy.refreshed.items[i]);
}

static void update_material_names(Scene *scene, const Changes *changes)
{
    const World *world = &scene->world;
    id_map_free(&scene->material_names.reserved);
    for (size_t i = 0; i < changes->count; i++) {
        Entity entity = changes->items[i].entity;
        if (world_has(world, entity, COMPONENT_MATERIAL))
            name_index_set(&scene->material_names, entity,
                           ((const Name *)world_get(world, entity, COMPONENT_NAME))->text);
        else if (changes->items[i].components & COMPONENT_BIT(COMPONENT_MATERIAL))
            name_index_set(&scene->material_names, entity, (Pooled){0});
    }
}

static void update_prefab_names(Scene *scene, const Changes *changes)
{
    const World *world = &scene->world;
    id_map_free(&scene->prefab_names.reserved);
    for (size_t i = 0; i < changes->count; i++) {
        Entity entity = changes->items[i].entity;
        const Name *name =
            is_named_prefab(world, entity) ? world_get(world, entity, COMPONENT_NAME) : NULL;
        name_index_set(&scene->prefab_names, entity, name ? name->text : (Pooled){0});
    }
}

static void update_materials(Scene *scene, const Changes *changes)
{
    const World *world = &scene->world;
    bool any_went = false;
    for (size_t i = 0; i < changes->count; i++) {
        Change change = changes->items[i];
        if (!(change.components & COMPONENT_BIT(COMPONENT_MATERIAL)))
            continue;
        const Material *material = world_get(world, change.entity, COMPONENT_MATERIAL);
        if (material)
            library_set_material(&scene->library, world_id(world, change.entity), material);
        any_went |= !material;
    }
    /* A dead entity has no id, so the library is searched for what it stood for. */
    if (!any_went)
        return;
    for (size_t i = 1; i < scene->library.materials.count; i++) {
        Id id = scene->library.materials.items[i].id;
        if (id > LAST_FIXED_ID && !world_has(world, world_find(world, id), COMPONENT_MATERIAL))
            library_set_material(&scene->library, id, &material_defaults);
    }
}

static void update_posed_materials(Scene *scene)
{
    Library *library = &scene->library;
    for (size_t i = 0; i < scene->mixer.clamped.count; i++) {
        const Posed *posed = &scene->mixer.posed.items[scene->mixer.clamped.items[i]];
        Id id = world_id(&scene->world, posed->entity);
        if (posed->component == COMPONENT_MATERIAL &&
            fields_differing(
                &material_fields, posed->value,
                &library_material(library, library_material_handle(library, id))->values))
            library_set_material(library, id, posed->value);
    }
}

/* Whether an object is in the document that `root` heads, and has none of `excluded_flags`. */
static bool is_pictured(const Scene *scene, Entity entity, Entity root, uint32_t excluded_flags)
{
    return home_of(&scene->world, entity) == world_id(&scene->world, root) &&
           !(scene_node(scene, entity)->flags & excluded_flags) &&
           scene_has_finite_matrix(scene, entity);
}

/* A section takes the lamps above it away with the ceiling that they hang from. */
static void collect_lights(const Scene *scene, Entity root, uint32_t excluded_flags,
                           const Cutaway *cutaway, Frame *frame)
{
    for (Query q = world_query(&scene->world, COMPONENT_LIGHT); query_next(&q);) {
        if (!is_pictured(scene, q.entity, root, excluded_flags))
            continue;
        Mat4 world_from_local = world_matrix(scene, q.entity);
        if (((const Light *)q.value)->kind != LIGHT_DIRECTIONAL &&
            cutaway_removes(cutaway, mat4_translation(world_from_local)))
            continue;
        array_push(&frame->lights,
                   light_placed(scene_shown(scene, q.entity, COMPONENT_LIGHT), world_from_local));
    }
}

static void collect_environment(Scene *scene, Frame *frame)
{
    frame->environment =
        *(const Environment *)scene_shown(scene, scene_settings(scene), COMPONENT_ENVIRONMENT);
    frame->sky_image = library_image_handle(&scene->library, frame->environment.image);
    daylight_place_sun(frame);
}

/* Lights are few, so they are gathered afresh: for the editor's frame, and for a picture's. */
static void collect_lighting(Scene *scene, Entity root, uint32_t excluded_flags,
                             const Cutaway *cutaway, Frame *frame)
{
    frame->is_on_paper = cutaway->is_on_paper;
    frame->lights.count = 0;
    collect_lights(scene, root, excluded_flags, cutaway, frame);
    collect_environment(scene, frame);
    if (cutaway->is_on_paper)
        environment_set_on_paper(&frame->environment);
}

void systems_light_frame(Scene *scene)
{
    collect_lighting(scene, scene_stage_root(scene), NODE_OFF | NODE_UNSEEN, &scene->cutaway,
                     &scene->frame);
}

/* An editor draws all lamps after each edit anyway. A script would gather them for nothing. */
static void update_lighting(Scene *scene)
{
    if (scene->is_headless)
        collect_environment(scene, &scene->frame);
    else
        systems_light_frame(scene);
}

static void count_revisions(Scene *scene, const Changes *changes)
{
    const ComponentMask names_no_asset =
        CORE_COMPONENTS | TAG_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
        COMPONENT_BIT(COMPONENT_OVERRIDES) | COMPONENT_BIT(COMPONENT_KEY) | PARAMETRIC_COMPONENTS;
    const ComponentMask not_in_tree =
        COMPONENT_BIT(COMPONENT_TRANSFORM) | COMPONENT_BIT(COMPONENT_OVERRIDES) |
        COMPONENT_BIT(COMPONENT_MATERIAL) | COMPONENT_BIT(COMPONENT_SELECTED) |
        COMPONENT_BIT(COMPONENT_KEY) | SETTINGS_COMPONENTS | PARAMETRIC_COMPONENTS;
    ComponentMask changed = 0;
    bool any_material = false;
    for (size_t i = 0; i < changes->count; i++) {
        changed |= changes->items[i].components;
        any_material |= world_has(&scene->world, changes->items[i].entity, COMPONENT_MATERIAL);
    }
    Revisions *revisions = &scene->revisions;
    revisions->any++;
    revisions->tree += (changed & ~not_in_tree) != 0;
    revisions->selection +=
        (changed & (COMPONENT_BIT(COMPONENT_SELECTED) | COMPONENT_BIT(COMPONENT_ENABLED))) != 0;
    revisions->materials += any_material || changed & COMPONENT_BIT(COMPONENT_MATERIAL);
    revisions->keys += (changed & COMPONENT_BIT(COMPONENT_KEY)) != 0;
    revisions->references += (changed & ~names_no_asset) != 0;
}

/* The schedule. Whatever follows the hierarchy sees the new world matrices. */
void systems_run(Scene *scene)
{
    Changes changes = {0};
    instances_update(&scene->instances, &scene->world, &scene->pool, &changes);
    placeholders_update(scene, &changes);
    tags_update(&scene->tags, &scene->world, &changes);
    mixer_release(&scene->mixer, &scene->world, &changes);
    hierarchy_update(&scene->hierarchy, &scene->world, &changes);
    clips_update(&scene->clips, &scene->world, &scene->pool, &changes);
    borrowed_clips_update(scene, &changes);
    mixer_bind(scene);
    mixer_run(scene);
    made_meshes_update(scene, &changes);
    skins_update(scene, &changes);
    update_names(scene, &changes);
    update_material_names(scene, &changes);
    update_prefab_names(scene, &changes);
    update_materials(scene, &changes);
    update_posed_materials(scene);
    update_renderables(scene, &changes);
    update_posed_renderables(scene, true);
    update_lighting(scene);
    count_revisions(scene, &changes);
    world_recycle(&scene->world);
    array_free(&changes);
}

void systems_follow_time(Scene *scene)
{
    mixer_run(scene);
    if (!scene->mixer.posed.count)
        return;
    skins_follow(scene);
    update_posed_materials(scene);
    update_posed_renderables(scene, false);
    update_lighting(scene);
    scene->revisions.any++;
}

void scene_describe(Scene *scene, Entity root, const Cutaway *cutaway, Frame *frame)
{
    frame_init(frame, &scene->library);
    for (size_t i = 0; i < scene->frame.poses.count; i++)
        array_push(&frame->poses, scene->frame.poses.items[i]);
    frame->pose_revision = scene->frame.pose_revision;
    describe_renderables(scene, root, cutaway, frame);
    collect_lighting(scene, root, NODE_OFF | NODE_UNRENDERED, cutaway, frame);
}
