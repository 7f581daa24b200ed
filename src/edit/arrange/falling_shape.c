#include "edit/arrange/falling_shape.h"

typedef void PartVisitor(FallingShape *shape, const Geometry *geometry, Mat4 world_from_local);

static void visit_parts(FallingShape *shape, PartVisitor *visit)
{
    const Scene *scene = shape->scene;
    for (Entity e = scene_first(scene, shape->root); e; e = scene_next(scene, e, shape->root)) {
        const Mesh *mesh = scene_mesh(scene, e);
        Arena arena = {0};
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++)
            visit(shape, scene_part_geometry(scene, e, &mesh->parts[part], &arena),
                  world_matrix(scene, e));
        arena_free(&arena);
    }
}

static void add_vertices(FallingShape *shape, const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        Vec3 point = mat4_point(world_from_local, geometry->positions[i]);
        if (point.y < shape->bounds.min.y)
            shape->foot = point;
        shape->bounds = box_add_point(shape->bounds, point);
    }
}

FallingShape falling_shape_make(const Scene *scene, Entity root)
{
    FallingShape shape = {scene, root, BOX_EMPTY, mat4_translation(world_matrix(scene, root))};
    visit_parts(&shape, add_vertices);
    shape.bounds = box_add_point(shape.bounds, shape.foot);
    shape.slack = 1e-4F * glms_vec3_norm(box_size(shape.bounds)) + 1e-6F * fabsf(shape.foot.y);
    return shape;
}

void falling_shape_free(FallingShape *shape)
{
    array_free(&shape->triangles);
    box_tree_free(&shape->tree);
}

static void add_triangles(FallingShape *shape, const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++)
        array_push(&shape->triangles, placed_triangle(geometry, world_from_local, i));
}

static void add_underside(FallingShape *shape)
{
    Vec3 near = shape->bounds.min;
    Vec3 far = VEC3(shape->bounds.max.x, near.y, shape->bounds.max.z);
    array_push(&shape->triangles, (Triangle){{near, far, VEC3(near.x, near.y, far.z)}});
    array_push(&shape->triangles, (Triangle){{near, far, VEC3(far.x, near.y, near.z)}});
}

static const BoxTree *triangle_tree(FallingShape *shape)
{
    if (shape->triangles.count)
        return &shape->tree;
    visit_parts(shape, add_triangles);
    if (!shape->triangles.count)
        add_underside(shape);

    Box *boxes = NEW(Box, shape->triangles.count);
    for (size_t i = 0; i < shape->triangles.count; i++)
        boxes[i] = triangle_bounds(&shape->triangles.items[i]);
    shape->tree = box_tree_make(boxes, shape->triangles.count);
    memory_free(boxes);
    return &shape->tree;
}

typedef struct {
    const FallingShape *shape;
    Triangle surface;
    float top;       /* of the surface */
    float clearance; /* the least so far */
    bool is_crossed;
} Meeting;

static void measure_triangle(void *context, uint32_t index, Box *region)
{
    Meeting *meeting = context;
    float clearance =
        triangle_clearance(&meeting->shape->triangles.items[index], &meeting->surface);
    meeting->clearance = MIN(meeting->clearance, clearance);
    region->max.y = meeting->top + meeting->clearance; /* no higher triangle can be nearer */
}

float falling_shape_clearance(FallingShape *shape, const Triangle *surface, float limit)
{
    Box region = triangle_bounds(surface);
    Meeting meeting = {shape, *surface, region.max.y, limit};
    region.min.y = -INFINITY;
    region.max.y += limit;
    box_tree_search(triangle_tree(shape), (BoxSearch){region, false, measure_triangle, &meeting});
    return meeting.clearance;
}

static void cross_triangle(void *context, uint32_t index, Box *region)
{
    Meeting *meeting = context;
    if (triangles_cross(&meeting->shape->triangles.items[index], &meeting->surface)) {
        meeting->is_crossed = true;
        *region = BOX_EMPTY;
    }
}

static bool crosses_when_lifted(FallingShape *shape, const Triangle *surface, float lift)
{
    Meeting meeting = {shape, *surface};
    for (int corner = 0; corner < 3; corner++)
        meeting.surface.corners[corner].y += lift;
    box_tree_search(triangle_tree(shape), (BoxSearch){triangle_bounds(&meeting.surface), false,
                                                      cross_triangle, &meeting});
    return meeting.is_crossed;
}

bool falling_shape_is_cut_by(FallingShape *shape, const Triangle *surface)
{
    return crosses_when_lifted(shape, surface, -shape->slack) &&
           crosses_when_lifted(shape, surface, shape->slack);
}
