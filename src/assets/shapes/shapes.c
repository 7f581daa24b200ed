/* Flat shapes are made of quads. Round ones are a profile, turned about Y as on a lathe. */
#include "assets/shapes/shapes.h"

/* A point of a profile: x is the distance from the axis. Profiles run from top to bottom. */
typedef struct {
    Vec2 position, normal;
    float v;
} ProfilePoint;

static void add_square(MeshBuilder *builder, Vec3 normal, Vec3 up, float offset)
{
    size_t first = builder->positions.count;
    Vec3 right = glms_vec3_cross(up, normal);
    for (int corner = 0; corner < 4; corner++) {
        Vec2 uv = VEC2((float)(corner & 1), (float)(corner >> 1));
        Vec3 position = vec3_along(glms_vec3_scale(normal, offset), right, uv.x - 0.5F);
        mesh_builder_vertex(builder, vec3_along(position, up, 0.5F - uv.y), normal, uv);
    }
    mesh_builder_triangle(builder, first, first + 2, first + 3);
    mesh_builder_triangle(builder, first, first + 3, first + 1);
}

/* (sin, cos) of a fraction of a turn, exact at the quarters so that bounds and seams are exact. */
static Vec2 on_circle(int step, int steps)
{
    double angle = 2 * GLM_PI * step / steps;
    Vec2 point = VEC2((float)sin(angle), (float)cos(angle));
    return VEC2(fabsf(point.x) < 1e-9F ? 0 : point.x, fabsf(point.y) < 1e-9F ? 0 : point.y);
}

static void add_lathe(MeshBuilder *builder, int segments, const ProfilePoint *profile, size_t count)
{
    for (size_t ring = 0; ring < count; ring++) {
        const ProfilePoint *p = &profile[ring];
        for (int segment = 0; segment <= segments; segment++) {
            Vec2 out = on_circle(segment, segments);
            Vec3 position = VEC3(out.x * p->position.x, p->position.y, out.y * p->position.x);
            Vec2 uv = VEC2((float)segment / (float)segments, p->v);
            if (profile[0].normal.x == 0 && profile[1].normal.x == 0) /* a flat cap */
                uv = VEC2(0.5F + position.x, 0.5F + position.z * p->normal.y);
            mesh_builder_vertex(builder, position,
                                VEC3(out.x * p->normal.x, p->normal.y, out.y * p->normal.x), uv);
            if (ring == 0 || segment == 0)
                continue;

            /* Close the quad above and to the left. On the axis, one half of it is left out. */
            size_t below = builder->positions.count - 1;
            size_t above = below - ((size_t)segments + 1);
            mesh_builder_triangle(builder, above - 1, below - 1, below);
            mesh_builder_triangle(builder, above - 1, below, above);
        }
    }
}

/* A straight stretch of profile, with hard edges at both ends. */
static void add_band(MeshBuilder *builder, int segments, Vec2 from, Vec2 to)
{
    Vec2 normal = glms_vec2_normalize(VEC2(from.y - to.y, to.x - from.x));
    if (from.x != to.x || (from.x != 0 && from.y != to.y))
        add_lathe(builder, segments, (ProfilePoint[]){{from, normal, 0}, {to, normal, 1}}, 2);
}

/* A cylinder, a cone or a tube. */
static void add_drum(MeshBuilder *builder, int segments, float top_radius, float bore_radius)
{
    const Vec2 corners[] = {VEC2(bore_radius, 0.5F), VEC2(top_radius, 0.5F), VEC2(0.5F, -0.5F),
                            VEC2(bore_radius, -0.5F)};
    for (int i = 0; i < 4; i++)
        add_band(builder, segments, corners[i], corners[(i + 1) % 4]);
}

/* How many steps go from pole to pole. It is even, so that there is an equator. */
static int ring_count(int segments)
{
    return (segments + 3) / 4 * 2;
}

/* Two hemispheres whose centres lie `gap` apart. */
static void add_capsule(MeshBuilder *builder, int segments, float gap)
{
    ARRAY(ProfilePoint) profile = {0};
    int rings = ring_count(segments);
    float length = GLM_PIf / 2 + gap;
    for (int ring = 0; ring <= rings; ring++) {
        Vec2 normal = on_circle(ring, 2 * rings);
        Vec2 point = glms_vec2_scale(normal, 0.5F);
        float arc = GLM_PIf / 2 * (float)ring / (float)rings;
        if (2 * ring <= rings)
            array_push(&profile,
                       (ProfilePoint){VEC2(point.x, point.y + gap / 2), normal, arc / length});
        if (2 * ring > rings || (2 * ring == rings && gap > 0))
            array_push(&profile, (ProfilePoint){VEC2(point.x, point.y - gap / 2), normal,
                                                (arc + gap) / length});
    }
    add_lathe(builder, segments, profile.items, profile.count);
    array_free(&profile);
}

static void add_torus(MeshBuilder *builder, int segments, float tube_radius)
{
    ARRAY(ProfilePoint) profile = {0};
    int rings = (segments + 7) / 8 * 4;
    for (int ring = 0; ring <= rings; ring++) {
        Vec2 normal = on_circle(ring, rings);
        Vec2 point = VEC2(0.5F + tube_radius * (normal.x - 1), tube_radius * normal.y);
        array_push(&profile, (ProfilePoint){point, normal, (float)ring / (float)rings});
    }
    add_lathe(builder, segments, profile.items, profile.count);
    array_free(&profile);
}

static void add_cube(MeshBuilder *builder)
{
    for (int face = 0; face < 6; face++) {
        Vec3 normal = glms_vec3_scale(vec3_axis(face / 2), face % 2 ? -1 : 1);
        add_square(builder, normal, normal.y != 0 ? VEC3(0, 0, -normal.y) : VEC3(0, 1, 0), 0.5F);
    }
}

/* Each face of a cube is a grid, whose outer rows bend over half of the rounding. A vertex lies
 * `radius` from the nearest corner of the box inside. */
static void add_rounded_face(MeshBuilder *builder, const Shape *shape, int axis, float side)
{
    int steps = (shape->segments + 7) / 8, count = 2 * steps + 2;
    float radius = MIN(shape->rounding, glms_vec3_min(shape->size) / 2);
    Vec3 core = glms_vec3_subs(glms_vec3_scale(shape->size, 0.5F), radius);
    for (int i = 0; i < count * count; i++) {
        Vec3 sign = glms_vec3_broadcast(side), lean = sign;
        for (int k = 1; k <= 2; k++) {
            int row = k == 1 ? i % count : i / count;
            int turned = row <= steps ? steps - row : row - steps - 1;
            sign.raw[(axis + k) % 3] = (row <= steps ? -1 : 1) * (k == 1 ? side : 1);
            lean.raw[(axis + k) % 3] =
                sign.raw[(axis + k) % 3] * (float)tan(GLM_PI_4 * turned / steps);
        }
        Vec3 normal = glms_vec3_normalize(lean);
        Vec3 position = vec3_along(glms_vec3_mul(core, sign), normal, radius);
        mesh_builder_vertex(builder, position, normal,
                            planar_uv(position, glms_vec3_scale(vec3_axis(axis), side)));
        size_t last = builder->positions.count - 1, before = last - (size_t)count;
        if (i % count && i >= count) {
            mesh_builder_triangle(builder, before - 1, before, last);
            mesh_builder_triangle(builder, before - 1, last, last - 1);
        }
    }
}

/* Its side, drawn in -Z and Y, is pulled along X. A wedge has no steps. */
static void add_stairs(MeshBuilder *builder, Vec3 size, int steps)
{
    ARRAY(Vec2) corners = {0};
    array_push(&corners, VEC2(size.z, size.y));
    array_push(&corners, VEC2(size.z, 0));
    for (int i = 0; i < MAX(2 * steps, 1); i++) {
        int treads = i / 2, risers = i - treads;
        float count = (float)MAX(steps, 1);
        array_push(&corners,
                   VEC2(size.z * ((float)treads / count), size.y * ((float)risers / count)));
    }
    Segments side = {0};
    segments_add_loop(&side, corners.items, corners.count);
    mesh_builder_extrude(builder, &side,
                         (Mat4){{{0, 0, -1, 0}, {0, 1, 0, 0}, {size.x, 0, 0, 0}, {0, 0, 0, 1}}});
    array_free(&side);
    array_free(&corners);
}

/* A sheet that is ruled along X. Its profile, in Z and Y, runs from the top of the wall. */
static void add_backdrop(MeshBuilder *builder, int segments)
{
    int steps = ring_count(segments) / 2;
    const float radius = 0.2F, wall = 0.4F, floor = 1 - radius, arc = radius * GLM_PI_2f;
    for (int step = -1; step <= steps + 1; step++) {
        int turned = CLAMP(step, 0, steps);
        Vec2 normal = on_circle(turned, 4 * steps);
        float before = step < 0 ? wall : 0, after = step > steps ? floor : 0;
        float v =
            (wall - before + arc * (float)turned / (float)steps + after) / (wall + arc + floor);
        for (int side = 0; side < 2; side++)
            mesh_builder_vertex(builder,
                                VEC3(side - 0.5F, radius * (1 - normal.x) + before,
                                     radius * (1 - normal.y) + after - 0.5F),
                                VEC3(0, normal.x, normal.y), VEC2(side, v));
        size_t last = builder->positions.count - 1;
        if (step >= 0) {
            mesh_builder_triangle(builder, last - 3, last - 1, last);
            mesh_builder_triangle(builder, last - 3, last, last - 2);
        }
    }
}

/* Round shapes are made 1 m wide, in their proportions, and are stretched afterwards. */
static void add_solid(MeshBuilder *builder, const Shape *shape)
{
    float width = MIN(shape->size.x, shape->size.z), height = shape->size.y / width;
    int segments = shape->segments;
    switch (shape->kind) {
    case SHAPE_CUBE:
        add_cube(builder);
        break;
    case SHAPE_PLANE:
        add_square(builder, VEC3(0, 1, 0), VEC3(0, 0, -1), 0);
        break;
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
        add_capsule(builder, segments, shape->kind == SHAPE_CAPSULE ? MAX(height - 1, 0) : 0);
        break;
    case SHAPE_TORUS:
        add_torus(builder, segments, CLAMP(height / 2, 1e-4F, 0.249F));
        break;
    case SHAPE_BACKDROP:
        add_backdrop(builder, segments);
        break;
    case SHAPE_ROUNDED_BOX:
        for (int face = 0; face < 6; face++)
            add_rounded_face(builder, shape, face / 2, face % 2 ? -1 : 1);
        break;
    case SHAPE_WEDGE:
    case SHAPE_STAIRS:
        add_stairs(builder, shape->size, shape->kind == SHAPE_STAIRS ? shape->steps : 0);
        break;
    default:
        add_drum(builder, segments, shape->kind == SHAPE_CONE ? 0 : 0.5F,
                 shape->kind == SHAPE_TUBE ? CLAMP(0.5F - shape->thickness / width, 0, 0.4999F)
                                           : 0);
    }
}

static Mat4 extrusion_matrix(const Shape *shape, float level)
{
    float depth = shape->depth, height = shape->letter_height;
    if (shape->kind == SHAPE_TEXT)
        return (Mat4){{{height * shape->stretch, 0, 0, 0},
                       {0, height, 0, 0},
                       {0, 0, depth, 0},
                       {0, 0, -depth / 2, 1}}};
    float bottom = shape->kind == SHAPE_FLOOR ? -depth : shape->kind == SHAPE_CEILING ? level : 0;
    return (Mat4){{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, depth, 0, 0}, {0, bottom, 0, 1}}};
}

Geometry shape_build(const Shape *shape, const Segments *outline, float level, Arena *arena)
{
    MeshBuilder builder = {0};
    if (shape_is_extrusion(shape)) {
        mesh_builder_extrude(&builder, outline, extrusion_matrix(shape, level));
        return mesh_builder_finish(&builder, arena);
    }
    add_solid(&builder, shape);
    mesh_builder_fit(&builder, shape->size);
    for (size_t i = 0; shape->kind == SHAPE_BACKDROP && i < builder.positions.count; i++)
        builder.positions.items[i].y += shape->size.y / 2;
    return mesh_builder_finish(&builder, arena);
}

Geometry shape_built_in(ShapeKind kind, Arena *arena)
{
    Shape shape = shape_default(kind);
    MeshBuilder builder = {0};
    add_solid(&builder, &shape);
    return mesh_builder_finish(&builder, arena);
}

void shapes_add_to_library(Library *library, Arena *arena)
{
    for (ShapeKind kind = 0; kind < BUILT_IN_SHAPE_COUNT; kind++) {
        Id id = shape_mesh_id(kind);
        Geometry geometry = shape_built_in(kind, arena);
        MeshPart *part = ARENA_NEW(arena, MeshPart, 1);
        part->geometry = library_set_geometry(library, id, &geometry);
        library_set_mesh(
            library, &(Mesh){.id = id, .name = shape_name(kind), .parts = part, .part_count = 1});
    }
}
