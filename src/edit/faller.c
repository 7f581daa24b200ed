#include "edit/faller.h"

Triangle placed_triangle(const Geometry *geometry, Mat4 world_from_local, uint32_t index)
{
    Triangle triangle;
    for (size_t corner = 0; corner < 3; corner++)
        triangle.corners[corner] = mat4_point(
            world_from_local, geometry->positions[geometry->indices[3 * (size_t)index + corner]]);
    return triangle;
}

typedef void PartVisitor(Faller *faller, const Geometry *geometry, Mat4 world_from_local);

static void visit_parts(Faller *faller, PartVisitor *visit)
{
    const Scene *scene = faller->scene;
    for (Entity e = scene_first(scene, faller->root); e; e = scene_next(scene, e, faller->root)) {
        const Mesh *mesh = scene_mesh(scene, e);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++)
            visit(faller, library_geometry(&scene->library, mesh->parts[part].geometry),
                  world_matrix(scene, e));
    }
}

static void add_vertices(Faller *faller, const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        Vec3 point = mat4_point(world_from_local, geometry->positions[i]);
        if (point.y < faller->bounds.min.y)
            faller->foot = point;
        faller->bounds = box_add_point(faller->bounds, point);
    }
}

Faller faller_make(const Scene *scene, Entity root)
{
    Faller faller = {scene, root, BOX_EMPTY, mat4_translation(world_matrix(scene, root))};
    visit_parts(&faller, add_vertices);
    faller.bounds = box_add_point(faller.bounds, faller.foot);
    faller.slack = 1e-4F * glms_vec3_norm(box_size(faller.bounds)) + 1e-6F * fabsf(faller.foot.y);
    return faller;
}

void faller_free(Faller *faller)
{
    array_free(&faller->triangles);
    box_tree_free(&faller->tree);
}

static void add_triangles(Faller *faller, const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++)
        array_push(&faller->triangles, placed_triangle(geometry, world_from_local, i));
}

static void add_underside(Faller *faller)
{
    Vec3 near = faller->bounds.min;
    Vec3 far = VEC3(faller->bounds.max.x, near.y, faller->bounds.max.z);
    array_push(&faller->triangles, (Triangle){{near, far, VEC3(near.x, near.y, far.z)}});
    array_push(&faller->triangles, (Triangle){{near, far, VEC3(far.x, near.y, near.z)}});
}

static const BoxTree *triangle_tree(Faller *faller)
{
    if (faller->triangles.count)
        return &faller->tree;
    visit_parts(faller, add_triangles);
    if (!faller->triangles.count)
        add_underside(faller);

    Box *boxes = NEW(Box, faller->triangles.count);
    for (size_t i = 0; i < faller->triangles.count; i++)
        boxes[i] = triangle_bounds(&faller->triangles.items[i]);
    faller->tree = box_tree_make(boxes, faller->triangles.count);
    memory_free(boxes);
    return &faller->tree;
}

typedef struct {
    const Faller *faller;
    Triangle surface;
    float top;       /* of the surface */
    float clearance; /* the least so far */
    bool is_crossed;
} Meeting;

static void measure_triangle(void *context, uint32_t index, Box *region)
{
    Meeting *meeting = context;
    float clearance =
        triangle_clearance(&meeting->faller->triangles.items[index], &meeting->surface);
    meeting->clearance = MIN(meeting->clearance, clearance);
    region->max.y = meeting->top + meeting->clearance; /* no higher triangle can be nearer */
}

float faller_clearance(Faller *faller, const Triangle *surface, float limit)
{
    Box region = triangle_bounds(surface);
    Meeting meeting = {faller, *surface, region.max.y, limit};
    region.min.y = -INFINITY;
    region.max.y += limit;
    box_tree_search(triangle_tree(faller), (BoxSearch){region, false, measure_triangle, &meeting});
    return meeting.clearance;
}

static void cross_triangle(void *context, uint32_t index, Box *region)
{
    Meeting *meeting = context;
    if (triangles_cross(&meeting->faller->triangles.items[index], &meeting->surface)) {
        meeting->is_crossed = true;
        *region = BOX_EMPTY;
    }
}

static bool crosses_when_lifted(Faller *faller, const Triangle *surface, float lift)
{
    Meeting meeting = {faller, *surface};
    for (int corner = 0; corner < 3; corner++)
        meeting.surface.corners[corner].y += lift;
    box_tree_search(triangle_tree(faller), (BoxSearch){triangle_bounds(&meeting.surface), false,
                                                       cross_triangle, &meeting});
    return meeting.is_crossed;
}

bool faller_is_cut_by(Faller *faller, const Triangle *surface)
{
    return crosses_when_lifted(faller, surface, -faller->slack) &&
           crosses_when_lifted(faller, surface, faller->slack);
}
