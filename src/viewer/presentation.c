#include "viewer/presentation.h"

#include "base/json/field_json.h"

static const Json *own_extras(const char *extras, Arena *arena)
{
    return extras ? json_get(json_parse(bytes_of(extras), arena, &(Error){0}), "firefly") : NULL;
}

static bool is_set(const Json *object, const char *key)
{
    return json_bool_or(json_get(object, key), false);
}

static Vec3 read_vec3(const Json *object, const char *key)
{
    Vec3 v = {0};
    json_floats(json_get(object, key), v.raw, 3);
    return v;
}

static Box read_box(const Json *json)
{
    Box box = BOX_EMPTY;
    json_floats(json, (float *)&box, 6);
    return box;
}

static uint32_t read_number(const Json *json)
{
    return (uint32_t)CLAMP(json_number_or(json, 0), 0, UINT32_MAX);
}

static ViewSection read_section(const Json *owner)
{
    const Json *json = json_get(owner, "section");
    ViewSection section = {.fills = is_set(json, "fill"), .is_on_paper = is_set(json, "paper")};
    json_floats(json_get(json, "plane"), section.plane.raw, 4);
    return section;
}

static bool read_fields(const FieldTable *table, const Json *json, void *value)
{
    memcpy(value, table->defaults, table->size);
    return json && fields_read(table, json, NULL, value, &(FieldsRead){0}, &(Error){0});
}

static void read_root(Presentation *p, const Json *own)
{
    p->has_environment =
        read_fields(&environment_fields, json_get(own, "environment"), &p->environment);
    p->is_transparent = !p->has_environment || is_set(own, "transparent");
    p->light_file = json_string_or(json_get(own, "light"), NULL);
    for (int unit = 0; length_unit_options[unit]; unit++)
        if (strcmp(length_unit_options[unit], json_string_or(json_get(own, "unit"), "")) == 0)
            p->unit = (LengthUnit)unit;
    const Json *start = json_get(own, "start"), *rooms = json_get(own, "rooms");
    Mat4 m = MAT4_IDENTITY;
    Lens lens;
    p->has_start_view = read_fields(&lens_fields, json_get(start, "lens"), &lens) &&
                        json_floats(json_get(start, "matrix"), (float *)&m, 16);
    p->start_view = camera_at(m, lens);
    p->subject = read_box(json_get(own, "subject"));
    p->section = read_section(own);
    for (size_t i = 0; i < json_length(rooms); i++)
        array_push(&p->rooms, read_box(json_at(rooms, i)));
    Bytes navigation = bytes_of(json_string_or(json_get(own, "navigation"), "auto"));
    p->starts_walking = bytes_is(navigation, "walk");
    p->may_walk = p->starts_walking || (p->rooms.count && !bytes_is(navigation, "orbit"));
}

/* Until all nodes have been read, `follows` has marks, and the points are in the world. */
static KeptDimension read_dimension(const Json *json, const Model *model, uint32_t node)
{
    KeptDimension dimension = {
        node, (int32_t)node,
        .own = {(DimensionKind)(read_number(json_get(json, "kind")) % (DIMENSION_SWING + 1)),
                read_vec3(json, "from"), read_vec3(json, "to"), read_vec3(json, "corner"),
                read_vec3(json, "along"), read_vec3(json, "offset")}};
    while (dimension.camera != MODEL_NONE && model->nodes[dimension.camera].lens == MODEL_NONE)
        dimension.camera = model->nodes[dimension.camera].parent;
    for (size_t i = 0; i < 3; i++)
        dimension.follows[i] = read_number(json_at(json_get(json, "follows"), i));
    return dimension;
}

static Measurement transformed(Measurement m, const Mat4 matrices[3])
{
    return (Measurement){m.kind,
                         mat4_point(matrices[0], m.from),
                         mat4_point(matrices[1], m.to),
                         mat4_point(matrices[2], m.corner),
                         mat4_direction(matrices[0], m.along),
                         mat4_direction(matrices[0], m.offset)};
}

static void attach_dimension(KeptDimension *dimension, const Stage *stage,
                             const IdMap *node_by_mark)
{
    Mat4 inverses[3] = {MAT4_IDENTITY, MAT4_IDENTITY, MAT4_IDENTITY};
    for (int i = 0; i < 3; i++) {
        uint32_t number = id_map_get(node_by_mark, dimension->follows[i]);
        dimension->follows[i] = number ? number - 1 : dimension->node;
        mat4_invert_affine(stage->matrices[dimension->follows[i]], &inverses[i]);
    }
    dimension->own = transformed(dimension->own, inverses);
}

Measurement kept_dimension_measure(const KeptDimension *dimension, const Stage *stage)
{
    const uint32_t *nodes = dimension->follows;
    Measurement m =
        transformed(dimension->own, (Mat4[]){stage->matrices[nodes[0]], stage->matrices[nodes[1]],
                                             stage->matrices[nodes[2]]});
    m.along = vec3_normalize_or(m.along, VEC3(0, 0, 0));
    return m;
}

static void read_node(Presentation *p, Stage *stage, uint32_t node, const Json *own)
{
    uint32_t *flags = &stage->nodes[node].own_flags;
    *flags |= (is_set(own, "off_camera") ? RENDERABLE_OFF_CAMERA : 0) |
              (is_set(own, "shadowless") ? RENDERABLE_SHADOWLESS : 0) |
              (is_set(own, "camera_only") ? RENDERABLE_CAMERA_ONLY : 0) |
              (is_set(own, "passable") ? NODE_IS_PASSABLE : 0);
    if (stage->model->nodes[node].lens != MODEL_NONE) {
        p->start_camera = is_set(own, "start") ? (int32_t)p->cameras.count : p->start_camera;
        array_push(&p->cameras, (SceneCamera){node, read_section(own)});
    }
    if (json_is(json_get(own, "note"), JSON_STRING))
        array_push(&p->notes, (PinnedNote){node, json_get(own, "note")->string});
    if (json_get(own, "dimension"))
        array_push(&p->dimensions, read_dimension(json_get(own, "dimension"), stage->model, node));
    const Json *fades = json_get(own, "fades");
    uint32_t room = read_number(json_get(fades, "room"));
    if (fades && room < p->rooms.count)
        array_push(&p->faders, (Fader){node, *flags, p->rooms.items[room],
                                       read_vec3(fades, "point"), read_vec3(fades, "inwards")});
}

void presentation_read(Presentation *p, Stage *stage)
{
    const Model *model = stage->model;
    *p = (Presentation){.start_camera = MODEL_NONE};
    read_root(p, own_extras(model->metadata.extras[EXTRAS_OF_ROOT], &p->arena));
    IdMap node_by_mark = {0};
    for (uint32_t node = 0; node < model->node_count; node++) {
        const Json *own = own_extras(model->nodes[node].extras, &p->arena);
        if (json_get(own, "mark"))
            id_map_put(&node_by_mark, read_number(json_get(own, "mark")), node + 1);
        if (!(stage->nodes[node].flags & NODE_IS_HIDDEN) &&
            (own || model->nodes[node].lens != MODEL_NONE))
            read_node(p, stage, node, own);
    }
    for (size_t i = 0; i < p->dimensions.count; i++)
        attach_dimension(&p->dimensions.items[i], stage, &node_by_mark);
    id_map_free(&node_by_mark);
}

void presentation_free(Presentation *p)
{
    arena_free(&p->arena);
    array_free(&p->rooms);
    array_free(&p->cameras);
    array_free(&p->notes);
    array_free(&p->faders);
    array_free(&p->dimensions);
}
