#include "editor/picking.h"

#include "editor/editor_state.h"
#include "editor/icons.h"
#include "scene/selection.h"

static int device_pixel(const View *view, float css_pixel)
{
    return (int)floorf(css_pixel * view->pixel_ratio);
}

Entity pick_entity(Editor *editor, Vec2 pixel)
{
    if (!editor->picker.pick)
        return NO_ENTITY;
    const View *view = &editor->view;
    int32_t id = editor->picker.pick(editor->picker.context, device_pixel(view, pixel.x),
                                     device_pixel(view, pixel.y));
    return id > 0 && scene_is_present(editor->scene, (Entity)id) ? (Entity)id : NO_ENTITY;
}

void pick_rectangle(Editor *editor, Vec2 a, Vec2 b, EntityArray *entities)
{
    const View *view = &editor->view;
    Vec2 low = glms_vec2_maxv(glms_vec2_minv(a, b), VEC2(0, 0));
    Vec2 high = glms_vec2_minv(glms_vec2_maxv(a, b), view->size);
    int x = device_pixel(view, low.x);
    int y = device_pixel(view, low.y);
    U32Array ids = {0};
    if (editor->picker.pick_rectangle)
        editor->picker.pick_rectangle(editor->picker.context, x, y,
                                      device_pixel(view, high.x) - x + 1,
                                      device_pixel(view, high.y) - y + 1, &ids);
    for (size_t i = 0; i < ids.count; i++)
        if (scene_is_present(editor->scene, ids.items[i]))
            array_push(entities, ids.items[i]);
    array_free(&ids);
    if (editor->settings.shows_icons)
        icons_within(editor->scene, view, low, high, entities);
}

/* The outermost instance around `entity` that has not been entered. */
static Entity whole_of(const Scene *scene, const IdMap *entered, Entity entity)
{
    const World *world = &scene->world;
    if (is_member(world, entity) && !id_map_get(entered, instances_owner(world, entity)))
        return instances_owner(world, entity);
    Entity whole = entity;
    for (Entity e = entity; is_member(world, e) && !id_map_get(entered, e);
         e = scene_node(scene, e)->parent)
        if (instance_get(world, e))
            whole = e;
    return whole;
}

void pick_wholes(const Scene *scene, bool goes_inside, EntityArray *entities)
{
    IdMap entered = {0};
    Entity active = selection_active(scene);
    id_map_put(&entered, scene_stage_root(scene), 1);
    if (goes_inside)
        id_map_put(&entered, active, 1);
    for (Entity e = active; is_member(&scene->world, e); e = scene_node(scene, e)->parent)
        id_map_put(&entered, scene_node(scene, e)->parent, 1);
    for (size_t i = 0; i < entities->count; i++)
        entities->items[i] = whole_of(scene, &entered, entities->items[i]);
    id_map_free(&entered);
}

typedef struct {
    Ray ray;
    float distance;
    Surface surface;
} Cast;

static void cast_at_part(Cast *cast, const Geometry *geometry, Mat4 world_from_local, Ray local,
                         Surface identity)
{
    float t;
    if (!ray_hit_box(local, geometry->bounds, &t) || t > cast->distance)
        return;
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        Vec3 a = geometry->positions[geometry->indices[3 * i]];
        Vec3 b = geometry->positions[geometry->indices[3 * i + 1]];
        Vec3 c = geometry->positions[geometry->indices[3 * i + 2]];
        if (!ray_hit_triangle(local, a, b, c, &t) || t >= cast->distance)
            continue;
        cast->distance = t;
        cast->surface = identity;
        /* From the triangle and not along the ray, so that a level face gives its exact height. */
        Vec3 normal = vec3_normalize_or(
            glms_vec3_cross(mat4_direction(world_from_local, glms_vec3_sub(b, a)),
                            mat4_direction(world_from_local, glms_vec3_sub(c, a))),
            vec3_axis(1));
        Vec3 hit = ray_at(cast->ray, t);
        float error = glms_vec3_dot(glms_vec3_sub(mat4_point(world_from_local, a), hit), normal);
        cast->surface.position = vec3_along(hit, normal, error);
        cast->surface.normal =
            glms_vec3_dot(normal, cast->ray.direction) > 0 ? glms_vec3_negate(normal) : normal;
    }
}

static void cast_at_object(Cast *cast, const Scene *scene, Entity entity)
{
    const Mesh *mesh = scene_is_present(scene, entity) ? scene_mesh(scene, entity) : NULL;
    Mat4 local_from_world;
    if (!mesh || scene_node(scene, entity)->flags & NODE_HIDDEN ||
        !mat4_invert_affine(world_matrix(scene, entity), &local_from_world))
        return;
    for (uint32_t part = 0; part < mesh->part_count; part++)
        cast_at_part(cast, library_geometry(&scene->library, mesh->parts[part].geometry),
                     world_matrix(scene, entity), ray_transform(cast->ray, local_from_world),
                     (Surface){.entity = entity, .part = part});
}

static void cast_at_subtree(Cast *cast, const Scene *scene, Entity root)
{
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        cast_at_object(cast, scene, e);
}

Vec3 pick_at_focus(const Editor *editor, Vec2 pixel)
{
    Ray ray = view_ray(&editor->view, pixel);
    float t;
    Vec3 focus = view_orbit(&editor->view, editor->scene).focus;
    return ray_hit_plane(ray, focus, camera_forward(&editor->view.shown), &t) ? ray_at(ray, t)
                                                                              : focus;
}

static Surface ground_at(const Editor *editor, Vec2 pixel)
{
    const View *view = &editor->view;
    Ray ray = view_ray(view, pixel);
    Surface ground = {pick_at_focus(editor, pixel), vec3_axis(1)};
    float t;
    if (fabsf(ray.direction.y) > 0.01F && ray_hit_plane(ray, VEC3(0, 0, 0), ground.normal, &t)) {
        ground.position = ray_at(ray, t);
        ground.position.y = 0;
    }
    return ground;
}

Surface pick_surface(Editor *editor, Vec2 pixel)
{
    const Scene *scene = editor->scene;
    Cast cast = {view_ray(&editor->view, pixel), INFINITY, ground_at(editor, pixel)};
    if (!editor->picker.pick) {
        cast_at_subtree(&cast, scene, scene_stage_root(scene));
        return cast.surface;
    }
    cast_at_object(&cast, scene, pick_entity(editor, pixel));
    for (Query q = world_query(&scene->world, COMPONENT_LOCKED); query_next(&q);)
        if (scene_is_present(scene, q.entity) &&
            !(scene_node(scene, scene_node(scene, q.entity)->parent)->flags & NODE_LOCKED))
            cast_at_subtree(&cast, scene, q.entity);
    return cast.surface;
}
