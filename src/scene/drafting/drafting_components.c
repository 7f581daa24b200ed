#include "scene/drafting/drafting_components.h"

static const char *const kind_options[] = {"length", "angle", "swing", NULL};

static bool is_length(const void *dimension)
{
    return ((const Dimension *)dimension)->kind == DIMENSION_LENGTH;
}

#define POINT(member)                                                                              \
    .type = FIELD_VEC3, .offset = offsetof(Dimension, member), .min = -1e9F, .max = 1e9F

/* clang-format off */
static const Field units_rows[] = {
    {"length", "Lengths", .type = FIELD_ENUM, .offset = offsetof(Units, length), .options = length_unit_options},
};

static const Field dimension_rows[] = {
    {"kind", .type = FIELD_ENUM, .offset = offsetof(Dimension, kind), .options = kind_options},
    {"from", .type = FIELD_ID, .offset = offsetof(Dimension, from.object)},
    {"from_point", POINT(from.point)},
    {"to", .type = FIELD_ID, .offset = offsetof(Dimension, to.object)},
    {"to_point", POINT(to.point)},
    {"corner", .type = FIELD_ID, .offset = offsetof(Dimension, corner.object)},
    {"corner_point", POINT(corner.point)},
    {"along", POINT(along)},
    {"offset", "Offset", "m", POINT(offset), .applies = is_length},
};

static const Field section_rows[] = {
    {"fill", "Fill the cuts", .type = FIELD_BOOL, .offset = offsetof(Section, fills)},
    {"paper", "White background", .type = FIELD_BOOL, .offset = offsetof(Section, is_on_paper)},
};

static const Field note_rows[] = {
    {"text", "Text", .type = FIELD_TEXT, .offset = offsetof(Note, text)},
};

const FieldTable note_fields = {sizeof(Note), &(const Note){{0}}, note_rows, COUNT_OF(note_rows)};
const FieldTable units_fields = {sizeof(Units), &(const Units){UNIT_METRES}, units_rows, COUNT_OF(units_rows)};
const FieldTable dimension_fields = {sizeof(Dimension), &(const Dimension){.to.point = {{1, 0, 0}}}, dimension_rows, COUNT_OF(dimension_rows)};
const FieldTable section_fields = {sizeof(Section), &(const Section){true}, section_rows, COUNT_OF(section_rows)};
/* clang-format on */
