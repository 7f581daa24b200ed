/* model.h: a whole model as flat, index-linked data. Importers make one and exporters take one.
 * It knows no entities, ids or GPU.
 *
 * A reference to another array is its index, or MODEL_NONE. Names are UTF-8, and never NULL.
 * `extras` are JSON text that means something to another program, or NULL. */
#pragma once

#include "assets/animation/curve.h"
#include "assets/animation/deform.h"
#include "assets/image.h"
#include "assets/lens.h"
#include "assets/light.h"
#include "assets/material.h"
#include "assets/metadata.h"
#include "math/pose.h"

enum { MODEL_NONE = -1 };

typedef struct {
    const char *name;
    EncodedImage encoded;
} ModelImage;

typedef struct {
    const char *name;
    Material values; /* a map's `image` is 1 + an index into the model's images, or 0 */
} ModelMaterial;

typedef struct {
    int32_t geometry;
    int32_t material;                 /* MODEL_NONE draws with material_defaults */
    const int32_t *variant_materials; /* NULL, or one for each variant; MODEL_NONE is `material` */
} ModelPart;

/* What deforms a mesh: a skin, morph targets, or both. */
typedef struct {
    uint32_t joint_count, target_count;
    const int32_t *joints;       /* nodes. One that is MODEL_NONE stays in the default pose */
    const Mat4 *joint_from_mesh; /* the inverse bind matrices */
    const JointMatrix *palette;  /* of the default pose */
    int32_t node;                /* the one node that a skinned mesh is for */
    bool ignores_node;           /* clips move that node, and the mesh must not follow */
    const char **target_names;   /* no two alike */
    const float *weights;        /* of the default pose */
} ModelRig;

typedef struct {
    const char *name;
    uint32_t first_part, part_count;
    ModelRig *rig; /* or NULL */
} ModelMesh;

typedef struct {
    const char *name;
    int32_t parent; /* an earlier node; siblings stand in their order */
    int32_t mesh, light, lens;
    Pose pose;
    bool is_numbered_copy; /* its name only counts it among the instances of one mesh */
    bool is_hidden;        /* with all below it */
    uint16_t scene;        /* 0 for the main one, or 1 + an index into `other_scenes` */
    const char *extras;
} ModelNode;

/* A glTF may hold several arrangements, of which one is shown at a time. */
typedef struct {
    const char *name, *extras;
} ModelScene;

/* One field of a node or of a material, such as "transform.position" or "material.roughness". The
 * field "mesh.weights" is all of a mesh's morph weights. */
typedef struct {
    int32_t node, material;
    const char *field;
    Curve curve;
} ModelTrack;

typedef struct {
    const char *name; /* no two alike */
    float duration;
    ModelTrack *tracks;
    uint32_t track_count;
} ModelClip;

enum { POSTER_WIDTH = 640, POSTER_HEIGHT = 400 };

/* What only a published page has. Any of it may be empty. */
typedef struct {
    const char *title;
    Bytes light;  /* see frame/light_file.h */
    Bytes poster; /* RGBA */
} ModelPage;

/* All the arrays, and all they point to, share one lifetime: that of whoever made the model. */
typedef struct {
    ModelNode *nodes;
    ModelMesh *meshes;
    ModelPart *parts;
    Geometry *geometries;
    ModelMaterial *materials;
    ModelImage *images;
    Light *lights;
    Lens *lenses;
    ModelClip *clips;
    const char **variant_names; /* no two alike */
    ModelScene *other_scenes;
    ModelExtras *extras; /* as model_sort_extras leaves them */
    Metadata metadata;
    ModelPage page;
    uint32_t node_count, mesh_count, part_count, geometry_count;
    uint32_t material_count, image_count, light_count, lens_count, clip_count;
    uint32_t variant_count, other_scene_count, extras_count;
} Model;

void model_sort_extras(Model *model);

/* NULL if it has none. */
const char *model_find_extras(const Model *model, ExtrasOwner owner, uint32_t index);

/* NULL if its mesh has none, or it has no mesh. */
static inline const ModelRig *model_node_rig(const Model *model, const ModelNode *node)
{
    return node->mesh == MODEL_NONE ? NULL : model->meshes[node->mesh].rig;
}

/* Whether it has no clips, joints or morph targets. */
bool model_is_still(const Model *model);

/* Of the main scene, around the geometries' own boxes, so it is quick and may be loose under
 * rotation. */
Box model_rough_bounds(const Model *model);

/* The same around the vertices. */
Box model_exact_bounds(const Model *model);
