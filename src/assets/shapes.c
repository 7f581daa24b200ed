/* Flat shapes are made of quads. Round ones are a profile, turned about Y as on a lathe. */
#include "assets/shapes.h"

enum { SEGMENTS = 48, RINGS = 24 };

typedef struct {
    ARRAY(Vec3) positions, normals;
    ARRAY(Vec2) uvs;
    U32Array indices;
} Builder;

/* A point of a profile: x is the distance from the axis. Profiles run from top to bottom. */
typedef struct {
    Vec2 position, normal;
    float v;
} ProfilePoint;

static void add_vertex(Builder *builder, Vec3 position, Vec3 normal, Vec2 uv)
{
    array_push(&builder->positions, position);
    array_push(&builder->normals, normal);
    array_push(&builder->uvs, uv);
}

static void add_triangle(Builder *builder, size_t a, size_t b, size_t c)
{
    const size_t corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        array_push(&builder->indices, (uint32_t)corners[i]);
}

static void add_square(Builder *builder, Vec3 normal, Vec3 up, float offset)
{
    size_t first = builder->positions.count;
    Vec3 right = glms_vec3_cross(up, normal);
    for (int corner = 0; corner < 4; corner++) {
        Vec2 uv = VEC2((float)(corner & 1), (float)(corner >> 1));
        Vec3 position = vec3_along(glms_vec3_scale(normal, offset), right, uv.x - 0.5F);
        add_vertex(builder, vec3_along(position, up, 0.5F - uv.y), normal, uv);
    }
    add_triangle(builder, first, first + 2, first + 3);
    add_triangle(builder, first, first + 3, first + 1);
}

/* (sin, cos) of a fraction of a turn, exact at the quarters so that bounds and seams are exact. */
static Vec2 on_circle(int step, int steps)
{
    double angle = 2 * GLM_PI * step / steps;
    Vec2 point = VEC2((float)sin(angle), (float)cos(angle));
    return VEC2(fabsf(point.x) < 1e-9F ? 0 : point.x, fabsf(point.y) < 1e-9F ? 0 : point.y);
}

static void add_lathe(Builder *builder, const ProfilePoint *profile, size_t count)
{
    for (size_t ring = 0; ring < count; ring++) {
        const ProfilePoint *p = &profile[ring];
        for (int segment = 0; segment <= SEGMENTS; segment++) {
            Vec2 out = on_circle(segment, SEGMENTS);
            Vec3 position = VEC3(out.x * p->position.x, p->position.y, out.y * p->position.x);
            Vec2 uv = VEC2((float)segment / SEGMENTS, p->v);
            if (profile[0].normal.x == 0 && profile[1].normal.x == 0) /* a flat cap */
                uv = VEC2(0.5F + position.x, 0.5F + position.z * p->normal.y);
            add_vertex(builder, position,
                       VEC3(out.x * p->normal.x, p->normal.y, out.y * p->normal.x), uv);
            if (ring == 0 || segment == 0)
                continue;

            /* Close the quad above and to the left. On the axis, one half of it has no area. */
            size_t below = builder->positions.count - 1;
            size_t above = below - (SEGMENTS + 1);
            if (p->position.x != 0)
                add_triangle(builder, above - 1, below - 1, below);
            if (profile[ring - 1].position.x != 0)
                add_triangle(builder, above - 1, below, above);
        }
    }
}

/* A straight stretch of profile, with hard edges at both ends. */
static void add_band(Builder *builder, Vec2 from, Vec2 to)
{
    Vec2 normal = glms_vec2_normalize(VEC2(from.y - to.y, to.x - from.x));
    add_lathe(builder, (ProfilePoint[]){{from, normal, 0}, {to, normal, 1}}, 2);
}

/* Two hemispheres whose centres lie `gap` apart. */
static void add_capsule(Builder *builder, float gap)
{
    ProfilePoint profile[RINGS + 2];
    size_t count = 0;
    float length = GLM_PIf / 2 + gap;
    for (int ring = 0; ring <= RINGS; ring++) {
        Vec2 normal = on_circle(ring, 2 * RINGS);
        Vec2 point = glms_vec2_scale(normal, 0.5F);
        float arc = GLM_PIf / 2 * (float)ring / RINGS;
        if (2 * ring <= RINGS)
            profile[count++] =
                (ProfilePoint){VEC2(point.x, point.y + gap / 2), normal, arc / length};
        if (2 * ring > RINGS || (2 * ring == RINGS && gap > 0))
            profile[count++] =
                (ProfilePoint){VEC2(point.x, point.y - gap / 2), normal, (arc + gap) / length};
    }
    add_lathe(builder, profile, count);
}

static void add_torus(Builder *builder)
{
    const float tube_radius = 0.125F;
    ProfilePoint profile[RINGS + 1];
    for (int ring = 0; ring <= RINGS; ring++) {
        Vec2 normal = on_circle(ring, RINGS);
        Vec2 point = VEC2(0.5F + tube_radius * (normal.x - 1), tube_radius * normal.y);
        profile[ring] = (ProfilePoint){point, normal, (float)ring / RINGS};
    }
    add_lathe(builder, profile, COUNT_OF(profile));
}

static void add_cube(Builder *builder)
{
    for (int face = 0; face < 6; face++) {
        Vec3 normal = glms_vec3_scale(vec3_axis(face / 2), face % 2 ? -1 : 1);
        add_square(builder, normal, normal.y != 0 ? VEC3(0, 0, -normal.y) : VEC3(0, 1, 0), 0.5F);
    }
}

/* A sheet that is ruled along X. Its profile, in Z and Y, runs from the top of the wall. */
static void add_backdrop(Builder *builder)
{
    enum { STEPS = RINGS / 2 };
    const float radius = 0.2F, wall = 0.4F, floor = 1 - radius, arc = radius * GLM_PI_2f;
    for (int step = -1; step <= STEPS + 1; step++) {
        int turned = CLAMP(step, 0, STEPS);
        Vec2 normal = on_circle(turned, 4 * STEPS);
        float before = step < 0 ? wall : 0, after = step > STEPS ? floor : 0;
        float v = (wall - before + arc * (float)turned / STEPS + after) / (wall + arc + floor);
        for (int side = 0; side < 2; side++)
            add_vertex(builder,
                       VEC3(side - 0.5F, radius * (1 - normal.x) + before,
                            radius * (1 - normal.y) + after - 0.5F),
                       VEC3(0, normal.x, normal.y), VEC2(side, v));
        size_t last = builder->positions.count - 1;
        if (step >= 0) {
            add_triangle(builder, last - 3, last - 1, last);
            add_triangle(builder, last - 3, last, last - 2);
        }
    }
}

static void add_shape(Builder *builder, Shape shape)
{
    if (shape == SHAPE_CUBE) {
        add_cube(builder);
    } else if (shape == SHAPE_PLANE) {
        add_square(builder, VEC3(0, 1, 0), VEC3(0, 0, -1), 0);
    } else if (shape == SHAPE_SPHERE || shape == SHAPE_CAPSULE) {
        add_capsule(builder, shape == SHAPE_CAPSULE ? 1 : 0);
    } else if (shape == SHAPE_BACKDROP) {
        add_backdrop(builder);
    } else if (shape == SHAPE_TORUS) {
        add_torus(builder);
    } else {
        float top_radius = shape == SHAPE_CYLINDER ? 0.5F : 0;
        if (top_radius > 0)
            add_band(builder, VEC2(0, 0.5F), VEC2(top_radius, 0.5F));
        add_band(builder, VEC2(top_radius, 0.5F), VEC2(0.5F, -0.5F));
        add_band(builder, VEC2(0.5F, -0.5F), VEC2(0, -0.5F));
    }
}

Geometry shape_build(Shape shape, Arena *arena)
{
    Builder builder = {0};
    add_shape(&builder, shape);

    size_t count = builder.positions.count;
    Geometry geometry = {
        .topology = TOPOLOGY_TRIANGLES,
        .vertex_count = (uint32_t)count,
        .index_count = (uint32_t)builder.indices.count,
        .indices =
            arena_copy(arena, builder.indices.items, builder.indices.count * sizeof(uint32_t)),
        .positions = arena_copy(arena, builder.positions.items, count * sizeof(Vec3)),
        .normals = arena_copy(arena, builder.normals.items, count * sizeof(Vec3)),
        .uvs = {arena_copy(arena, builder.uvs.items, count * sizeof(Vec2))},
    };
    geometry.bounds = geometry_find_bounds(&geometry);
    array_free(&builder.positions);
    array_free(&builder.normals);
    array_free(&builder.uvs);
    array_free(&builder.indices);
    return geometry;
}

const char *shape_name(Shape shape)
{
    static const char *const names[SHAPE_COUNT] = {"Cube", "Sphere", "Plane",   "Cylinder",
                                                   "Cone", "Torus",  "Capsule", "Backdrop"};
    return names[shape];
}

void shapes_add_to_library(Library *library, Arena *arena)
{
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        Id id = shape_mesh_id(shape);
        Geometry geometry = shape_build(shape, arena);
        MeshPart *part = ARENA_NEW(arena, MeshPart, 1);
        part->geometry = library_set_geometry(library, id, &geometry);
        library_set_mesh(
            library, &(Mesh){.id = id, .name = shape_name(shape), .parts = part, .part_count = 1});
    }
}
