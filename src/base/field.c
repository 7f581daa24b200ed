#include "base/field.h"

#include "base/far.h"

#include <float.h>
#include <math.h>

size_t field_float_count(const Field *field)
{
    static const uint8_t counts[FIELD_GROUP + 1] = {
        [FIELD_FLOAT] = 1, [FIELD_VEC2] = 2,        [FIELD_VEC3] = 3,
        [FIELD_COLOR] = 3, [FIELD_COLOR_ALPHA] = 4, [FIELD_QUAT] = 4};
    return counts[field->type];
}

size_t field_size(const Field *field)
{
    switch (field->type) {
    case FIELD_BOOL:
        return sizeof(bool);
    case FIELD_INT:
    case FIELD_ENUM:
    case FIELD_TEXT:
    case FIELD_ID_LIST:
    case FIELD_JSON:
        return sizeof(int32_t);
    case FIELD_DOUBLE:
    case FIELD_ID:
        return sizeof(int64_t);
    case FIELD_GROUP:
        return field->group->size;
    default:
        return field_float_count(field) * sizeof(float);
    }
}

double field_number(const Field *field, const void *owner, size_t index)
{
    const float *numbers = field_const_value(field, owner);
    return field->remainder_step ? far_join(numbers[index], numbers[index + field->remainder_step])
                                 : numbers[index];
}

bool field_equal(const Field *field, const void *owner_a, const void *owner_b)
{
    const void *a = field_const_value(field, owner_a);
    const void *b = field_const_value(field, owner_b);
    if (field->type == FIELD_GROUP)
        return fields_differing(field->group, a, b) == 0;

    /* Floats compare by value, because -0 and 0 are saved alike. */
    if (field->type == FIELD_DOUBLE)
        return *(const double *)a == *(const double *)b;
    size_t float_count = field_float_count(field);
    for (size_t i = 0; i < float_count; i++)
        if (field_number(field, owner_a, i) != field_number(field, owner_b, i))
            return false;
    return float_count || memcmp(a, b, field_size(field)) == 0;
}

void field_copy(const Field *field, void *to_owner, const void *from_owner)
{
    void *to = field_value(field, to_owner);
    const void *from = field_const_value(field, from_owner);
    memmove(to, from, field_size(field));
    if (field->remainder_step)
        memmove((float *)to + field->remainder_step, (const float *)from + field->remainder_step,
                field_size(field));
}

const Field *fields_find(const FieldTable *table, Bytes key)
{
    for (size_t i = 0; i < table->field_count; i++)
        if (bytes_is(key, table->fields[i].key))
            return &table->fields[i];
    return NULL;
}

FieldMask fields_bit(const FieldTable *table, const Field *field)
{
    return (FieldMask)1 << (field - table->fields);
}

FieldMask fields_all(const FieldTable *table)
{
    return ((FieldMask)1 << table->field_count) - 1;
}

FieldMask fields_differing(const FieldTable *table, const void *a, const void *b)
{
    FieldMask mask = 0;
    for (size_t i = 0; i < table->field_count; i++)
        mask |= (FieldMask)!field_equal(&table->fields[i], a, b) << i;
    return mask;
}

void fields_copy(const FieldTable *table, FieldMask mask, void *to, const void *from)
{
    for (size_t i = 0; i < table->field_count; i++)
        if (mask >> i & 1)
            field_copy(&table->fields[i], to, from);
}

void fields_clamp(const FieldTable *table, void *value)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->type == FIELD_GROUP)
            fields_clamp(field->group, field_value(field, value));

        float *numbers = field_value(field, value);
        float low = field->min < field->max ? field->min : -FLT_MAX;
        float high = field->min < field->max ? field->max : FLT_MAX;
        for (size_t i = 0, count = field_float_count(field); i < count; i++) {
            if (numbers[i] >= low && numbers[i] <= high)
                continue;
            if (isfinite(numbers[i]))
                numbers[i] = CLAMP(numbers[i], low, high);
            else
                field_copy(field, value, table->defaults);
        }
    }
}

static void visit_ids_in_json(Bytes text, FieldReference refers_to, FieldIdVisitor *visit,
                              void *context)
{
    Arena arena = {0};
    const Json *lists = text.size ? json_parse(text, &arena, &(Error){0}) : NULL;
    for (size_t i = 0; lists && lists->type == JSON_OBJECT && i < lists->count; i++) {
        for (size_t k = 0; k < json_length(&lists->items[i]); k++) {
            Id id;
            if (id_parse(bytes_of(json_string_or(json_at(&lists->items[i], k), "")), &id))
                visit(context, refers_to, id);
        }
    }
    arena_free(&arena);
}

void fields_visit_ids(const FieldTable *table, const void *value, const Pool *pool,
                      FieldIdVisitor *visit, void *context)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const void *member = field_const_value(field, value);
        IdList ids = {0};
        if (field->type == FIELD_GROUP)
            fields_visit_ids(field->group, member, pool, visit, context);
        else if (field->type == FIELD_JSON && field->refers_to != REFERS_TO_OBJECT)
            visit_ids_in_json(pool_bytes(pool, *(const Pooled *)member), field->refers_to, visit,
                              context);
        else if (field->type == FIELD_ID)
            ids = (IdList){member, 1};
        else if (field->type == FIELD_ID_LIST)
            ids = pool_ids(pool, *(const Pooled *)member);

        for (size_t i = 0; i < ids.count; i++)
            if (ids.items[i])
                visit(context, field->refers_to, ids.items[i]);
    }
}

uint64_t fields_hash(uint64_t hash, const FieldTable *table, const void *owner)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const void *value = field_const_value(field, owner);
        if (field->type == FIELD_GROUP)
            hash = fields_hash(hash, field->group, value);
        else if (field->type != FIELD_ID)
            hash = id_scramble(hash ^ bytes_hash((Bytes){value, field_size(field)}));
    }
    return hash;
}

void fields_scale_lengths(const FieldTable *table, void *value, float factor)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++)
        for (size_t i = 0; field_is_length(field) && i < field_float_count(field); i++)
            ((float *)field_value(field, value))[i] *= factor;
    fields_clamp(table, value);
}

void *fields_find_member(const FieldTable *table, void *owner, Bytes path, const Field **row)
{
    while (table) {
        *row = fields_find(table, bytes_take_until(&path, '.'));
        if (!*row)
            return NULL;
        owner = field_value(*row, owner);
        table = (*row)->group;
    }
    return owner;
}
