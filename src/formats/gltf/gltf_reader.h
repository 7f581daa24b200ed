/* gltf_reader.h: the state of one glTF import, and checked access to its JSON.
 *
 * The first fault is remembered, and every getter returns something harmless after one. Code can
 * therefore read an object's members one after another, and ask `has_failed` once, before it relies
 * on them. */
#pragma once

#include "formats/gltf/gltf.h"

/* The lists that glTF's indices point into. */
typedef enum {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_BUFFER_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_LIGHTS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT
} GltfList;

/* A buffer or a buffer view. */
typedef struct {
    Bytes bytes;
    uint32_t stride; /* 0 if elements follow each other directly */
    bool is_loaded;
    bool is_lasting; /* the model may point into it */
} GltfData;

/* An accessor as a geometry uses it. */
typedef struct {
    const void *items;
    uint32_t count;
    uint32_t largest_index;   /* of indices */
    bool *is_awaiting_normal; /* of normals: NULL, or true where the file's is useless */
} GltfArray;

typedef struct {
    GltfDocument *document;
    const ImportHost *host;
    SideFiles *side;
    Model *model;
    Arena *arena;  /* the model's */
    Arena scratch; /* lasts until the import ends */
    const Json *lists[GLTF_LIST_COUNT];
    uint32_t counts[GLTF_LIST_COUNT];
    const Json *open_node; /* see gltf_open_node */
    uint32_t open_node_index;

    /* What has been read already, so that what the file shares stays shared. */
    GltfData *buffers, *views;
    ARRAY(GltfArray) arrays;
    ARRAY(Geometry) geometries;
    ARRAY(ModelExtras) extras;
    IdMap array_by_use, geometry_by_source, image_by_index;

    uint64_t bytes_spent;
    bool has_failed;
    Error *error;
} Gltf;

/* Notes a fault in the value `where`, and evaluates to false. */
#define gltf_fail(gltf, where, ...) (gltf_note_fault(gltf, where, __VA_ARGS__), error_false())
void gltf_note_fault(Gltf *gltf, const Json *where, const char *format, ...) PRINTF_LIKE(3);

/* `where` may be NULL, for the file as a whole. */
void gltf_warn(Gltf *gltf, const Json *where, const char *format, ...) PRINTF_LIKE(3);

/* Counts memory, or work in proportion to it, against the limit. Call it before allocating. */
bool gltf_spend(Gltf *gltf, const Json *where, uint64_t bytes);

/* Each getter takes an `object` that may be NULL. An absent or null member gives the fallback, or
 * NULL, or MODEL_NONE; one of the wrong type or range is a fault. */
const Json *gltf_member(Gltf *gltf, const Json *object, const char *key, JsonType type);
const Json *gltf_extension(Gltf *gltf, const Json *object, const char *name);
float gltf_float(Gltf *gltf, const Json *object, const char *key, float fallback);
uint32_t gltf_integer(Gltf *gltf, const Json *object, const char *key, uint32_t fallback);
bool gltf_bool(Gltf *gltf, const Json *object, const char *key);
const char *gltf_string(Gltf *gltf, const Json *object, const char *key, const char *fallback);
int32_t gltf_index(Gltf *gltf, const Json *object, const char *key, GltfList list);

/* Leaves `values` as they are if the member is absent, and tells whether it was there. */
bool gltf_floats(Gltf *gltf, const Json *object, const char *key, float *values, size_t count);

/* The position of the member's text in `options`, which end with NULL; 0 if it is absent. */
int gltf_option(Gltf *gltf, const Json *object, const char *key, const char *const *options);

/* It is a fault if `object` lacks the member. */
bool gltf_require(Gltf *gltf, const Json *object, const char *key);

/* gltf_index for a value that is at hand, such as a list's item. */
int32_t gltf_as_index(Gltf *gltf, const Json *value, GltfList list);

/* The object's name in the model's arena, or NULL if it has none. */
const char *gltf_name(Gltf *gltf, const Json *object);

static inline uint32_t gltf_count(const Gltf *gltf, GltfList list)
{
    return gltf->counts[list];
}

/* For any list but the nodes. NULL for MODEL_NONE. */
static inline const Json *gltf_item(const Gltf *gltf, GltfList list, int32_t index)
{
    return index == MODEL_NONE ? NULL : &gltf->lists[list]->items[index];
}

/* A file can have millions of nodes, so their JSON is parsed one at a time. It lasts until the next
 * call, and is NULL if it is at fault. */
const Json *gltf_open_node(Gltf *gltf, int32_t index);

/* Finds the lists, and checks that they hold objects. */
void gltf_find_lists(Gltf *gltf);
