/* model_install.h: an imported model becomes a read-only prefab, with its meshes, materials and
 * images in the library. */
#pragma once

#include "scene/model/model_parts.h"
#include "scene/record.h"
#include "scene/scene.h"

/* The ids of what a model provides, in the order of its arrays. A zeroed one is empty. */
typedef struct {
    IdArray meshes, materials, images;
    ARRAY(GeometryHandle) geometries;
    const Id *worn_materials; /* its own, or its lender's */
    ARRAY(Id) extras;         /* their keys in the library */
    Arena arena;              /* the meshes' parts and rigs, and the clips' tracks */
    bool has_prefab;

    /* These last only until every node is installed. */
    const PartList *node_parts;
    IdArray nodes;
    U32Array namesakes; /* by pooled name: how many of those nodes have it */
    bool is_unfinished;
} InstalledModel;

/* `model` and `parts` must outlive the installation. */
typedef struct {
    Id id;
    const char *name;
    const Model *model;
    const ModelParts *parts; /* with their keys */

    /* To install a model under a second id: its first, and optionally that installation, to share
     * its geometry, materials and images. */
    Id provider;
    const InstalledModel *lender;
} ModelInstallDesc;

/* A material that the user has edited stays as edited. A model that is only a picture gives that
 * image its own id. No node is made. */
void model_install(Scene *scene, const ModelInstallDesc *desc, InstalledModel *installed);

/* Follows that, and makes the root. Rigs and clips wait for the other nodes, so only a still model
 * can do without this. */
void model_install_prefab(Scene *scene, const ModelInstallDesc *desc, InstalledModel *installed);

/* Adds at most `count` more nodes, while the model is unfinished. Its instances grow with it, so a
 * page can take a large one in several turns. Needs a scene_update afterwards. */
void model_install_nodes(Scene *scene, Id id, const Model *model, InstalledModel *installed,
                         uint32_t count);

/* The model's material `index` as it is installed, unless the user has edited it. */
void model_material_record(Scene *scene, Id id, const Model *model, const InstalledModel *installed,
                           uint32_t index, Record *record);

/* Its instances become placeholders, and keep their overrides. Empties `installed`. */
void model_uninstall(Scene *scene, Id id, InstalledModel *installed);

void installed_model_free(InstalledModel *installed);
