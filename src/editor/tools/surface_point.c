#include "editor/tools/surface_point.h"

#include "editor/editor_state.h"
#include "editor/tools/picking.h"
#include "scene/drafting/section.h"

/* A ray in the world, and the nearest surface that it has met so far. */
typedef struct {
    Ray ray;
    float distance;
    SurfacePoint surface;
    const Cutaway *cutaway;
} Cast;

static void cast_at_part(Cast *cast, const Geometry *geometry, Mat4 world_from_local, Ray local,
                         SurfacePoint which)
{
    float t;
    if (!ray_hit_box(local, geometry->bounds, &t) || t > cast->distance)
        return;
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        Vec3 a = geometry->positions[geometry->indices[3 * i]];
        Vec3 b = geometry->positions[geometry->indices[3 * i + 1]];
        Vec3 c = geometry->positions[geometry->indices[3 * i + 2]];
        if (!ray_hit_triangle(local, a, b, c, &t) || t >= cast->distance ||
            cutaway_removes(cast->cutaway, ray_at(cast->ray, t)))
            continue;
        cast->distance = t;
        cast->surface = which;
        /* From the triangle and not along the ray, so that a level face gives its exact height. */
        Vec3 normal = vec3_normalize_or(
            glms_vec3_cross(mat4_direction(world_from_local, glms_vec3_sub(b, a)),
                            mat4_direction(world_from_local, glms_vec3_sub(c, a))),
            vec3_axis(1));
        Vec3 hit = ray_at(cast->ray, t);
        float miss = glms_vec3_dot(glms_vec3_sub(mat4_point(world_from_local, a), hit), normal);
        cast->surface.position = vec3_along(hit, normal, miss);
        cast->surface.normal =
            glms_vec3_dot(normal, cast->ray.direction) > 0 ? glms_vec3_negate(normal) : normal;
    }
}

static void cast_at_object(Cast *cast, const Scene *scene, Entity entity)
{
    const Mesh *mesh = scene_is_present(scene, entity) ? scene_mesh(scene, entity) : NULL;
    Mat4 local_from_world;
    if (!mesh || scene_node(scene, entity)->flags & (NODE_UNSEEN | NODE_FADED) ||
        !mat4_invert_affine(world_matrix(scene, entity), &local_from_world))
        return;
    Arena arena = {0};
    for (uint32_t part = 0; part < mesh->part_count; part++)
        cast_at_part(cast, scene_part_geometry(scene, entity, &mesh->parts[part], &arena),
                     world_matrix(scene, entity), ray_transform(cast->ray, local_from_world),
                     (SurfacePoint){.object = entity, .part = part});
    arena_free(&arena);
}

static void cast_at_subtree(Cast *cast, const Scene *scene, Entity root)
{
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        cast_at_object(cast, scene, e);
}

Vec3 point_at_focus_depth(const Editor *editor, Vec2 pixel)
{
    Ray ray = view_ray(&editor->view, pixel);
    float t;
    Vec3 focus = view_orbit(&editor->view, editor->scene).focus;
    return ray_hit_plane(ray, focus, camera_forward(&editor->view.shown), &t) ? ray_at(ray, t)
                                                                              : focus;
}

SurfacePoint ground_at(const Editor *editor, Vec2 pixel)
{
    const View *view = &editor->view;
    Ray ray = view_ray(view, pixel);
    SurfacePoint ground = {point_at_focus_depth(editor, pixel), vec3_axis(1)};
    float t;
    if (fabsf(ray.direction.y) > 0.01F && ray_hit_plane(ray, VEC3(0, 0, 0), ground.normal, &t)) {
        ground.position = ray_at(ray, t);
        ground.position.y = 0;
    }
    return ground;
}

SurfacePoint surface_under(Editor *editor, Vec2 pixel)
{
    const Scene *scene = editor->scene;
    Cast cast = {view_ray(&editor->view, pixel), INFINITY, ground_at(editor, pixel),
                 &scene->cutaway};
    if (!editor->picker.pick) {
        cast_at_subtree(&cast, scene, scene_stage_root(scene));
        return cast.surface;
    }
    cast_at_object(&cast, scene, pick_entity(editor, pixel));

    /* Locked objects write no ids, so each topmost one is tried as well. */
    for (Query q = world_query(&scene->world, COMPONENT_LOCKED); query_next(&q);)
        if (scene_is_present(scene, q.entity) &&
            !(scene_node(scene, scene_node(scene, q.entity)->parent)->flags & NODE_LOCKED))
            cast_at_subtree(&cast, scene, q.entity);
    return cast.surface;
}
