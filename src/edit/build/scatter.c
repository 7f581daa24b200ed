#include "edit/build/scatter.h"

#include "edit/objects.h"
#include "edit/prefab/prefab.h"
#include "edit/subtree.h"
#include "scene/meshes/wall_plan.h"

/* clang-format off */
static const Field rows[] = {
    {"seed", .type = FIELD_INT, .offset = offsetof(ScatterStyle, seed), .max = 1e6F},
    {"turn", .type = FIELD_FLOAT, .offset = offsetof(ScatterStyle, turn_degrees), .max = 180},
    {"scale", .type = FIELD_FLOAT, .offset = offsetof(ScatterStyle, scale_spread), .max = 0.95F},
    {"spacing", .type = FIELD_FLOAT, .offset = offsetof(ScatterStyle, spacing), .max = 1e6F},
    {"lean", .type = FIELD_BOOL, .offset = offsetof(ScatterStyle, leans)},
};
/* clang-format on */

const FieldTable scatter_style_fields = {sizeof(ScatterStyle), &(const ScatterStyle){1, 180, 0.2F},
                                         rows, COUNT_OF(rows)};

Stamp stamp_of_object(const Scene *scene, Entity entity)
{
    Stamp stamp = {.pose = objects_world_pose(scene, entity)};
    subtrees_copy(scene, &(EntityArray){&entity, 1}, &stamp.records);
    return stamp;
}

Stamp stamp_of_prefab(const Scene *scene, Id prefab)
{
    Stamp stamp = {.prefab = prefab,
                   .pose = transform_get(&scene->world, world_find(&scene->world, prefab))->pose};
    stamp.pose.rotation = QUAT_IDENTITY;
    return stamp;
}

Entity stamp_copy(History *history, const Stamp *stamp, Placement *placement)
{
    if (stamp->prefab)
        return prefab_place(history, stamp->prefab, NULL, placement);
    EntityArray roots = {0};
    subtrees_paste(history, &stamp->records, placement, &roots);
    Entity root = roots.count ? roots.items[0] : NO_ENTITY;
    array_free(&roots);
    return root;
}

void stamp_stand(History *history, const Stamp *stamp, Entity copy, float lift, Stance stance)
{
    const Scene *scene = history->scene;
    Quat turn = glms_quat_mul(glms_quat_from_vecs(vec3_axis(1), stance.up),
                              glms_quatv(glm_rad(stance.turn_degrees), vec3_axis(1)));
    Pose pose = {vec3_along(stance.position, stance.up, lift * stance.scale),
                 glms_quat_normalize(glms_quat_mul(turn, stamp->pose.rotation)),
                 glms_vec3_scale(stamp->pose.scale, stance.scale), stamp->pose.shear};
    if (objects_pose_under(scene, scene_node(scene, copy)->parent, pose_matrix(pose), pose, &pose))
        objects_set_pose(history, copy, pose);
}

float stamp_lift(History *history, const Stamp *stamp, Entity copy)
{
    stamp_stand(history, stamp, copy, 0, (Stance){.up = vec3_axis(1), .scale = 1});
    scene_update(history->scene);
    float lift = -measure_exact_bounds(history->scene, copy).min.y;
    return isfinite(lift) ? lift : 0;
}

float scatter_random(IdGenerator *random)
{
    return (float)(id_generate(random) >> 40) / (1 << 24);
}

static Id cell_key(Vec3 position, float size, int neighbour)
{
    int across = neighbour % 3 - 1, along = neighbour / 3 - 1;
    const float cell[] = {floorf(position.x / size) + (float)across,
                          floorf(position.z / size) + (float)along};
    return id_derive_bytes(0, cell, sizeof cell);
}

static Vec2 keep_out_of(const Scatter *scatter, size_t index, float scale)
{
    return scatter->stamps.count
               ? glms_vec2_scale(scatter->stamps.items[index % scatter->stamps.count].keep_out,
                                 scale)
               : VEC2(0, 0);
}

/* Cells are as wide as the largest distance to keep, so only the nine around it need a look. */
static bool is_crowded(const Scatter *scatter, Vec3 position, float radius)
{
    for (int neighbour = 0; scatter->cell_size > 0 && neighbour < 9; neighbour++) {
        Id cell = cell_key(position, scatter->cell_size, neighbour);
        for (uint32_t link = id_map_get(&scatter->first_by_cell, cell); link;
             link = scatter->next_in_cell.items[link - 1]) {
            const Stance *other = &scatter->stances.items[link - 1];
            float least = radius + keep_out_of(scatter, link - 1, other->scale).x;
            if (hypotf(other->position.x - position.x, other->position.z - position.z) <
                MAX(least, scatter->style.spacing))
                return true;
        }
    }
    return false;
}

/* The box starts a little way up, so that a rug or a neighbouring tile is no obstacle. */
static bool is_obstructed(const Scatter *scatter, Vec3 position, Vec2 keep_out)
{
    float radius = keep_out.x, height = keep_out.y;
    OrientedBox box = {pose_matrix((Pose){position, QUAT_IDENTITY, VEC3(1, 1, 1)}),
                       {VEC3(-radius, 0.1F * height, -radius), VEC3(radius, height, radius)}};
    return scatter->obstacles &&
           surroundings_sweep(scatter->obstacles, SURFACES_ALL, &box, vec3_axis(1), 0).overlapped;
}

/* Poisson-disk sampling by dart throwing: false if there is no room there. */
static bool add_stance(Scatter *scatter, Vec3 position, Vec3 normal)
{
    enum { OWN_CELL = 4 };
    const ScatterStyle *style = &scatter->style;
    float turn = style->turn_degrees * (2 * scatter_random(&scatter->random) - 1);
    float scale = 1 + style->scale_spread * (2 * scatter_random(&scatter->random) - 1);
    Vec2 keep_out = keep_out_of(scatter, scatter->stances.count, scale);
    if (is_crowded(scatter, position, keep_out.x) || is_obstructed(scatter, position, keep_out))
        return false;
    array_push(&scatter->stances,
               (Stance){position, style->leans ? normal : vec3_axis(1), turn, scale});
    if (scatter->cell_size > 0) {
        Id cell = cell_key(position, scatter->cell_size, OWN_CELL);
        array_push(&scatter->next_in_cell, id_map_get(&scatter->first_by_cell, cell));
        id_map_put(&scatter->first_by_cell, cell, (uint32_t)scatter->stances.count);
    }
    return true;
}

static void size_cells(Scatter *scatter)
{
    scatter->cell_size = scatter->style.spacing;
    for (size_t i = 0; i < scatter->stamps.count; i++)
        scatter->cell_size =
            MAX(scatter->cell_size, 2 * keep_out_of(scatter, i, 1 + scatter->style.scale_spread).x);
}

void scatter_restart(Scatter *scatter, const Scene *scene)
{
    size_cells(scatter);
    id_map_free(&scatter->first_by_cell);
    scatter->stances.count = scatter->next_in_cell.count = 0;
    for (Entity e = scatter->group && scatter->style.spacing > 0
                        ? scene_node(scene, scatter->group)->first_child
                        : NO_ENTITY;
         e; e = scene_node(scene, e)->next)
        add_stance(scatter, mat4_translation(world_matrix(scene, e)), vec3_axis(1));
    scatter->placed_count = scatter->stances.count;
}

typedef struct {
    Triangle triangle;
    double area_so_far;
} Patch;

typedef ARRAY(Patch) Patches;

/* Nothing stands on a slope of more than 60 degrees. */
static void list_patches(const Scene *scene, Entity entity, Patches *patches)
{
    const Mesh *mesh = scene_mesh(scene, entity);
    Mat4 m = world_matrix(scene, entity);
    for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
        const Geometry *geometry = library_geometry(&scene->library, mesh->parts[part].geometry);
        for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
            Triangle t = placed_triangle(geometry, m, i);
            Vec3 doubled = glms_vec3_cross(glms_vec3_sub(t.corners[1], t.corners[0]),
                                           glms_vec3_sub(t.corners[2], t.corners[0]));
            float area = glms_vec3_norm(doubled),
                  rise = mat4_determinant3(m) < 0 ? -doubled.y : doubled.y;
            if (rise > 0.5F * area && isfinite(area))
                array_push(
                    patches,
                    (Patch){t, area + (patches->count ? array_last(patches).area_so_far : 0)});
        }
    }
}

/* In proportion to its area, by a search of the running totals. One float has too few values for
 * millions of triangles, so a second fills in between them. */
static const Triangle *choose_patch(const Patches *patches, IdGenerator *random)
{
    double share = scatter_random(random);
    double area = (share + scatter_random(random) / (1 << 24)) * array_last(patches).area_so_far;
    size_t first = 0, last = patches->count - 1;
    while (first < last) {
        size_t middle = (first + last) / 2;
        if (patches->items[middle].area_so_far < area)
            first = middle + 1;
        else
            last = middle;
    }
    return &patches->items[first].triangle;
}

bool scatter_over(Scatter *scatter, const Scene *scene, Entity surface, size_t count)
{
    enum { MOST_MISSES = 200 }; /* in a row, after which the surface counts as full */
    Patches patches = {0};
    bool is_a_room = is_room(scene, surface);
    for (Entity e = scene_first(scene, surface); e; e = scene_next(scene, e, surface)) {
        const Shape *shape = shape_get(&scene->world, e);
        if (!is_a_room || (shape && shape->kind == SHAPE_FLOOR))
            list_patches(scene, e, &patches);
    }
    size_cells(scatter);
    bool has_any = patches.count;
    for (int misses = 0; has_any && scatter->stances.count < count && misses < MOST_MISSES;) {
        const Triangle *t = choose_patch(&patches, &scatter->random);
        /* A triangle widens in step with the way from a corner, so that way is a square root. */
        float reach = sqrtf(scatter_random(&scatter->random));
        Vec3 far = glms_vec3_lerp(t->corners[1], t->corners[2], scatter_random(&scatter->random)),
             normal = triangle_normal(t);
        misses = add_stance(scatter, glms_vec3_lerp(t->corners[0], far, reach),
                            normal.y < 0 ? glms_vec3_negate(normal) : normal)
                     ? 0
                     : misses + 1;
    }
    array_free(&patches);
    return has_any;
}

/* Only the surface under the brush's middle takes any, so that they do not pile up on each other.
 */
void scatter_dab(Scatter *scatter, const Surroundings *surroundings, SurfacePoint center,
                 float radius, size_t count)
{
    Vec3 u = vec3_perpendicular(center.normal), v = glms_vec3_cross(center.normal, u);
    for (size_t i = 0; i < count; i++) {
        float reach = radius * sqrtf(scatter_random(&scatter->random)),
              angle = 2 * GLM_PIf * scatter_random(&scatter->random);
        Vec3 point =
            vec3_along(vec3_along(center.position, u, reach * cosf(angle)), v, reach * sinf(angle));
        SurfacePoint hit = surroundings_cast(
            surroundings, SURFACES_SEEN,
            (Ray){vec3_along(point, center.normal, radius), glms_vec3_negate(center.normal)});
        if (hit.object == center.object)
            add_stance(scatter, hit.object ? hit.position : point,
                       hit.object ? hit.normal : center.normal);
    }
}

/* The first of each stamp shows how many objects a copy is, and how high it must stand. */
static bool place_copies(Scatter *scatter, History *history, size_t which, Error *error)
{
    Scene *scene = history->scene;
    const Stamp *stamp = &scatter->stamps.items[which];
    size_t step = scatter->stamps.count,
           first = scatter->placed_count + (which + step - scatter->placed_count % step) % step;
    if (first >= scatter->stances.count)
        return true;
    size_t before = world_count(&scene->world),
           count = (scatter->stances.count - first - 1) / step + 1;
    Placement placement = placement_last(scene, scatter->group);
    Entity sample = stamp_copy(history, stamp, &placement);
    scene_update(scene);
    if (!objects_check_room(scene, (uint64_t)(count - 1) * (world_count(&scene->world) - before),
                            error))
        return false;
    float lift = stamp_lift(history, stamp, sample);
    Entity *copies = NEW(Entity, count);
    for (size_t i = 0; i < count; i++)
        copies[i] = i ? stamp_copy(history, stamp, &placement) : sample;
    scene_update(scene);
    for (size_t i = 0; i < count; i++)
        stamp_stand(history, stamp, copies[i], lift, scatter->stances.items[first + i * step]);
    scene_update(scene);
    memory_free(copies);
    return true;
}

bool scatter_place(Scatter *scatter, History *history, Error *error)
{
    Scene *scene = history->scene;
    if (!scatter->group && scatter->stances.count) {
        Placement placement = placement_last(scene, NO_ENTITY);
        scatter->group = objects_create(
            history, name_index_distinct(&scene->names, &scene->pool, "Scatter"), &placement);
        scene_update(scene);
    }
    for (size_t which = 0; which < scatter->stamps.count; which++)
        if (!place_copies(scatter, history, which, error))
            return false;
    scatter->placed_count = scatter->stances.count;
    return true;
}

void scatter_free(Scatter *scatter)
{
    for (size_t i = 0; i < scatter->stamps.count; i++)
        buffer_free(&scatter->stamps.items[i].records);
    array_free(&scatter->stamps);
    array_free(&scatter->stances);
    id_map_free(&scatter->first_by_cell);
    array_free(&scatter->next_in_cell);
    *scatter = (Scatter){0};
}
