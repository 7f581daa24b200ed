#include "scene/ordered_fields.h"

typedef struct {
    const char *low, *high;
    float pushed_ratio; /* high over low after a push. Only at 1 may the two be equal */
} PairRule;

static const PairRule rules[COMPONENT_COUNT] = {
    [COMPONENT_CAMERA] = {"near", "far", 2},
    [COMPONENT_LIGHT] = {"inner_cone", "outer_cone", 1},
};

typedef struct {
    const Field *field;
    FieldMask bit;
    float number;
} Bound;

static Bound read_bound(Component component, const char *key, const void *value)
{
    const FieldTable *table = component_types[component].fields;
    const Field *field = fields_find(table, bytes_of(key));
    return (Bound){field, fields_bit(table, field),
                   *(const float *)field_const_value(field, value)};
}

static bool find_crossed(Component component, const void *value, Bound *low, Bound *high)
{
    const PairRule *rule = &rules[component];
    if (!rule->low)
        return false;
    *low = read_bound(component, rule->low, value);
    *high = read_bound(component, rule->high, value);
    return rule->pushed_ratio == 1 ? low->number > high->number : low->number >= high->number;
}

FieldMask ordered_fields_crossed(Component component, const void *value)
{
    Bound low;
    Bound high;
    return find_crossed(component, value, &low, &high) ? low.bit | high.bit : 0;
}

FieldMask ordered_fields_push(Component component, void *value, FieldMask chosen)
{
    Bound low;
    Bound high;
    if (!chosen || !find_crossed(component, value, &low, &high))
        return 0;
    chosen &= low.bit | high.bit;
    if (chosen == low.bit) {
        *(float *)field_value(high.field, value) = low.number * rules[component].pushed_ratio;
        return high.bit;
    }
    if (chosen == high.bit) {
        *(float *)field_value(low.field, value) = high.number / rules[component].pushed_ratio;
        return low.bit;
    }
    return 0;
}

bool ordered_fields_check(Component component, const void *value, FieldMask chosen, Error *error)
{
    Bound low;
    Bound high;
    if (!find_crossed(component, value, &low, &high) || !(chosen & low.bit && chosen & high.bit))
        return true;
    return error_set(error, "%s (%g) must be less than %s (%g)", low.field->key, (double)low.number,
                     high.field->key, (double)high.number);
}
