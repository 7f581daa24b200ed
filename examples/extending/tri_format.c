/* A toy format: each line has the three numbers of a corner, and every three lines are a triangle.
 */
#include "base/text/number.h"
#include "formats/format.h"

static bool take_point(Bytes line, Vec3 *point)
{
    for (int axis = 0; axis < 3; axis++) {
        double value;
        if (!number_parse(bytes_take_until(&line, ' '), &value) || fabs(value) > 1e12)
            return false;
        point->raw[axis] = (float)value;
    }
    return true;
}

static Model model_of(Geometry geometry, Arena *arena)
{
    ModelPart part = {0, MODEL_NONE};
    ModelMesh mesh = {"Triangles", 0, 1};
    ModelNode node = {"Triangles", MODEL_NONE, 0, MODEL_NONE, MODEL_NONE, POSE_IDENTITY};
    geometry.bounds = geometry_find_bounds(&geometry);
    return (Model){arena_copy(arena, &node, sizeof node),
                   arena_copy(arena, &mesh, sizeof mesh),
                   arena_copy(arena, &part, sizeof part),
                   arena_copy(arena, &geometry, sizeof geometry),
                   .node_count = 1,
                   .mesh_count = 1,
                   .part_count = 1,
                   .geometry_count = 1};
}

static bool parse(Reading *reading, FileContent content, Error *error)
{
    Arena *arena = &reading->out->arena;
    size_t most = content.bytes.size / strlen("0 0 0\n") + 1;
    Vec3 *positions = ARENA_NEW(arena, Vec3, most);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, most);
    array_push(&reading->out->contents, content);

    uint32_t count = 0;
    for (Bytes rest = content.bytes; rest.size; count++) {
        Vec3 point;
        if (!take_point(bytes_take_until(&rest, '\n'), &point))
            return error_set(error, "line %u: expected three numbers", count + 1);
        positions[count] = point;
        indices[count] = count;
    }
    if (!count || count % 3)
        return error_set(error, "%u corners are no whole number of triangles", count);
    reading->out->model =
        model_of((Geometry){TOPOLOGY_TRIANGLES, count, count, indices, positions}, arena);
    return true;
}

const Format tri_format = {parse};
