#include "scene/meshes/recipes.h"

#include "assets/mesh_edits/repair.h"
#include "assets/mesh_edits/tiling.h"
#include "assets/mesh_edits/vertices.h"
#include "base/json/field_json.h"

static CachedMesh store(Scene *scene, Id key, Mesh like, const Geometry *geometries, Arena *arena)
{
    CachedMesh mesh = mesh_cache_add(&scene->made.cache, &scene->library, key, like, geometries);
    arena_free(arena);
    return mesh;
}

/* A mesh without triangles has no part, so that no export has to write one. */
static CachedMesh store_built(Scene *scene, Id key, const char *name, Geometry geometry,
                              Arena *arena)
{
    return store(scene, key, (Mesh){.name = name, .part_count = geometry.index_count > 0},
                 &geometry, arena);
}

bool shape_read_outline(const Pool *pool, Pooled outline, Segments *segments)
{
    static const Vec2 square[] = {
        {{-0.5F, -0.5F}}, {{0.5F, -0.5F}}, {{0.5F, 0.5F}}, {{-0.5F, 0.5F}}};
    Arena arena = {0};
    const Json *list = pool_json(pool, outline, &arena);
    size_t count = json_length(list);
    bool ok = count >= 3 && count <= SHAPE_MAX_CORNERS;
    Vec2 *corners = ARENA_NEW(&arena, Vec2, ok ? count : 0);
    for (size_t i = 0; ok && i < count; i++)
        ok = json_floats(json_at(list, i), corners[i].raw, 2) && glms_vec2_norm(corners[i]) <= 1e6F;
    segments_add_loop(segments, ok ? corners : square, ok ? count : COUNT_OF(square));
    arena_free(&arena);
    return ok;
}

Pooled shape_write_outline(Pool *pool, const Vec2 *corners, size_t count)
{
    JsonWriter writer = {&(Buffer){0}};
    json_begin_array(&writer);
    for (size_t i = 0; i < count; i++)
        json_write_floats(&writer, corners[i].raw, 2);
    json_end_array(&writer);
    return pool_take_json(pool, writer.out);
}

Pooled mesh_write_matrix(Pool *pool, Mat4 m)
{
    JsonWriter writer = {&(Buffer){0}};
    bool is_identity = true;
    for (int i = 0; i < 12; i++)
        is_identity &= fabsf(m.raw[i / 3][i % 3] - (float)(i / 3 == i % 3)) < 1e-7F;
    if (is_identity)
        return (Pooled){0};
    json_begin_array(&writer);
    for (int i = 0; i < 12; i++)
        json_write_float(&writer, m.raw[i / 3][i % 3] + 0);
    json_end_array(&writer);
    return pool_take_json(pool, writer.out);
}

Mat4 mesh_read_matrix(const Pool *pool, Pooled matrix)
{
    Arena arena = {0};
    float numbers[12];
    Mat4 m = MAT4_IDENTITY;
    if (json_floats(pool_json(pool, matrix, &arena), numbers, 12) && floats_are_finite(numbers, 12))
        for (size_t column = 0; column < 4; column++)
            memcpy(m.raw[column], numbers + 3 * column, sizeof(Vec3));
    arena_free(&arena);
    return m;
}

/* A floor or ceiling lies where the walls are, wherever its own origin is. Gives the walls' top. */
static float follow_walls(const Scene *scene, Entity entity, const WallPlan *plan,
                          Segments *outline)
{
    Mat4 own_from_plan = MAT4_IDENTITY;
    mat4_invert_affine(pose_matrix(transform_get(&scene->world, entity)->pose), &own_from_plan);
    for (size_t i = 0; i < plan->outline.count; i++) {
        Segment side = plan->outline.items[i];
        Vec3 from = mat4_point(own_from_plan, VEC3(side.from.x, plan->inside.min.y, side.from.y));
        Vec3 to = mat4_point(own_from_plan, VEC3(side.to.x, plan->inside.min.y, side.to.y));
        array_push(outline, (Segment){VEC2(from.x, from.z), VEC2(to.x, to.z)});
    }
    return mat4_point(own_from_plan, box_point(plan->inside, VEC3(0.5F, 1, 0.5F))).y;
}

static CachedMesh build_shape(Scene *scene, Entity entity, const WallPlan *plan)
{
    const Shape *shape = shape_get(&scene->world, entity);
    Segments own = {0};
    const Segments *outline = &own;
    float level = 0;
    if (shape->kind == SHAPE_TEXT) {
        outline = lettering_outline(&scene->made.lettering, shape->text);
    } else if (shape_follows_walls(shape) && plan && plan->walls.count) {
        level = follow_walls(scene, entity, plan, &own);
    }
    Id key = id_derive_bytes(id_derive_bytes(COMPONENT_SHAPE, shape, sizeof *shape), &level,
                             sizeof level);
    key = id_derive_bytes(key, outline->items, outline->count * sizeof(Segment));
    if (mesh_cache_find(&scene->made.cache, key)) {
        array_free(&own);
        return mesh_cache_find(&scene->made.cache, key);
    }

    if (outline == &own && !own.count)
        shape_read_outline(&scene->pool, shape->outline, &own);
    Arena arena = {0};
    Geometry geometry = shape_build(shape, outline, level, &arena);
    array_free(&own);
    return store_built(scene, key, shape_name(shape->kind), geometry, &arena);
}

static size_t find_holes(const Scene *scene, Entity wall, Hole holes[WALL_MAX_HOLES])
{
    size_t count = 0;
    for (Entity e = scene_node(scene, wall)->first_child; e && count < WALL_MAX_HOLES;
         e = scene_node(scene, e)->next) {
        const Opening *opening = opening_get(&scene->world, e);
        if (opening && !(scene_node(scene, e)->flags & NODE_OFF))
            holes[count++] = opening_hole(opening, &transform_get(&scene->world, e)->pose);
    }
    return count;
}

static CachedMesh build_wall(Scene *scene, Entity entity, const Mitres *mitres)
{
    const Wall *wall = wall_get(&scene->world, entity);
    Hole holes[WALL_MAX_HOLES];
    size_t count = find_holes(scene, entity, holes);
    Id key = id_derive_bytes(id_derive_bytes(COMPONENT_WALL, wall, sizeof *wall), mitres,
                             sizeof *mitres);
    key = id_derive_bytes(key, holes, count * sizeof *holes);
    Arena arena = {0};
    CachedMesh found = mesh_cache_find(&scene->made.cache, key);
    return found ? found
                 : store_built(scene, key, "Wall", wall_build(wall, mitres, holes, count, &arena),
                               &arena);
}

static CachedMesh build_opening(Scene *scene, Entity entity)
{
    const Opening *opening = opening_get(&scene->world, entity);
    const Wall *wall = wall_get(&scene->world, scene_node(scene, entity)->parent);
    float thickness = (wall ? wall : (const Wall *)wall_fields.defaults)->thickness;
    Id key = id_derive_bytes(id_derive_bytes(COMPONENT_OPENING, opening, sizeof *opening),
                             &thickness, sizeof thickness);
    if (mesh_cache_find(&scene->made.cache, key))
        return mesh_cache_find(&scene->made.cache, key);
    Arena arena = {0};
    Geometry parts[2];
    opening_build(opening, thickness, parts, &arena);
    Mesh like = {.name = opening->fill == OPENING_DOOR ? "Door" : "Window",
                 .part_count = opening->fill == OPENING_BARE ? 0 : 2};
    return store(scene, key, like, parts, &arena);
}

CachedMesh recipe_build(Scene *scene, Entity entity, const WallPlan *plan, const Mitres *mitres)
{
    const World *world = &scene->world;
    if (wall_get(world, entity))
        return build_wall(scene, entity, mitres ? mitres : &(Mitres){0});
    if (opening_get(world, entity))
        return build_opening(scene, entity);
    return shape_get(world, entity) ? build_shape(scene, entity, plan) : 0;
}

/* What stretches a part's geometry into tiles; zero if its material has no tile size. The scale is
 * rounded, so that a turn makes no new mesh, and scattered instances share a few hundred. */
static Vec3 tiles_per_unit(Scene *scene, Entity entity, uint32_t part)
{
    uint32_t bits =
        id_map_get(&scene->made.tile_size_bits, scene_part_material(scene, entity, part));
    float tile_size, steps = is_member(&scene->world, entity) ? 512 : 65536;
    memcpy(&tile_size, &bits, sizeof bits);
    Vec3 scale = {0};
    for (int axis = 0; bits && axis < 3; axis++) {
        float length = glms_vec3_norm(mat4_column(world_matrix(scene, entity), axis));
        scale.raw[axis] =
            exp2f(rintf(log2f(CLAMP(length, 1e-12F, 1e12F)) * steps) / steps) / tile_size;
    }
    return scale;
}

/* Only simplifying, flipping and tiling keep a geometry's joints and morph targets. `kept` is NULL,
 * or the part's count of indices and then those. */
static Geometry altered_part(Scene *scene, Entity entity, const Mesh *mesh, uint32_t part,
                             const uint32_t *kept, Arena *arena)
{
    static const float crease_degrees[] = {
        [NORMALS_SMOOTH] = 179, [NORMALS_SHARP_EDGES] = 35, [NORMALS_FLAT] = 0.1F};
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    Geometry geometry = *library_geometry(&scene->library, mesh->parts[part].geometry);
    if (kept)
        geometry = vertices_compact(&geometry, kept + 1, *kept, arena);
    if (renderer->matrix.index && !mesh->rig)
        geometry =
            geometry_transform(&geometry, mesh_read_matrix(&scene->pool, renderer->matrix), arena);
    if (renderer->normals && !mesh->rig)
        geometry = geometry_compute_normals(&geometry, crease_degrees[renderer->normals], arena);
    if (renderer->is_flipped)
        geometry = geometry_flip(&geometry, arena);
    Vec3 tiles = tiles_per_unit(scene, entity, part);
    return tiles.x > 0 ? geometry_tile(&geometry, tiles, arena) : geometry;
}

const Mesh *recipe_unaltered(const Scene *scene, Entity entity)
{
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    CachedMesh built = scene_own_meshes(scene, entity).built;
    return !renderer ? NULL
           : built   ? mesh_cache_get(&scene->made.cache, built)
                     : library_find_mesh(&scene->library, renderer->mesh);
}

CachedMesh recipe_alter(Scene *scene, Entity entity)
{
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    const Mesh *mesh = recipe_unaltered(scene, entity);
    if (!mesh)
        return 0;
    Id repairs = (Id)renderer->matrix.index << 8 | renderer->normals << 1 | renderer->is_flipped;
    Id simplified = simplification_key(&scene->library, mesh, renderer->kept_share);
    const uint32_t *kept =
        simplified ? simplifications_find(&scene->made.simplifications, simplified, entity) : NULL;
    repairs ^= kept ? simplified : 0;
    Id key =
        id_derive(id_derive(mesh->id, repairs), mesh->model ? scene->library.mesh_revision : 0);
    bool is_altered = repairs;
    for (uint32_t part = 0; scene->made.tile_size_bits.count && part < mesh->part_count; part++) {
        Vec3 tiles = tiles_per_unit(scene, entity, part);
        key = tiles.x > 0 ? id_derive_bytes(key + part, &tiles, sizeof tiles) : key;
        is_altered |= tiles.x > 0;
    }
    if (!is_altered || mesh_cache_find(&scene->made.cache, key))
        return is_altered ? mesh_cache_find(&scene->made.cache, key) : 0;

    Arena arena = {0};
    Geometry *parts = ARENA_NEW(&arena, Geometry, mesh->part_count);
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        parts[part] = altered_part(scene, entity, mesh, part, kept, &arena);
        kept = kept ? kept + 1 + *kept : NULL;
    }
    Mesh like = *mesh;
    like.original = mesh->id;
    return store(scene, key, like, parts, &arena);
}
