#include "scene/systems.h"

#include "assets/shapes.h"
#include "frame/daylight.h"
#include "scene/animation/borrowed_clips.h"

/* A new transform always refreshes its object, so a system that follows both the changes and the
 * refreshed objects need not visit that one twice. */
static bool needs_own_visit(const Scene *scene, Change change, ComponentMask causes)
{
    return change.components & causes && !(change.components & COMPONENT_BIT(COMPONENT_TRANSFORM) &&
                                           is_object(&scene->world, change.entity));
}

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
        if (needs_own_visit(scene, changes->items[i], COMPONENT_BIT(COMPONENT_NAME)))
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
        if (id != PLACEHOLDER_MATERIAL_ID &&
            !world_has(world, world_find(world, id), COMPONENT_MATERIAL))
            library_set_material(&scene->library, id, &material_defaults);
    }
}

/* A matrix can overflow under a long chain of large scales; such an object has no picture. */
static bool has_finite_matrix(const Scene *scene, Entity entity)
{
    Mat4 m = world_matrix(scene, entity);
    return isfinite(glms_vec4_hadd(
        glms_vec4_add(glms_vec4_add(m.col[0], m.col[1]), glms_vec4_add(m.col[2], m.col[3]))));
}

static Renderable describe_part(Scene *scene, Entity entity, const Mesh *mesh, uint32_t part,
                                Id material)
{
    GeometryHandle geometry = mesh->parts[part].geometry;
    bool is_deformable =
        mesh->rig && library_geometry(&scene->library, geometry)->deformable.positions;
    return (Renderable){
        .world_from_local = world_matrix(scene, entity),
        .geometry = geometry,
        .pose = is_deformable ? skins_pose(&scene->skins, entity) : 0,
        .material = library_material_handle(&scene->library, material),
        .id = (int32_t)entity,
    };
}

static bool is_shown(const Scene *scene, Entity entity)
{
    return scene_is_present(scene, entity) && !(scene_node(scene, entity)->flags & NODE_UNSEEN) &&
           has_finite_matrix(scene, entity);
}

/* Makes the object's chain of slots as long as its mesh has parts, reusing the slots it had. */
static void update_object_renderables(Scene *scene, Entity entity)
{
    FrameSlots *slots = &scene->slots;
    const Mesh *mesh = NULL;
    bool is_placeholder = false;
    if (is_shown(scene, entity)) {
        is_placeholder = scene_is_placeholder(scene, entity);
        mesh = is_placeholder ? library_find_mesh(&scene->library, shape_mesh_id(SHAPE_CUBE))
                              : scene_mesh(scene, entity);
    }
    uint32_t part_count = mesh ? mesh->part_count : 0;
    array_extend(&slots->next_by_slot, scene->frame.renderables.count + part_count);

    uint32_t *link = &slots->first_by_entity.items[entity_index(entity)];
    for (uint32_t part = 0; part < part_count; part++) {
        Id material =
            is_placeholder ? PLACEHOLDER_MATERIAL_ID : scene_part_material(scene, entity, part);
        Renderable renderable = describe_part(scene, entity, mesh, part, material);
        uint32_t flags = scene_node(scene, entity)->flags;
        renderable.flags = (flags & NODE_SELECTED ? RENDERABLE_SELECTED : 0) |
                           (flags & NODE_LOCKED ? RENDERABLE_UNPICKABLE : 0);
        if (!*link)
            *link = 1 + frame_add(&scene->frame, &renderable);
        else if (renderable.pose ||
                 !bytes_equal((Bytes){(const uint8_t *)&renderable, sizeof renderable},
                              (Bytes){(const uint8_t *)&scene->frame.renderables.items[*link - 1],
                                      sizeof renderable}))
            frame_set(&scene->frame, *link - 1, &renderable);
        link = &slots->next_by_slot.items[*link - 1];
    }
    while (*link) {
        uint32_t slot = *link - 1;
        frame_remove(&scene->frame, slot);
        *link = slots->next_by_slot.items[slot];
        slots->next_by_slot.items[slot] = 0;
    }
}

/* Keeps one renderable in the scene's frame for each part of each mesh that is shown. */
static void update_renderables(Scene *scene, const Changes *changes)
{
    const World *world = &scene->world;
    array_extend(&scene->slots.first_by_entity, world->slots.count);
    if (scene->frame.renderables.capacity < scene->hierarchy.present_count)
        array_reserve(&scene->frame.renderables, scene->hierarchy.present_count / 16 * 17);
    for (size_t i = 0; i < scene->hierarchy.refreshed.count; i++)
        update_object_renderables(scene, scene->hierarchy.refreshed.items[i]);

    bool prefabs_changed = false;
    for (size_t i = 0; i < changes->count; i++) {
        Change change = changes->items[i];
        if (needs_own_visit(scene, change,
                            COMPONENT_BIT(COMPONENT_MESH) | COMPONENT_BIT(COMPONENT_INSTANCE)))
            update_object_renderables(scene, change.entity);
        prefabs_changed |= (change.components & COMPONENT_BIT(COMPONENT_HOME)) != 0;
    }

    /* When an asset comes or goes, any placeholder may have to. */
    if (prefabs_changed)
        for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
            update_object_renderables(scene, q.entity);
    if (scene->slots.mesh_revision != scene->library.mesh_revision)
        for (Query q = world_query(world, COMPONENT_MESH); query_next(&q);)
            update_object_renderables(scene, q.entity);
    scene->slots.mesh_revision = scene->library.mesh_revision;
}

/* For what clips have moved or deformed. Without `is_all`, only the time has changed. */
static void update_posed_renderables(Scene *scene, bool is_all)
{
    const Mixer *mixer = &scene->mixer;
    for (size_t i = 0; i < mixer->drawn.count; i++)
        update_object_renderables(scene, mixer->drawn.items[i]);
    for (size_t i = 0; i < scene->skins.all.count; i++) {
        const Skin *skin = &scene->skins.all.items[i];
        if ((is_all || skin->moves) && !id_map_get(&mixer->is_mover, skin->entity))
            update_object_renderables(scene, skin->entity);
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
           !(scene_node(scene, entity)->flags & excluded_flags) && has_finite_matrix(scene, entity);
}

static void collect_lights(const Scene *scene, Entity root, uint32_t excluded_flags, Frame *frame)
{
    for (Query q = world_query(&scene->world, COMPONENT_LIGHT); query_next(&q);) {
        if (!is_pictured(scene, q.entity, root, excluded_flags))
            continue;
        Mat4 world_from_local = world_matrix(scene, q.entity);
        Vec3 backward = vec3_normalize_or(mat4_column(world_from_local, 2), vec3_axis(2));
        array_push(
            &frame->lights,
            (PlacedLight){
                .light = light_without_temperature(
                    *(const Light *)scene_shown(scene, q.entity, COMPONENT_LIGHT)),
                .position = mat4_translation(world_from_local),
                .direction = glms_vec3_negate(backward),
                .across = glms_quat_rotatev(mat4_view_rotation(world_from_local), vec3_axis(0)),
            });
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
static void collect_lighting(Scene *scene, Entity root, uint32_t excluded_flags, Frame *frame)
{
    frame->lights.count = 0;
    collect_lights(scene, root, excluded_flags, frame);
    collect_environment(scene, frame);
}

static void count_revisions(Scene *scene, const Changes *changes)
{
    enum {
        NAMES_NO_ASSET = CORE_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
                         COMPONENT_BIT(COMPONENT_OVERRIDES) | COMPONENT_BIT(COMPONENT_SELECTED) |
                         COMPONENT_BIT(COMPONENT_HIDDEN) | COMPONENT_BIT(COMPONENT_LOCKED) |
                         COMPONENT_BIT(COMPONENT_KEY),
        NOT_IN_TREE = COMPONENT_BIT(COMPONENT_TRANSFORM) | COMPONENT_BIT(COMPONENT_OVERRIDES) |
                      COMPONENT_BIT(COMPONENT_MATERIAL) | COMPONENT_BIT(COMPONENT_SELECTED) |
                      COMPONENT_BIT(COMPONENT_KEY) | SETTINGS_COMPONENTS,
    };
    ComponentMask changed = 0;
    bool any_material = false;
    for (size_t i = 0; i < changes->count; i++) {
        changed |= changes->items[i].components;
        any_material |= world_has(&scene->world, changes->items[i].entity, COMPONENT_MATERIAL);
    }
    Revisions *revisions = &scene->revisions;
    revisions->any++;
    revisions->tree += (changed & ~NOT_IN_TREE) != 0;
    revisions->selection +=
        (changed & (COMPONENT_BIT(COMPONENT_SELECTED) | COMPONENT_BIT(COMPONENT_ENABLED))) != 0;
    revisions->materials += any_material || changed & COMPONENT_BIT(COMPONENT_MATERIAL);
    revisions->keys += (changed & COMPONENT_BIT(COMPONENT_KEY)) != 0;
    revisions->references += (changed & ~NAMES_NO_ASSET) != 0;
}

/* The schedule. Whatever follows the hierarchy sees the new world matrices. */
void systems_run(Scene *scene)
{
    Changes changes = {0};
    instances_update(&scene->instances, &scene->world, &scene->pool, &changes);
    tags_update(&scene->tags, &scene->world, &changes);
    mixer_release(&scene->mixer, &scene->world, &changes);
    hierarchy_update(&scene->hierarchy, &scene->world, &changes);
    clips_update(&scene->clips, &scene->world, &scene->pool, &changes);
    borrowed_clips_update(scene, &changes);
    mixer_bind(scene);
    mixer_run(scene);
    skins_update(scene, &changes);
    update_names(scene, &changes);
    update_material_names(scene, &changes);
    update_materials(scene, &changes);
    update_posed_materials(scene);
    update_renderables(scene, &changes);
    update_posed_renderables(scene, true);
    collect_lighting(scene, scene_stage_root(scene), NODE_OFF | NODE_UNSEEN, &scene->frame);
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
    collect_lighting(scene, scene_stage_root(scene), NODE_OFF | NODE_UNSEEN, &scene->frame);
    scene->revisions.any++;
}

void scene_describe(Scene *scene, Entity root, Frame *frame)
{
    frame_init(frame, &scene->library);
    for (size_t i = 0; i < scene->frame.poses.count; i++)
        array_push(&frame->poses, scene->frame.poses.items[i]);
    frame->pose_revision = scene->frame.pose_revision;
    for (Entity entity = scene_first(scene, root); entity;
         entity = scene_next(scene, entity, root)) {
        if (scene_node(scene, entity)->flags & NODE_UNRENDERED || !has_finite_matrix(scene, entity))
            continue;
        const Mesh *mesh = scene_mesh(scene, entity);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            Renderable renderable =
                describe_part(scene, entity, mesh, part, scene_part_material(scene, entity, part));
            frame_add(frame, &renderable);
        }
    }
    collect_lighting(scene, root, NODE_OFF | NODE_UNRENDERED, frame);
}
