/* A shape's numbers, and which kinds have which. */
#include "assets/shapes/shapes.h"

static const char *const kinds[] = {
    "cube", "sphere", "plane",  "cylinder", "cone", "torus", "capsule", "backdrop", "rounded_box",
    "tube", "wedge",  "stairs", "outline",  "text", "floor", "ceiling", NULL};

const char *shape_name(ShapeKind kind)
{
    static const char *const names[SHAPE_COUNT] = {
        "Cube",        "Sphere", "Plane", "Cylinder", "Cone",    "Torus", "Capsule", "Backdrop",
        "Rounded Box", "Tube",   "Wedge", "Stairs",   "Outline", "Text",  "Floor",   "Ceiling"};
    return names[kind];
}

static ShapeKind kind_of(const void *shape)
{
    return ((const Shape *)shape)->kind;
}

static bool has_depth(const void *shape)
{
    return shape_is_extrusion(shape);
}

static bool has_size(const void *shape)
{
    return !shape_is_extrusion(shape);
}

static bool is_round(const void *shape)
{
    ShapeKind kind = kind_of(shape);
    return kind <= SHAPE_TUBE && kind != SHAPE_CUBE && kind != SHAPE_PLANE;
}

static bool is_rounded_box(const void *shape)
{
    return kind_of(shape) == SHAPE_ROUNDED_BOX;
}

static bool is_tube(const void *shape)
{
    return kind_of(shape) == SHAPE_TUBE;
}

static bool is_stairs(const void *shape)
{
    return kind_of(shape) == SHAPE_STAIRS;
}

static bool is_outline(const void *shape)
{
    return kind_of(shape) == SHAPE_OUTLINE;
}

static bool is_text(const void *shape)
{
    return kind_of(shape) == SHAPE_TEXT;
}

#define LENGTH(member) "m", FIELD_FLOAT, offsetof(Shape, member), 1e-5F, 1e6F

/* clang-format off */
static const Field rows[] = {
    {"kind", "Kind", .type = FIELD_ENUM, .offset = offsetof(Shape, kind), .options = kinds},
    {"size", "Size", "m", FIELD_VEC3, offsetof(Shape, size), 1e-5F, 1e6F, .applies = has_size},
    {"segments", "Segments", NULL, FIELD_INT, offsetof(Shape, segments), 3, 512, .applies = is_round},
    {"steps", "Steps", NULL, FIELD_INT, offsetof(Shape, steps), 1, 1000, .applies = is_stairs},
    {"rounding", "Rounding", LENGTH(rounding), .applies = is_rounded_box},
    {"thickness", "Thickness", LENGTH(thickness), .applies = is_tube},
    {"text", "Text", .type = FIELD_TEXT, .offset = offsetof(Shape, text), .applies = is_text},
    {"letter_height", "Letter height", LENGTH(letter_height), .applies = is_text},
    {"stretch", "Stretch", "×", FIELD_FLOAT, offsetof(Shape, stretch), 1e-3F, 1e3F, .applies = is_text},
    {"outline", "Corners", .type = FIELD_JSON, .offset = offsetof(Shape, outline), .applies = is_outline},
    {"depth", "Depth", LENGTH(depth), .applies = has_depth},
};
/* clang-format on */

static const Shape defaults = {
    .size = {{1, 1, 1}},
    .segments = 48,
    .steps = 6,
    .rounding = 0.1F,
    .thickness = 0.1F,
    .depth = 0.1F,
    .letter_height = 0.5F,
    .stretch = 1,
};

const FieldTable shape_fields = {sizeof(Shape), &defaults, rows, COUNT_OF(rows)};

Shape shape_default(ShapeKind kind)
{
    Shape shape = defaults;
    shape.kind = kind;
    if (kind == SHAPE_STAIRS)
        shape.size = VEC3(1, 1.08F, 1.68F);
    else
        shape.size.y = kind == SHAPE_TORUS      ? 0.25F
                       : kind == SHAPE_CAPSULE  ? 2
                       : kind == SHAPE_BACKDROP ? 0.6F
                                                : 1;
    return shape;
}
