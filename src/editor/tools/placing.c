#include "editor/tools/placing.h"

#include "edit/command/labels.h"
#include "edit/materials.h"
#include "edit/objects.h"
#include "edit/prefab/prefab.h"
#include "edit/primitives.h"
#include "editor/editor_state.h"
#include "scene/measure.h"
#include "scene/selection.h"

/* Moves the new object until its box touches the surface. */
static void rest_on(Editor *editor, Entity entity, SurfacePoint surface, float clearance)
{
    Box bounds = measure_rough_bounds(editor->scene, entity);
    if (box_is_empty(bounds))
        return;
    Vec3 point = vec3_along(surface.position, surface.normal, clearance);
    Vec3 center = box_resting_center(bounds, point, surface.normal);
    Snap snap = editor->settings.snaps[GIZMO_TRANSLATE];
    if (snap.is_on)
        for (int axis = 0; axis < 3; axis++)
            if (fabsf(surface.normal.raw[axis]) < 1e-3F)
                center.raw[axis] = snapped_to(center.raw[axis], snap.step);
    motion_shift(editor->history, entity, glms_vec3_sub(center, box_center(bounds)));
    scene_update(editor->scene);
}

static const float ceiling_height = 2.5F;

/* The ceiling's, or in a close view about the greatest that is in sight, which clears a framed
 * model. */
static float light_height(const View *view, SurfacePoint surface)
{
    enum { ICON_MARGIN = 12, TRIES = 80 };
    for (int i = 0; i < TRIES; i++) {
        float height = ceiling_height * powf(0.95F, (float)i);
        Vec2 pixel;
        if (view_project(view, vec3_along(surface.position, surface.normal, height), &pixel) &&
            pixel.y > ICON_MARGIN && pixel.y < view->size.y)
            return height;
    }
    return ceiling_height;
}

/* A spot light shines down, and the sun slants. A lamp that hangs low is dimmed by the inverse
 * square law, so that the surface is as bright as from the ceiling. */
static void hang_light(Editor *editor, Entity entity, Light light, SurfacePoint surface)
{
    Transform transform = {POSE_IDENTITY};
    transform_set_angles(&transform,
                         light.kind != LIGHT_DIRECTIONAL ? VEC3(-90, 0, 0) : VEC3(-50, -30, 0));
    if (light.kind != LIGHT_POINT)
        edit_set(editor->history, entity, COMPONENT_TRANSFORM, TRANSFORM_ROTATION, &transform);

    float height = light_height(&editor->view, surface);
    float nearness = height / ceiling_height;
    light.intensity *= nearness * nearness;
    light.radius *= nearness;
    if (light.kind != LIGHT_DIRECTIONAL)
        edit_set(editor->history, entity, COMPONENT_LIGHT, ~(FieldMask)0, &light);
    rest_on(editor, entity, surface, height);
}

static void select_new(Scene *scene, Entity entity)
{
    selection_replace(scene, &entity, 1);
    scene_update(scene);
}

void placing_add(Editor *editor, int32_t primitive, SurfacePoint surface)
{
    history_begin(editor->history, "Add");
    Entity entity = primitive_add(editor->history, primitive, NULL, NO_ENTITY);
    label_add_subject(editor->history, scene_name(editor->scene, entity));
    primitive_make_parametric(editor->history, entity);
    select_new(editor->scene, entity);
    const Light *light = world_get(&editor->scene->world, entity, COMPONENT_LIGHT);
    if (light)
        hang_light(editor, entity, *light, surface);
    else
        rest_on(editor, entity, surface, primitive == PRIMITIVE_SECTION ? 1.2F : 0);
}

static Entity likeliest_wall(const Editor *editor)
{
    const Scene *scene = editor->scene;
    Entity active = selection_active(scene), best = NO_ENTITY;
    if (wall_get(&scene->world, active) && is_editable(scene, active))
        return active;
    float most = -INFINITY;
    for (Query q = world_query(&scene->world, COMPONENT_WALL); query_next(&q);) {
        if (!scene_is_present(scene, q.entity) || !is_editable(scene, q.entity))
            continue;
        const Node *node = scene_node(scene, q.entity);
        Mat4 m = world_matrix(scene, q.entity);
        Vec2 pixel;
        bool is_in_sight = !(node->flags & NODE_FADED) &&
                           view_project(&editor->view, mat4_translation(m), &pixel) &&
                           pixel.x > 0 && pixel.x < editor->view.size.x;
        float score = (float)(8 * is_in_sight + 4 * !!(node->flags & NODE_SELECTED) +
                              2 * !node->first_child) +
                      fabsf(glms_vec3_dot(glms_vec3_normalize(mat4_column(m, 2)),
                                          camera_forward(&editor->view.shown)));
        best = score > most ? q.entity : best;
        most = fmaxf(most, score);
    }
    return best;
}

/* The place along the wall that is farthest from its ends and from its other openings. */
static float roomiest_place(const Scene *scene, Entity wall)
{
    enum { TRIES = 41 };
    float half = wall_get(&scene->world, wall)->length / 2, best = 0, most = -INFINITY;
    for (int i = 0; i < TRIES; i++) {
        float x = half * (2 * (float)i / (TRIES - 1) - 1), room = half - fabsf(x);
        for (Entity e = scene_node(scene, wall)->first_child; e; e = scene_node(scene, e)->next)
            if (opening_get(&scene->world, e))
                room = MIN(room, fabsf(x - transform_get(&scene->world, e)->pose.position.x) -
                                     opening_get(&scene->world, e)->width / 2);
        best = room > most ? x : best;
        most = MAX(most, room);
    }
    return best;
}

bool placing_add_opening(Editor *editor, int32_t primitive, Error *error)
{
    Scene *scene = editor->scene;
    Entity wall = likeliest_wall(editor);
    if (!wall)
        return error_set(error, "it goes into a wall, and there is none. Add a room first");
    if (!primitive_check_wall(scene, wall, error))
        return false;
    history_begin(editor->history, "Add");
    float x = roomiest_place(scene, wall);
    Entity entity = primitive_add(editor->history, primitive, NULL, wall);
    Pose pose = transform_get(&scene->world, entity)->pose;
    pose.position.x = x;
    objects_set_pose(editor->history, entity, pose);
    label_add_subject(editor->history, scene_name(scene, entity));
    select_new(scene, entity);
    return true;
}

/* Under a stretched parent, a scale may only be there to undo the stretch. */
static bool is_rescaled(const Scene *scene, Entity entity, const Pose *pose)
{
    return !glms_vec3_eq(pose->scale, 1) && !pose_has_shear(pose) &&
           mat4_is_similarity(world_matrix(scene, scene_node(scene, entity)->parent));
}

/* Copies the scale of any other placement of `model` that has been rescaled. */
static void follow_rescaling(Editor *editor, Id model, Entity root)
{
    const World *world = &editor->scene->world;
    const EntityArray *instances = &world->sets[COMPONENT_INSTANCE].entities;
    for (size_t i = 0; i < instances->count; i++) {
        const Transform *found = world_get(world, instances->items[i], COMPONENT_TRANSFORM);
        if (found && instance_get(world, instances->items[i])->prefab == model &&
            is_rescaled(editor->scene, instances->items[i], &found->pose)) {
            Transform transform = *found;
            edit_set(editor->history, root, COMPONENT_TRANSFORM, TRANSFORM_SCALE, &transform);
            scene_update(editor->scene);
            return;
        }
    }
}

static bool is_misfit(const Scene *scene, Id prefab, Entity root)
{
    return world_has(&scene->world, world_find(&scene->world, prefab), COMPONENT_IMPORTED) &&
           measure_is_absurd(measure_rough_bounds(scene, root));
}

bool placing_prefab(Editor *editor, Id prefab, Entity parent, const SurfacePoint *surface,
                    Error *error)
{
    Scene *scene = editor->scene;
    if (!prefab)
        return error_set(error, "prefab: expected an id or a name");
    history_begin(editor->history, "Place");
    label_add_subject(editor->history, scene_name(scene, world_find(&scene->world, prefab)));
    Placement placement = placement_last(scene, parent);
    Entity root = prefab_place(editor->history, prefab, NULL, &placement);
    select_new(scene, root);
    if (is_misfit(scene, prefab, root))
        follow_rescaling(editor, prefab, root);
    if (!is_misfit(scene, prefab, root)) { /* it never was one, or that mended it */
        if (surface)
            rest_on(editor, root, *surface, 0);
        return true;
    }
    if (surface) /* by its origin, so that it stays there when it is rescaled */
        motion_shift(editor->history, root, surface->position);
    MisfitListener listener = editor->misfit_listener;
    if (listener.call)
        listener.call(listener.context, world_id(&scene->world, root));
    return true;
}

static bool suits_sky(Scene *scene, Id image, SurfacePoint surface)
{
    ImageHandle handle = library_image_handle(&scene->library, image);
    return !surface.object ||
           image_format_is_hdr(library_image(&scene->library, handle)->encoded.format);
}

static void set_sky(History *history, Id image)
{
    history_begin(history, "Set Sky");
    Entity settings = scene_settings(history->scene);
    Environment environment =
        *(const Environment *)world_get(&history->scene->world, settings, COMPONENT_ENVIRONMENT);
    environment.sky = SKY_IMAGE;
    environment.image = image;
    edit_set(history, settings, COMPONENT_ENVIRONMENT, ~(FieldMask)0, &environment);
}

/* A copy, since the one it wears may be shared with objects that were not meant. */
static Id create_textured(History *history, Id worn, Id image)
{
    const World *world = &history->scene->world;
    bool has_one = world_has(world, world_find(world, worn), COMPONENT_MATERIAL);
    Id id = materials_create(
        history, has_one ? scene_name(history->scene, world_find(world, worn)) : "Material", worn);
    Material material =
        *(const Material *)world_get(world, world_find(world, id), COMPONENT_MATERIAL);
    material.base_color = VEC4(1, 1, 1, material.base_color.w);
    material.maps[MAP_BASE_COLOR].image = image;
    edit_set(history, world_find(&history->scene->world, id), COMPONENT_MATERIAL, ~(FieldMask)0,
             &material);
    return id;
}

bool placing_drop_asset(Editor *editor, FieldReference kind, Id asset, SurfacePoint surface,
                        Error *error)
{
    if (kind == REFERS_TO_PREFAB)
        return placing_prefab(editor, asset, NO_ENTITY, &surface, error);
    if (kind == REFERS_TO_IMAGE && suits_sky(editor->scene, asset, surface)) {
        set_sky(editor->history, asset);
        return true;
    }
    const Scene *scene = editor->scene;
    if (!mesh_renderer_get(&scene->world, surface.object))
        return error_set(error, "a material goes onto an object, and there is none there");
    if (!is_editable(scene, surface.object))
        return error_set(error, "\"%.200s\" is locked, so nothing was changed",
                         scene_name(scene, surface.object));

    History *history = editor->history;
    history_begin(history, kind == REFERS_TO_IMAGE ? "New Material" : "Assign Material");
    label_add_subject(history, scene_name(scene, surface.object));
    Id material =
        kind == REFERS_TO_IMAGE
            ? create_textured(history, scene_part_material(scene, surface.object, surface.part),
                              asset)
            : asset;
    materials_choose(history, surface.object, (int32_t)surface.part, materials_choose_given,
                     &material);
    return true;
}
