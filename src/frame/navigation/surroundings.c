#include "frame/navigation/surroundings.h"

static const Renderable *part_of(const Surroundings *surroundings, uint32_t item)
{
    return &surroundings->frame->renderables.items[surroundings->slots.items[item]];
}

static Box box_of_part(const void *boxes, uint32_t item)
{
    return ((const Box *)boxes)[item];
}

Surroundings surroundings_of_frame(const Frame *frame, TriangleTrees *trees,
                                   ObjectTest *is_excluded, const void *context)
{
    Surroundings surroundings = {frame, trees};
    Box bounds = BOX_EMPTY, *boxes = NEW(Box, frame->renderables.count);
    for (uint32_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *part = &frame->renderables.items[slot];
        const Geometry *geometry = library_geometry(frame->library, part->geometry);
        if (!geometry_triangle_count(geometry) || is_excluded(context, (uint32_t)part->id))
            continue;
        boxes[surroundings.slots.count] = box_transform(geometry->bounds, part->world_from_local);
        bounds = box_union(bounds, boxes[surroundings.slots.count]);
        array_push(&surroundings.slots, slot);
    }
    surroundings.tree =
        ray_tree_make((uint32_t)surroundings.slots.count, bounds, box_of_part, boxes);
    memory_free(boxes);
    return surroundings;
}

void surroundings_free(Surroundings *surroundings)
{
    array_free(&surroundings->slots);
    ray_tree_free(&surroundings->tree);
    surroundings->frame = NULL;
}

typedef struct {
    const Surroundings *surroundings;
    SurfaceKinds kinds;
    const Beam *beam;
    TriangleVisitor *visit;
    void *context;
    const Renderable *part; /* the one being searched */
} Search;

static void visit_triangle(void *context, uint32_t index)
{
    const Search *search = context;
    const Geometry *geometry =
        library_geometry(search->surroundings->frame->library, search->part->geometry);
    Triangle triangle = placed_triangle(geometry, search->part->world_from_local, index);
    if (beam_reach(search->beam, triangle_bounds(&triangle)) < INFINITY)
        search->visit(search->context, &triangle, (uint32_t)search->part->id);
}

static void visit_part(void *context, uint32_t item)
{
    Search *search = context;
    const Surroundings *all = search->surroundings;
    const Renderable *part = search->part = part_of(search->surroundings, item);
    const Geometry *geometry = library_geometry(all->frame->library, part->geometry);
    bool counts =
        search->kinds == SURFACES_SEEN
            ? !(part->flags & RENDERABLE_OFF_CAMERA)
            : search->kinds == SURFACES_ALL || all->is_wall(all->context, (uint32_t)part->id);
    if (counts && geometry_triangle_count(geometry) &&
        beam_reach(search->beam, box_transform(geometry->bounds, part->world_from_local)) <
            INFINITY)
        ray_tree_search(triangle_trees_get(all->trees, all->frame->library, part->geometry),
                        part->world_from_local, search->beam, visit_triangle, search);
}

void surroundings_search(const Surroundings *surroundings, SurfaceKinds kinds, const Beam *beam,
                         TriangleVisitor *visit, void *context)
{
    ray_tree_search(&surroundings->tree, MAT4_IDENTITY, beam, visit_part,
                    &(Search){surroundings, kinds, beam, visit, context});
}

typedef struct {
    Beam beam;
    SurfacePoint surface;
} Cast;

static void cast_at(void *context, const Triangle *triangle, uint32_t object)
{
    Cast *cast = context;
    const Vec3 *c = triangle->corners;
    Vec3 normal = triangle_normal(triangle);
    float t;
    if (!ray_hit_triangle(cast->beam.ray, c[0], c[1], c[2], &t) || t >= cast->beam.limit ||
        glms_vec3_eq(normal, 0))
        return;
    /* Onto the triangle's plane, so that a level face gives its exact height. */
    Vec3 hit = ray_at(cast->beam.ray, t);
    cast->beam.limit = t;
    cast->surface = (SurfacePoint){
        vec3_along(hit, normal, glms_vec3_dot(glms_vec3_sub(c[0], hit), normal)),
        glms_vec3_dot(normal, cast->beam.ray.direction) > 0 ? glms_vec3_negate(normal) : normal,
        object};
}

SurfacePoint surroundings_cast(const Surroundings *surroundings, SurfaceKinds kinds, Ray ray)
{
    Cast cast = {{ray, .limit = INFINITY}};
    surroundings_search(surroundings, kinds, &cast.beam, cast_at, &cast);
    return cast.surface;
}

typedef struct {
    Beam beam;
    Mat4 box_from_world;  /* to its centre */
    Vec3 half, direction; /* in the box's axes */
    float slack;
    Contact contact;
} Sweep;

/* The box is swept a little smaller than it is, and the difference is taken off afterwards. */
static void sweep_at(void *context, const Triangle *triangle, uint32_t object)
{
    Sweep *sweep = context;
    Triangle local;
    for (int i = 0; i < 3; i++)
        local.corners[i] = mat4_point(sweep->box_from_world, triangle->corners[i]);
    Vec3 normal;
    float distance = triangle_sweep_box(&local, sweep->half, sweep->direction, &normal);
    if (distance < 0) {
        sweep->contact.overlapped = object;
    } else if (distance < sweep->beam.limit) {
        float gap = sweep->slack * glms_vec3_hadd(glms_vec3_abs(normal)) /
                    fabsf(glms_vec3_dot(normal, sweep->direction));
        sweep->beam.limit = distance;
        sweep->contact =
            (Contact){MAX(distance - gap, 0),
                      mat4_direction(glms_mat4_transpose(sweep->box_from_world), normal), object,
                      sweep->contact.overlapped};
    }
}

/* Without its lowest few centimetres, so that a rug or a sill does not stop it. */
static OrientedBox lifted(OrientedBox box)
{
    for (int axis = 0; axis < 3; axis++) {
        float rise = box.world_from_box.raw[axis][1],
              clearance = MIN(0.03F, 0.1F * box_size(box.box).raw[axis]);
        if (fabsf(rise) > 0.9F)
            (rise > 0 ? &box.box.min : &box.box.max)->raw[axis] += copysignf(clearance, rise);
    }
    return box;
}

Contact surroundings_sweep(const Surroundings *surroundings, SurfaceKinds kinds,
                           const OrientedBox *whole, Vec3 direction, float limit)
{
    const OrientedBox swept = fabsf(direction.y) < 1e-3F ? lifted(*whole) : *whole, *box = &swept;
    Sweep sweep = {.slack = MIN(1e-3F, 0.01F * box_longest_side(box->box)), .contact = {INFINITY}};
    Mat4 world_from_center = box->world_from_box;
    world_from_center.col[3] = glms_vec4(mat4_point(box->world_from_box, box_center(box->box)), 1);
    if (box_is_empty(box->box) || !mat4_invert_affine(world_from_center, &sweep.box_from_world))
        return sweep.contact;
    sweep.half = glms_vec3_maxv(
        glms_vec3_subs(glms_vec3_scale(box_size(box->box), 0.5F), sweep.slack), VEC3(0, 0, 0));
    sweep.direction = mat4_direction(sweep.box_from_world, direction);
    Box reach = box_transform((Box){glms_vec3_negate(sweep.half), sweep.half}, world_from_center);
    sweep.beam = (Beam){{mat4_translation(world_from_center), direction},
                        glms_vec3_scale(box_size(reach), 0.5F),
                        0,
                        limit + 50 * sweep.slack};
    surroundings_search(surroundings, kinds, &sweep.beam, sweep_at, &sweep);
    if (sweep.contact.distance > limit)
        sweep.contact = (Contact){INFINITY, .overlapped = sweep.contact.overlapped};
    return sweep.contact;
}

/* A level shift stays level, so that nothing climbs a slope. */
Vec3 surroundings_slide(const Surroundings *surroundings, SurfaceKinds kinds, OrientedBox box,
                        Vec3 shift)
{
    Vec3 made = {0};
    for (int contacts = 0; contacts < 3 && glms_vec3_norm(shift) > 1e-6F; contacts++) {
        float length = glms_vec3_norm(shift);
        Vec3 direction = glms_vec3_divs(shift, length);
        Contact contact = surroundings_sweep(surroundings, kinds, &box, direction, length);
        if (!contact.object)
            return glms_vec3_add(made, shift);
        Vec3 step = glms_vec3_scale(direction, contact.distance);
        made = glms_vec3_add(made, step);
        box.world_from_box.col[3] = glms_vec4_add(box.world_from_box.col[3], glms_vec4(step, 0));
        contact.normal.y *= shift.y != 0;
        Vec3 normal = vec3_normalize_or(contact.normal, direction);
        shift = glms_vec3_sub(shift, step);
        shift = vec3_along(shift, normal, -glms_vec3_dot(shift, normal));
    }
    return made;
}
