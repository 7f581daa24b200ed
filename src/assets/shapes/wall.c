/* The holes' edges divide a wall into a grid of cells. Each solid cell has a back and a front, and
 * a side wherever its neighbour is not solid. So all faces meet at whole edges. */
#include "assets/shapes/wall.h"

#define LENGTH(Type, member) "m", FIELD_FLOAT, offsetof(Type, member), 1e-3F, 1e4F

static const char *const fill_options[] = {"none", "door", "window", NULL};

static const Field wall_rows[] = {
    {"length", "Length", LENGTH(Wall, length)},
    {"height", "Height", LENGTH(Wall, height)},
    {"thickness", "Thickness", LENGTH(Wall, thickness)},
};

static const Field opening_rows[] = {
    {"width", "Width", LENGTH(Opening, width)},
    {"height", "Height", LENGTH(Opening, height)},
    {"fill", "Fill", .type = FIELD_ENUM, .offset = offsetof(Opening, fill),
     .options = fill_options},
};

const FieldTable wall_fields = {sizeof(Wall), &(const Wall){4, 2.5F, 0.1F}, wall_rows,
                                COUNT_OF(wall_rows)};
const FieldTable opening_fields = {sizeof(Opening), &(const Opening){0.9F, 2.1F}, opening_rows,
                                   COUNT_OF(opening_rows)};

typedef struct {
    float at[2 * WALL_MAX_HOLES + 2];
    int count;
} Lines;

typedef struct {
    const Wall *wall;
    const Mitres *mitres;
    Lines xs, ys;
    bool *is_void;
} Grid;

static void sort_lines(Lines *lines)
{
    array_sort_items(lines->at, (size_t)lines->count, sizeof(float), compare_floats);
    int kept = 1;
    for (int i = 1; i < lines->count; i++)
        if (lines->at[i] != lines->at[kept - 1])
            lines->at[kept++] = lines->at[i];
    lines->count = kept;
}

/* An edge within a hair of `low` or `high`, or beyond, goes there. */
static float edge_within(float edge, float low, float high)
{
    const float hair = 1e-4F;
    return edge < low + hair ? low : edge > high - hair ? high : edge;
}

/* A hole either goes out through an end, or stays clear of that end's mitre. */
static Hole hole_within(const Grid *grid, Hole hole)
{
    const float(*insets)[2] = grid->mitres->insets;
    float half = grid->wall->length / 2;
    Vec2 *corners[] = {&hole.min, &hole.max};
    for (int i = 0; i < 2; i++) {
        float x = edge_within(corners[i]->x, -half, half);
        if (fabsf(x) < half)
            x = CLAMP(x, MAX(MAX(insets[0][0], insets[0][1]), 0) - half + 1e-4F,
                      half - MAX(MAX(insets[1][0], insets[1][1]), 0) - 1e-4F);
        *corners[i] = VEC2(x, edge_within(corners[i]->y, 0, grid->wall->height));
    }
    return hole;
}

static void divide(Grid *grid, const Hole *holes, size_t count, Arena *arena)
{
    Lines *xs = &grid->xs, *ys = &grid->ys;
    Hole *within = ARENA_NEW(arena, Hole, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Hole hole = hole_within(grid, holes[i]);
        if (!(hole.min.x < hole.max.x && hole.min.y < hole.max.y))
            continue;
        within[kept++] = hole;
        xs->at[xs->count++] = hole.min.x;
        xs->at[xs->count++] = hole.max.x;
        ys->at[ys->count++] = hole.min.y;
        ys->at[ys->count++] = hole.max.y;
    }
    sort_lines(xs);
    sort_lines(ys);
    grid->is_void = ARENA_NEW(arena, bool, (size_t)xs->count *(size_t)ys->count);
    for (const Hole *hole = within; kept--; hole++)
        for (int y = 0; ys->at[y] < hole->max.y; y++)
            for (int x = 0; xs->at[x] < hole->max.x; x++)
                grid->is_void[y * xs->count + x] |=
                    xs->at[x] >= hole->min.x && ys->at[y] >= hole->min.y;
}

static bool is_solid(const Grid *grid, int x, int y)
{
    return x >= 0 && y >= 0 && x < grid->xs.count - 1 && y < grid->ys.count - 1 &&
           !grid->is_void[y * grid->xs.count + x];
}

/* `z` is -1 for the back, 0 for the middle and 1 for the front. */
static Vec3 grid_point(const Grid *grid, const int cell[2], int z)
{
    float x = grid->xs.at[cell[0]];
    if (z && cell[0] == 0)
        x += grid->mitres->insets[0][z > 0];
    if (z && cell[0] == grid->xs.count - 1)
        x -= grid->mitres->insets[1][z > 0];
    return VEC3(x, grid->ys.at[cell[1]], (float)z * grid->wall->thickness / 2);
}

/* Where three walls meet, each ends in a point, so the sides are split along the middle. */
static void add_cell(MeshBuilder *builder, const Grid *grid, int x, int y)
{
    const float(*insets)[2] = grid->mitres->insets;
    int step = insets[0][0] == -insets[0][1] && insets[1][0] == -insets[1][1] ? 2 : 1;
    const int corners[5][2] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}, {x, y}};
    const int beside[4][2] = {{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}};
    for (int z = -1; z <= 1; z += 2)
        mesh_builder_quad(builder, grid_point(grid, corners[0], z),
                          grid_point(grid, corners[2 - z], z), grid_point(grid, corners[2], z),
                          grid_point(grid, corners[2 + z], z));
    for (int side = 0; side < 4; side++)
        for (int z = -1; z < 1 && !is_solid(grid, beside[side][0], beside[side][1]); z += step)
            mesh_builder_quad(builder, grid_point(grid, corners[side], z),
                              grid_point(grid, corners[side + 1], z),
                              grid_point(grid, corners[side + 1], z + step),
                              grid_point(grid, corners[side], z + step));
}

Geometry wall_build(const Wall *wall, const Mitres *mitres, const Hole *holes, size_t hole_count,
                    Arena *arena)
{
    ASSERT(hole_count <= WALL_MAX_HOLES);
    Grid grid = {wall, mitres, {{-wall->length / 2, wall->length / 2}, 2}, {{0, wall->height}, 2}};
    divide(&grid, holes, hole_count, arena);
    MeshBuilder builder = {0};
    for (int y = 0; y < grid.ys.count - 1; y++)
        for (int x = 0; x < grid.xs.count - 1; x++)
            if (is_solid(&grid, x, y))
                add_cell(&builder, &grid, x, y);
    return mesh_builder_finish(&builder, arena);
}

/* A frame is a small wall with one hole, and stands a little proud of the large one. */
void opening_build(const Opening *opening, float thickness, Geometry parts[2], Arena *arena)
{
    bool is_door = opening->fill == OPENING_DOOR;
    float rim = MIN(0.05F, MIN(opening->width, opening->height) / 4),
          half = opening->width / 2 - rim;
    Hole hole = {VEC2(-half, is_door ? 0 : rim), VEC2(half, opening->height - rim)};
    parts[0] = wall_build(&(Wall){opening->width, opening->height, thickness + 0.02F}, &(Mitres){0},
                          &hole, 1, arena);

    MeshBuilder builder = {0};
    float reach = is_door ? MIN(0.02F, thickness / 2) : 0;
    Box leaf = {VEC3(-half, hole.min.y, -reach), VEC3(half, hole.max.y, reach)};
    Vec3 handle = VEC3(0.75F * half, 0.48F * opening->height, 0),
         size = VEC3(rim, rim / 5, reach + rim);
    if (is_door) {
        mesh_builder_box(&builder, leaf);
        mesh_builder_box(&builder, (Box){glms_vec3_sub(handle, size), glms_vec3_add(handle, size)});
    } else {
        mesh_builder_quad(&builder, box_corner(leaf, 0), box_corner(leaf, 1), box_corner(leaf, 3),
                          box_corner(leaf, 2));
    }
    parts[1] = mesh_builder_finish(&builder, arena);
}
