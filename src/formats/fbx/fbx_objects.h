/* fbx_objects.h: what the tree describes: a flat list of objects with named properties, and links
 * that put one under another. A link to a property says what drives it, as a texture does a colour.
 */
#pragma once

#include "base/id_map.h"
#include "formats/fbx/fbx_tree.h"
#include "math/linear.h"

typedef struct FbxLink {
    struct FbxObject *object;
    Bytes property; /* of the parent; empty for a plain link */
    struct FbxLink *next;
} FbxLink;

typedef struct FbxObject {
    const FbxNode *node; /* its name is the object's class, such as Model or Geometry */
    Bytes name, subclass;
    const FbxNode *properties, *defaults;
    FbxLink *children, *parents; /* in the file's order */
    uint32_t number; /* 1 + its index among the model's nodes or materials, once it has one */
} FbxObject;

typedef struct {
    FbxObject *items; /* the first is the scene, which the file leaves out */
    size_t count;
    IdMap number_by_id;
} FbxObjects;

/* In the tree's arena. */
FbxObjects fbx_read_objects(FbxTree *tree);

/* By the value that names it: a number, or before version 7 its full name. NULL if there is none.
 */
FbxObject *fbx_find_object(const FbxObjects *objects, const FbxNode *node, size_t index);

/* For a node that has properties, but is not in the list. */
FbxObject fbx_loose_object(const FbxNode *node);

static inline bool fbx_is(const FbxObject *object, const char *class_name)
{
    return bytes_is(object->node->name, class_name);
}

/* The first link from `link` on that leads to an object of that class, or NULL. */
const FbxLink *fbx_link_to(const FbxLink *link, const char *class_name);

#define FBX_EACH(link, first, class_name)                                                          \
    for (const FbxLink *(link) = fbx_link_to(first, class_name); (link);                           \
         (link) = fbx_link_to((link)->next, class_name))

/* The object's own, or else its class's default. It has only the values, and none if it is absent.
 * A name matches after a '|' too, so that "roughness" finds "3dsMax|main|roughness". */
FbxNode fbx_property(const FbxObject *object, Bytes name);
bool fbx_name_matches(Bytes full_name, Bytes name);

float fbx_float(const FbxObject *object, const char *name, float fallback);
int fbx_option(const FbxObject *object, const char *name, int fallback);
Vec3 fbx_vec3(const FbxObject *object, const char *name, Vec3 fallback);
