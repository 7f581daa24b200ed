#include "formats/fbx/fbx_objects.h"

/* "Model::Arm" as text, and "Arm\0\1Model" in binary. */
static Bytes without_class(Bytes name)
{
    for (size_t i = 0; i + 1 < name.size; i++)
        if (name.data[i] == 0 && name.data[i + 1] == 1)
            return bytes_slice(name, 0, i);
    for (size_t i = 0; i + 1 < name.size; i++)
        if (name.data[i] == ':' && name.data[i + 1] == ':')
            return bytes_skip(name, i + 2);
    return name;
}

static Id id_at(const FbxNode *node, size_t index)
{
    Bytes name = fbx_text(node, index);
    return name.size ? bytes_hash(name) : (Id)fbx_integer(node, index, 0);
}

FbxObject *fbx_find_object(const FbxObjects *objects, const FbxNode *node, size_t index)
{
    Id id = id_at(node, index);
    uint32_t number = id_map_get(&objects->number_by_id, id);
    bool is_scene = !id || bytes_is(without_class(fbx_text(node, index)), "Scene");
    return number ? &objects->items[number - 1] : is_scene ? objects->items : NULL;
}

FbxObject fbx_loose_object(const FbxNode *node)
{
    const FbxNode *properties = fbx_child(node, "Properties70");
    return (FbxObject){node,
                       .properties = properties ? properties : fbx_child(node, "Properties60")};
}

/* A class has one template, for the subclass that the file had first. That suits all whose
 * properties are read, since cameras and lights share no names. */
static const FbxNode *find_defaults(const FbxNode *definitions, Bytes class_name)
{
    enum { MOST_CLASSES = 100 };
    const FbxNode *type = fbx_child(definitions, "ObjectType");
    for (int i = 0; type && i < MOST_CLASSES; i++, type = type->next)
        if (bytes_equal(fbx_text(type, 0), class_name))
            return fbx_loose_object(fbx_child(type, "PropertyTemplate")).properties;
    return NULL;
}

static void prepend(Arena *arena, FbxLink **list, FbxObject *object, Bytes property)
{
    *list = arena_copy(arena, &(FbxLink){object, property, *list}, sizeof(FbxLink));
}

static void read_links(FbxTree *tree, const FbxObjects *objects)
{
    const FbxNode *connections = fbx_child(&tree->root, "Connections");
    ARRAY(const FbxNode *) links = {0};
    for (const FbxNode *link = connections ? connections->child : NULL; link; link = link->next)
        array_push(&links, link);
    while (links.count) {
        const FbxNode *link = array_pop(&links);
        Bytes kind = fbx_text(link, 0);
        FbxObject *child = fbx_find_object(objects, link, 1),
                  *parent = fbx_find_object(objects, link, 2);
        if (!child || !parent || !(bytes_is(kind, "OO") || bytes_is(kind, "OP")))
            continue;
        prepend(&tree->arena, &parent->children, child, fbx_text(link, 3));
        prepend(&tree->arena, &child->parents, parent, fbx_text(link, 3));
    }
    array_free(&links);
}

FbxObjects fbx_read_objects(FbxTree *tree)
{
    const FbxNode *list = fbx_child(&tree->root, "Objects"),
                  *definitions = fbx_child(&tree->root, "Definitions");
    const FbxNode *first = list ? list->child : NULL;
    size_t count = 1;
    for (const FbxNode *node = first; node; node = node->next)
        count++;
    FbxObjects objects = {ARENA_NEW(&tree->arena, FbxObject, count), 1};
    objects.items[0].node = &tree->root;
    for (const FbxNode *node = first; node; node = node->next) {
        size_t name_at = tree->version >= 7000;
        FbxObject *object = &objects.items[objects.count++];
        *object = fbx_loose_object(node);
        object->name = without_class(fbx_text(node, name_at));
        object->subclass = fbx_text(node, name_at + 1);
        object->defaults = find_defaults(definitions, node->name);
        if (id_at(node, 0))
            id_map_put(&objects.number_by_id, id_at(node, 0), (uint32_t)objects.count);
    }
    read_links(tree, &objects);
    return objects;
}

const FbxLink *fbx_link_to(const FbxLink *link, const char *class_name)
{
    while (link && !fbx_is(link->object, class_name))
        link = link->next;
    return link;
}

bool fbx_name_matches(Bytes full_name, Bytes name)
{
    size_t before = full_name.size - name.size;
    return full_name.size >= name.size && (before == 0 || full_name.data[before - 1] == '|') &&
           bytes_equal(bytes_skip(full_name, before), name);
}

FbxNode fbx_property(const FbxObject *object, Bytes name)
{
    enum { MOST_PROPERTIES = 1000 };
    const FbxNode *lists[] = {object->properties, object->defaults};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const FbxNode *node = lists[i] ? lists[i]->child : NULL;
        for (int count = 0; node && count < MOST_PROPERTIES; node = node->next, count++) {
            /* Its name, its type, a label from version 7 on, and flags come first. */
            size_t first = node->name.size == 1 ? 4 : 3;
            if (node->value_count > first && fbx_name_matches(fbx_text(node, 0), name))
                return (FbxNode){node->name, node->values + first, node->value_count - first};
        }
    }
    return (FbxNode){0};
}

float fbx_float(const FbxObject *object, const char *name, float fallback)
{
    FbxNode property = fbx_property(object, bytes_of(name));
    return (float)fbx_number(&property, 0, fallback);
}

int fbx_option(const FbxObject *object, const char *name, int fallback)
{
    float value = fbx_float(object, name, (float)fallback);
    return (int)CLAMP(value, -1000, 1000);
}

Vec3 fbx_vec3(const FbxObject *object, const char *name, Vec3 fallback)
{
    FbxNode property = fbx_property(object, bytes_of(name));
    for (size_t i = 0; i < 3; i++)
        fallback.raw[i] = (float)fbx_number(&property, i, fallback.raw[i]);
    return fallback;
}
