/* field.h: a struct described as data. One table drives saving, loading, range checks, the
 * Inspector and prefab overrides, so a new field is one struct member and one row.
 *
 * Keys, option names and defaults are file format: changing one needs a migration. */
#pragma once

#include "base/json/json_writer.h"
#include "base/pool.h"

/* Each comment gives the C type. */
typedef enum {
    FIELD_BOOL,        /* bool */
    FIELD_INT,         /* int32_t */
    FIELD_ENUM,        /* an enum, saved by the name of its option */
    FIELD_FLOAT,       /* float */
    FIELD_DOUBLE,      /* double */
    FIELD_VEC2,        /* float[2] */
    FIELD_VEC3,        /* float[3] */
    FIELD_COLOR,       /* float[3], linear RGB */
    FIELD_COLOR_ALPHA, /* float[4], linear RGB and opacity */
    FIELD_QUAT,        /* float[4], a unit quaternion as x, y, z, w */
    FIELD_TEXT,        /* Pooled string */
    FIELD_ID,          /* Id */
    FIELD_ID_LIST,     /* Pooled list of Id */
    FIELD_JSON,        /* Pooled text of any JSON value; the empty one is null */
    FIELD_GROUP,       /* a struct with a table of its own */
} FieldType;

/* What an id field refers to. */
typedef enum {
    REFERS_TO_OBJECT,
    REFERS_TO_MESH,
    REFERS_TO_MATERIAL,
    REFERS_TO_IMAGE,
    REFERS_TO_PREFAB
} FieldReference;

enum { FIELD_MAX_TEXT_SIZE = 4096, FIELD_MAX_COUNT = 63 };

typedef struct FieldTable FieldTable;

typedef struct {
    const char *key;
    const char *label; /* NULL keeps the field out of the Inspector */
    const char *unit;  /* shown after the number */
    FieldType type;
    size_t offset;
    float min, max;             /* for each number; both zero allows any */
    const char *const *options; /* FIELD_ENUM: names by value, then NULL */
    FieldReference refers_to; /* FIELD_ID, FIELD_ID_LIST, and a FIELD_JSON that has ids in lists */
    const FieldTable *group;  /* FIELD_GROUP */

    /* Whether the field has any effect, given the rest of its struct. NULL means always. */
    bool (*applies)(const void *owner);

    /* Unless it is 0, each number has a remainder so many floats further on; see far.h. */
    size_t remainder_step;
} Field;

struct FieldTable {
    size_t size;
    const void *defaults;
    const Field *fields;
    size_t field_count; /* at most FIELD_MAX_COUNT */
};

/* A set of one table's fields: bit i stands for row i. */
typedef uint64_t FieldMask;

/* In these functions `owner` points to the struct that the field is a member of. */
static inline void *field_value(const Field *field, void *owner)
{
    return (uint8_t *)owner + field->offset;
}

static inline const void *field_const_value(const Field *field, const void *owner)
{
    return (const uint8_t *)owner + field->offset;
}

size_t field_size(const Field *field);

/* How many floats the field holds; 0 if it is of another type. */
size_t field_float_count(const Field *field);

/* One of those floats, with its remainder if it has one. */
double field_number(const Field *field, const void *owner, size_t index);

bool field_equal(const Field *field, const void *owner_a, const void *owner_b);
void field_copy(const Field *field, void *to_owner, const void *from_owner);

/* NULL if the table has no such key. */
const Field *fields_find(const FieldTable *table, Bytes key);
/* The member of `owner` that a path such as "normal_map.scale" names, and its row. NULL if none. */
void *fields_find_member(const FieldTable *table, void *owner, Bytes path, const Field **row);

FieldMask fields_bit(const FieldTable *table, const Field *field);
FieldMask fields_all(const FieldTable *table);
FieldMask fields_differing(const FieldTable *table, const void *a, const void *b);
void fields_copy(const FieldTable *table, FieldMask mask, void *to, const void *from);

/* Mixes the values into `hash`. Ids are left out, since each import of a model makes new ones. */
uint64_t fields_hash(uint64_t hash, const FieldTable *table, const void *owner);

/* Brings every number into its range, and resets those that are not finite. For values that
 * come from models, which are forgiven what a user's own input is not. */
void fields_clamp(const FieldTable *table, void *value);

static inline bool field_is_length(const Field *field)
{
    return field->unit && strcmp(field->unit, "m") == 0;
}

/* Multiplies every length, and then clamps. */
void fields_scale_lengths(const FieldTable *table, void *value, float factor);

/* Calls `visit` for each nonzero id in the struct, inside groups and lists too. */
typedef void FieldIdVisitor(void *context, FieldReference refers_to, Id id);
void fields_visit_ids(const FieldTable *table, const void *value, const Pool *pool,
                      FieldIdVisitor *visit, void *context);
