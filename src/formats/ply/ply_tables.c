#include "formats/ply/ply_tables.h"

#include "math/srgb.h"

/* What a column is for. The first ones are places in a row of numbers, and the rest are lists. */
typedef enum {
    ROLE_NONE,
    ROLE_POSITION,
    ROLE_NORMAL = ROLE_POSITION + 3,
    ROLE_UV = ROLE_NORMAL + 3,
    ROLE_COLOR = ROLE_UV + 2,
    ROLE_SPLAT_COLOR = ROLE_COLOR + 4,
    ROLE_EDGE = ROLE_SPLAT_COLOR + 3,
    ROLE_TEXTURE = ROLE_EDGE + 2,
    ROLE_CORNERS,
    ROLE_CORNER_UVS,
    ROLE_COUNT
} Role;

typedef enum {
    TABLE_OTHER = 0,
    TABLE_VERTICES = 1,
    TABLE_FACES = 2,
    TABLE_STRIPS = 4,
    TABLE_EDGES = 8
} Table;

/* Each has the names of one role, or of several that follow each other. */
static const struct {
    const char *names;
    Role first;
    uint32_t tables;
} columns[] = {
    {"x y z", ROLE_POSITION, TABLE_VERTICES},
    {"nx ny nz", ROLE_NORMAL, TABLE_VERTICES},
    {"normal_x normal_y normal_z", ROLE_NORMAL, TABLE_VERTICES},
    {"s t", ROLE_UV, TABLE_VERTICES},
    {"u v", ROLE_UV, TABLE_VERTICES},
    {"texture_u texture_v", ROLE_UV, TABLE_VERTICES},
    {"texture_s texture_t", ROLE_UV, TABLE_VERTICES},
    {"red green blue alpha", ROLE_COLOR, TABLE_VERTICES | TABLE_FACES},
    {"r g b a", ROLE_COLOR, TABLE_VERTICES | TABLE_FACES},
    {"diffuse_red diffuse_green diffuse_blue", ROLE_COLOR, TABLE_VERTICES},
    {"f_dc_0 f_dc_1 f_dc_2", ROLE_SPLAT_COLOR, TABLE_VERTICES},
    {"vertex1 vertex2", ROLE_EDGE, TABLE_EDGES},
    {"texnumber", ROLE_TEXTURE, TABLE_FACES},
    {"vertex_indices", ROLE_CORNERS, TABLE_FACES | TABLE_STRIPS},
    {"vertex_index", ROLE_CORNERS, TABLE_FACES | TABLE_STRIPS},
    {"texcoord", ROLE_CORNER_UVS, TABLE_FACES},
};

static Role role_of(const PlyProperty *property, Table table)
{
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        Bytes names = bytes_of(columns[i].names);
        for (Role role = columns[i].first; names.size && columns[i].tables & table; role++)
            if (bytes_equal(bytes_take_until(&names, ' '), property->name))
                return (role >= ROLE_CORNERS) == (property->count_type != PLY_NONE) ? role
                                                                                    : ROLE_NONE;
    }
    return ROLE_NONE;
}

typedef struct {
    Words data;
    PlyEncoding encoding;
    bool has_failed;        /* all that is read from then on is 0 */
    bool are_all_triangles; /* and their ends are not listed */
    PlyTables *tables;
    Floats colors[2]; /* of vertices and of faces, encoded, from 0 to 1 or beyond */
    Floats corner_uvs;
} Reader;

static inline double read_number(Reader *reader, PlyType type)
{
    double value = 0;
    size_t size = ply_type_size(type);
    if (reader->encoding == PLY_TEXT) {
        reader->has_failed = reader->has_failed || !words_take_number(&reader->data, &value);
        return value;
    }
    if (reader->data.text.size - reader->data.at < size) {
        reader->has_failed = true;
        return 0;
    }
    const uint8_t *at = reader->data.text.data + reader->data.at;
    uint8_t turned[8];
    reader->data.at += size;
    if (reader->encoding == PLY_BIG_ENDIAN) {
        for (size_t i = 0; i < sizeof turned; i++)
            turned[i] = i < size ? at[size - 1 - i] : 0;
        at = turned;
    }
    float single;
    switch (type) {
    case PLY_F32:
        return *(float *)memcpy(&single, at, sizeof single);
    case PLY_F64:
        return *(double *)memcpy(&value, at, sizeof value);
    case PLY_I32:
        return (int32_t)read_u32_le(at);
    case PLY_U32:
        return read_u32_le(at);
    case PLY_I16:
        return (int16_t)read_u16_le(at);
    case PLY_U16:
        return read_u16_le(at);
    case PLY_I8:
        return (int8_t)*at;
    default:
        return *at;
    }
}

/* Any that is none becomes one that no mesh has. */
static inline uint32_t as_index(double value)
{
    return value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

static inline float as_float(double value)
{
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}

/* Each vertex after the second makes a triangle with the two before it. -1 starts again. */
static void read_strips(Reader *reader, PlyType type, uint32_t count)
{
    Polygons *polygons = &reader->tables->polygons;
    uint32_t last[2] = {0};
    for (uint32_t i = 0, length = 0; i < count && !reader->has_failed; i++) {
        uint32_t vertex = as_index(read_number(reader, type));
        length = vertex == UINT32_MAX ? 0 : length + 1;
        if (length >= 3 && vertex != last[0] && vertex != last[1] && last[0] != last[1]) {
            array_push(&polygons->corners, last[length % 2 == 0]);
            array_push(&polygons->corners, last[length % 2 != 0]);
            array_push(&polygons->corners, vertex);
            array_push(&polygons->face_ends, (uint32_t)polygons->corners.count);
        }
        last[0] = last[1];
        last[1] = vertex;
    }
}

/* Nearly all binary files have their indices as they are in memory. */
static bool copy_corners(Reader *reader, PlyType type, uint32_t count)
{
    Words *data = &reader->data;
    if (reader->encoding != PLY_LITTLE_ENDIAN || (type != PLY_I32 && type != PLY_U32) || !count ||
        (data->text.size - data->at) / 4 < count)
        return false;
    U32Array *corners = &reader->tables->polygons.corners;
    array_reserve(corners, corners->count + count);
    memory_copy_few(corners->items + corners->count, data->text.data + data->at, 4 * (size_t)count);
    corners->count += count;
    data->at += 4 * (size_t)count;
    return true;
}

static void read_list(Reader *reader, const PlyProperty *property, Role role, Table table)
{
    uint32_t count = as_index(read_number(reader, property->count_type));
    if (role == ROLE_CORNERS && table == TABLE_STRIPS) {
        read_strips(reader, property->type, count);
        return;
    }
    if (role == ROLE_CORNERS && copy_corners(reader, property->type, count))
        return;
    for (uint32_t i = 0; i < count && !reader->has_failed; i++) {
        double value = read_number(reader, property->type);
        if (role == ROLE_CORNERS)
            array_push(&reader->tables->polygons.corners, as_index(value));
        else if (role == ROLE_CORNER_UVS)
            array_push(&reader->corner_uvs, as_float(i % 2 ? 1 - value : value));
    }
}

static inline void append(Floats *floats, const double *row, size_t count)
{
    array_reserve(floats, floats->count + count);
    for (size_t i = 0; i < count; i++)
        floats->items[floats->count + i] = as_float(row[i]);
    floats->count += count;
}

/* `types` has that of each role that the table has. */
static void keep_row(Reader *reader, Table table, double *row, const PlyType *types)
{
    Polygons *polygons = &reader->tables->polygons;
    if (types[ROLE_SPLAT_COLOR]) /* the constant term of its spherical harmonics */
        for (int i = 0; i < 3; i++)
            row[ROLE_COLOR + i] = CLAMP(0.5 + 0.28209479 * row[ROLE_SPLAT_COLOR + i], 0, 1);
    else if (types[ROLE_COLOR] && types[ROLE_COLOR] < PLY_F32)
        for (int i = 0; i < 4; i++)
            row[ROLE_COLOR + i] /= types[ROLE_COLOR] == PLY_U16 ? 65535 : 255;
    row[ROLE_COLOR + 3] = types[ROLE_COLOR + 3] ? row[ROLE_COLOR + 3] : 1;
    if (types[ROLE_COLOR] || types[ROLE_SPLAT_COLOR])
        append(&reader->colors[table == TABLE_FACES], row + ROLE_COLOR, 4);
    if (types[ROLE_NORMAL])
        append(&polygons->layers[LAYER_NORMAL].values, row + ROLE_NORMAL, 3);
    if (types[ROLE_UV])
        append(&polygons->layers[LAYER_UV].values, (double[]){row[ROLE_UV], 1 - row[ROLE_UV + 1]},
               2);
    if (types[ROLE_TEXTURE])
        array_push(&polygons->slots, as_index(row[ROLE_TEXTURE]));
    for (int i = 0; types[ROLE_EDGE] && i < 2; i++)
        array_push(&reader->tables->edges, as_index(row[ROLE_EDGE + i]));
    if (table == TABLE_VERTICES)
        polygons_add_point(
            polygons, (Dvec3){row[ROLE_POSITION], row[ROLE_POSITION + 1], row[ROLE_POSITION + 2]});
    if (table == TABLE_FACES)
        array_push(&polygons->face_ends, (uint32_t)polygons->corners.count);
    if (types[ROLE_CORNER_UVS]) { /* a face without a texture has an empty list */
        array_extend(&reader->corner_uvs, 2 * polygons->corners.count);
        reader->corner_uvs.count = 2 * polygons->corners.count;
    }
}

static void warn_of_the_rest(ModelBuilder *builder, const PlyElement *element, const Role *roles,
                             const PlyType *types)
{
    Buffer names = {0};
    for (size_t i = 0; i < element->properties.count && names.size < 200; i++)
        if (roles[i] == ROLE_NONE)
            buffer_format(&names, "%s%.*s", names.size ? ", " : "",
                          BYTES_ARGUMENTS(element->properties.items[i].name));
    if (types[ROLE_SPLAT_COLOR])
        builder_warn(builder, "it holds Gaussian splats, which are shown as coloured points");
    else if (names.size)
        builder_warn(builder, "these properties of each %.*s are left out: %s",
                     BYTES_ARGUMENTS(element->name), buffer_string(&names));
    buffer_free(&names);
}

/* Most large files have only plain triangles. Returns how many it took, from the first on. */
static uint32_t copy_triangles(Reader *reader, const PlyElement *element, const Role *roles)
{
    enum { ROW_SIZE = 13 };
    const PlyProperty *list = element->properties.items;
    Polygons *polygons = &reader->tables->polygons;
    if (element->properties.count != 1 || roles[0] != ROLE_CORNERS || polygons->corners.count ||
        list->count_type != PLY_U8 || (list->type != PLY_I32 && list->type != PLY_U32))
        return 0;
    Bytes rows = bytes_skip(reader->data.text, reader->data.at);
    size_t count = 0, most = MIN(element->count, rows.size / ROW_SIZE);
    array_reserve(&polygons->corners, 3 * most);
    for (; count < most && rows.data[count * ROW_SIZE] == 3; count++)
        memcpy(polygons->corners.items + 3 * count, rows.data + count * ROW_SIZE + 1, ROW_SIZE - 1);
    polygons->corners.count = 3 * count;
    reader->data.at += count * ROW_SIZE;
    reader->are_all_triangles = count == element->count;
    for (uint32_t i = 0; !reader->are_all_triangles && i < count; i++)
        array_push(&polygons->face_ends, 3 * (i + 1));
    return (uint32_t)count;
}

/* The same for vertices of nothing but floats: whole positions, normals and UVs. */
static uint32_t copy_vertices(Reader *reader, const PlyElement *element, const Role *roles)
{
    Polygons *polygons = &reader->tables->polygons;
    Floats *const lists[] = {&polygons->points, &polygons->layers[LAYER_NORMAL].values,
                             &polygons->layers[LAYER_UV].values};
    static const Role usual[] = {ROLE_POSITION, ROLE_POSITION + 1, ROLE_POSITION + 2,
                                 ROLE_NORMAL,   ROLE_NORMAL + 1,   ROLE_NORMAL + 2,
                                 ROLE_UV,       ROLE_UV + 1};
    size_t width = element->properties.count, count = element->count;
    Bytes rows = bytes_skip(reader->data.text, reader->data.at);
    if ((width != 3 && width != 6 && width != 8) || polygons->points.count ||
        rows.size / width / sizeof(float) < count)
        return 0;
    for (size_t i = 0; i < width; i++)
        if (roles[i] != usual[i] || element->properties.items[i].type != PLY_F32)
            return 0;
    Vec3 first;
    if (vec3_is_far(*(Vec3 *)memcpy(&first, rows.data, sizeof first)))
        return 0;

    for (size_t list = 0; 3 * list < width; list++) {
        array_reserve(lists[list], (list == 2 ? 2 : 3) * count);
        lists[list]->count = (list == 2 ? 2 : 3) * count;
    }
    for (size_t v = 0; v < count; v++) {
        const uint8_t *row = rows.data + v * width * sizeof(float);
        memcpy(lists[0]->items + 3 * v, row, sizeof(Vec3));
        if (width >= 6)
            memcpy(lists[1]->items + 3 * v, row + sizeof(Vec3), sizeof(Vec3));
        if (width == 8) {
            float *uv = memcpy(lists[2]->items + 2 * v, row + 2 * sizeof(Vec3), sizeof(Vec2));
            uv[1] = 1 - uv[1];
        }
    }
    polygons->recentring.has_origin = true;
    reader->data.at += count * width * sizeof(float);
    return element->count;
}

static bool read_table(Reader *reader, const PlyElement *element, ModelBuilder *builder,
                       Error *error)
{
    Table table = bytes_is(element->name, "vertex")      ? TABLE_VERTICES
                  : bytes_is(element->name, "face")      ? TABLE_FACES
                  : bytes_is(element->name, "tristrips") ? TABLE_STRIPS
                  : bytes_is(element->name, "edge")      ? TABLE_EDGES
                                                         : TABLE_OTHER;
    const PlyProperty *properties = element->properties.items;
    size_t width = element->properties.count;
    Role *roles = NEW(Role, width);
    PlyType types[ROLE_COUNT] = {0};
    for (size_t i = 0; i < width; i++)
        types[roles[i] = role_of(&properties[i], table)] = properties[i].type;
    warn_of_the_rest(builder, element, roles, types);

    Polygons *polygons = &reader->tables->polygons;
    if (reader->are_all_triangles && table & (TABLE_FACES | TABLE_STRIPS)) /* more are to come */
        for (uint32_t end = 3; end <= polygons->corners.count; end += 3)
            array_push(&polygons->face_ends, end);
    reader->are_all_triangles &= !polygons->face_ends.count;
    uint32_t count = 0;
    if (reader->encoding == PLY_LITTLE_ENDIAN && table & (TABLE_VERTICES | TABLE_FACES))
        count = (table == TABLE_FACES ? copy_triangles : copy_vertices)(reader, element, roles);
    double row[ROLE_COUNT] = {0};
    bool has_places = table != TABLE_VERTICES || (types[ROLE_POSITION] && types[ROLE_POSITION + 1]);
    for (; has_places && width && count < element->count && !reader->has_failed; count++) {
        for (size_t i = 0; i < width; i++) {
            if (properties[i].count_type)
                read_list(reader, &properties[i], roles[i], table);
            else
                row[roles[i]] = read_number(reader, properties[i].type);
        }
        keep_row(reader, table, row, types);
    }
    memory_free(roles);
    if (!has_places)
        return error_set(error, "its vertices have no x and y");
    if (!reader->has_failed)
        return true;
    if (reader->encoding == PLY_TEXT && words_skip_space(&reader->data))
        return error_set(error, "line %zu: expected a number but found %s",
                         words_line_number(&reader->data), words_quote(reader->data).text);
    return error_set(error, "it is cut short in %.*s %u of %u", BYTES_ARGUMENTS(element->name),
                     count, element->count);
}

/* Some write floats up to 255, and some an opacity of 0 for everything. */
static bool decode_colors(Floats *colors)
{
    float most[2] = {0}, least_opacity = 1, table[256];
    for (size_t i = 0; i < colors->count; i++)
        most[i % 4 == 3] = MAX(most[i % 4 == 3], colors->items[i]);
    for (int i = 0; i < 256; i++)
        table[i] = linear_from_srgb((float)i / 255);
    for (size_t i = 0; i < colors->count; i++) {
        float *value = &colors->items[i];
        float level = *value > 0 ? MIN(*value * (most[i % 4 == 3] > 2 ? 1 : 255), 255) : 0;
        if (i % 4 == 3)
            least_opacity = MIN(least_opacity, *value = most[1] > 0 ? level / 255 : 1);
        else
            *value = table[(int)(level + 0.5F)];
    }
    return least_opacity < 1;
}

/* Whether they say nothing, as when a program writes a colour for every vertex whether or not it
 * has one. */
static bool is_one_color(const Floats *colors)
{
    return colors->count <= 4 ||
           memcmp(colors->items, colors->items + 4, (colors->count - 4) * sizeof(float)) == 0;
}

bool ply_read_tables(const PlyHeader *header, Words data, ModelBuilder *builder, PlyTables *tables,
                     Error *error)
{
    Reader reader = {data, header->encoding, .tables = tables};
    bool ok = true;
    for (size_t i = 0; ok && i < header->elements.count; i++)
        ok = !header->elements.items[i].count ||
             read_table(&reader, &header->elements.items[i], builder, error);

    MeshLayer *layers = tables->polygons.layers;
    bool by_faces = reader.colors[1].count && is_one_color(&reader.colors[0]);
    if (!by_faces && !is_one_color(&reader.colors[1]))
        builder_warn(builder, "its faces' colours are left out, since its vertices have their own");
    tables->has_opacity = decode_colors(&reader.colors[by_faces]);
    layers[LAYER_COLOR] =
        (MeshLayer){reader.colors[by_faces], .rate = by_faces ? PER_FACE : PER_POINT};
    array_free(&reader.colors[!by_faces]);
    if (reader.corner_uvs.items) {
        array_free(&layers[LAYER_UV].values);
        layers[LAYER_UV] = (MeshLayer){reader.corner_uvs, .rate = PER_CORNER};
    }
    return ok;
}
