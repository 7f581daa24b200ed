#include "scene/drafting/section.h"

#include "assets/mesh_edits/cut.h"

/* Once the scene's made meshes take this much, objects that the plane meets stay whole. */
enum { MOST_CACHED_SIZE = 512 << 20 };

static Entity owning_camera(const Scene *scene, Entity entity)
{
    while (entity && !world_has(&scene->world, entity, COMPONENT_CAMERA))
        entity = scene_node(scene, entity)->parent;
    return entity;
}

bool drafting_is_shown(const Scene *scene, Entity entity, Entity camera, uint32_t excluded_flags)
{
    if (!scene_is_present(scene, entity) || scene_node(scene, entity)->flags & excluded_flags)
        return false;
    Entity owner = owning_camera(scene, entity);
    return !owner || owner == camera;
}

Cutaway section_find(const Scene *scene, Entity camera, uint32_t excluded_flags)
{
    const World *world = &scene->world;
    Entity best = NO_ENTITY;
    Id best_rank = 0;
    for (Query q = world_query(world, COMPONENT_SECTION); query_next(&q);) {
        if (!drafting_is_shown(scene, q.entity, camera, excluded_flags))
            continue;
        Id rank =
            world_id(world, q.entity) / 2 + (owning_camera(scene, q.entity) ? (Id)1 << 63 : 0);
        best = rank >= best_rank ? q.entity : best;
        best_rank = MAX(rank, best_rank);
    }
    if (!best)
        return (Cutaway){0};
    Mat4 m = world_matrix(scene, best);
    Vec3 up = vec3_normalize_or(mat4_normal(m, vec3_axis(1)), VEC3(0, 0, 0));
    const Section *section = world_get(world, best, COMPONENT_SECTION);
    Cutaway cutaway = {glms_vec4(up, -glms_vec3_dot(up, mat4_translation(m))), section->fills,
                       section->is_on_paper};
    return floats_are_finite(cutaway.plane.raw, 4) ? cutaway : (Cutaway){0};
}

/* Rounded, so that an object which slides along the plane keeps its cut. */
static Vec4 local_plane(Vec4 plane, Mat4 world_from_local, Box bounds)
{
    Vec4 local = glms_mat4_mulv(glms_mat4_transpose(world_from_local), plane);
    local = glms_vec4_divs(local, glms_vec3_norm(glms_vec3(local)));
    float grain = exp2f(ceilf(log2f(box_longest_side(bounds))) - 16);
    for (int axis = 0; axis < 3; axis++)
        local.raw[axis] = rintf(local.raw[axis] * 65536) / 65536 + 0;
    local.w = rintf(local.w / grain) * grain + 0;
    return local;
}

static CachedMesh find_cut(Scene *scene, const Renderable *part, Vec4 plane)
{
    MeshCache *cache = &scene->made.cache;
    Id key = id_derive(scene->library.geometries.items[part->geometry.index].revision,
                       frame_pose_hash(&scene->frame, part->pose));
    key = id_derive_bytes(key, &plane, sizeof plane);
    if (mesh_cache_find(cache, key) || cache->size > MOST_CACHED_SIZE)
        return mesh_cache_find(cache, key);
    Arena arena = {0};
    Geometry parts[2];
    geometry_cut(frame_posed_geometry(&scene->frame, part->geometry, part->pose, &arena), plane,
                 parts, &arena);
    CachedMesh cut =
        mesh_cache_add(cache, &scene->library, key, (Mesh){.name = "", .part_count = 2}, parts);
    arena_free(&arena);
    return cut;
}

uint32_t section_cut(Scene *scene, const Cutaway *cutaway, Renderable parts[2], CachedMesh *cut)
{
    *cut = 0;
    if (floats_are_zero(cutaway->plane.raw, 3))
        return 1;
    Box bounds = frame_posed_bounds(&scene->frame, parts->geometry, parts->pose);
    int removed = 0;
    for (int corner = 0; corner < 8; corner++)
        removed += cutaway_removes(cutaway,
                                   mat4_point(parts->world_from_local, box_corner(bounds, corner)));
    Vec4 plane = local_plane(cutaway->plane, parts->world_from_local, bounds);
    if (removed % 8 && floats_are_finite(plane.raw, 4))
        *cut = find_cut(scene, parts, plane);
    if (!*cut)
        return removed < 8;

    const Mesh *mesh = mesh_cache_get(&scene->made.cache, *cut);
    if (!library_geometry(&scene->library, mesh->parts[0].geometry)->index_count)
        return 0;
    parts[0].pose = 0;
    parts[1] = parts[0];
    parts[0].geometry = mesh->parts[0].geometry;
    parts[1].geometry = mesh->parts[1].geometry;
    parts[1].material = library_material_handle(&scene->library, CUT_MATERIAL_ID);
    return 1 +
           (cutaway->fills && library_geometry(&scene->library, parts[1].geometry)->index_count);
}
