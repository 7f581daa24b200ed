/* scene.h: the world with every open document in it, and all that is derived from it.
 *
 * One world holds the scene, the workspace's prefabs and materials, and the models that are loaded.
 * The stage is the document being edited and shown: the scene, or one prefab. */
#pragma once

#include "frame/frame.h"
#include "frame/navigation/triangle_trees.h"
#include "scene/animation/mixer.h"
#include "scene/animation/skins.h"
#include "scene/hierarchy.h"
#include "scene/meshes/made_meshes.h"
#include "scene/name_index.h"
#include "scene/prefab/instances.h"
#include "scene/tags.h"

/* Which slots of the frame draw which object: a chain for each. Links are 1 + a slot. */
typedef struct {
    U32Array first_by_entity, next_by_slot;
    U32Array cut_by_slot;   /* the CachedMesh that a slot holds for the section */
    uint32_t mesh_revision; /* the library's, when they were last all checked */
} FrameSlots;

/* A section as a picture takes it. All that has dot(plane, (p, 1)) > 0 is cut away, so a zeroed one
 * cuts nothing. */
typedef struct {
    Vec4 plane;
    bool fills, is_on_paper;
} Cutaway;

/* Counters that go up when something of their kind changes. Panels re-read only then. */
typedef struct {
    uint32_t any;
    uint32_t tree; /* objects came, went, moved in the tree, or changed name, kind or tags */
    uint32_t selection;
    uint32_t materials;
    uint32_t keys;
    uint32_t references; /* anything that may name an asset */
} Revisions;

typedef struct Scene {
    World world;
    Pool pool;
    IdGenerator ids;
    Library library;
    Arena shapes; /* the built-in meshes */
    Id active;    /* the object selected last; see selection.h */
    Tags tags;
    Playhead playhead;
    Pooled forced_variant; /* see variants_force */
    bool is_headless;      /* nobody draws `frame`, so it goes without lamps */
    Id viewer;             /* the camera that the editor looks through, or 0 */

    /* Models whose nodes are still arriving; see model_install.h. */
    uint32_t unfinished_model_count;

    /* Derived by scene_update. */
    Instances instances;
    Grouping placeholders; /* by the asset that each lacks */
    Hierarchy hierarchy;
    Clips clips;
    Mixer mixer;
    double mixed_seconds; /* the time that it last ran for */
    MadeMeshes made;
    Skins skins;
    Cutaway cutaway;
    TriangleTrees trees;
    NameIndex names, material_names, prefab_names;
    FrameSlots slots;
    Frame frame; /* the stage as the editor shows it, but for camera, overlay and view options */
    Revisions revisions;
} Scene;

/* The scene must stay where it is until it is freed. */
void scene_init(Scene *scene, uint64_t id_seed);
void scene_free(Scene *scene);

/* Runs the systems, in order, on what has changed. It costs nothing when nothing has. Everything
 * below describes the world as of the last update. */
void scene_update(Scene *scene);

/* Shows a prefab alone, or SCENE_DOCUMENT. It clears the selection, and updates. */
void scene_set_stage(Scene *scene, Id document);

/* Removes every entity of a document, without a record in any history. The scene's settings
 * return to their defaults. */
void scene_clear_document(Scene *scene, Id document);

static inline Id scene_stage(const Scene *scene)
{
    return scene->hierarchy.stage;
}

/* The prefab's root, or NO_ENTITY for the scene: the parent that new objects get. */
static inline Entity scene_stage_root(const Scene *scene)
{
    return world_find(&scene->world, scene_stage(scene));
}

static inline Entity scene_settings(const Scene *scene)
{
    return world_find(&scene->world, SETTINGS_ID);
}

static inline const Node *scene_node(const Scene *scene, Entity entity)
{
    return hierarchy_node(&scene->hierarchy, entity);
}

/* The identity for NO_ENTITY. */
static inline Mat4 world_matrix(const Scene *scene, Entity entity)
{
    ASSERT(entity_index(entity) < scene->hierarchy.world_from_local.count);
    return scene->hierarchy.world_from_local.items[entity_index(entity)];
}

/* A matrix can overflow under a long chain of large scales; such an object has no picture. */
static inline bool scene_has_finite_matrix(const Scene *scene, Entity entity)
{
    Mat4 m = world_matrix(scene, entity);
    return isfinite(glms_vec4_hadd(
        glms_vec4_add(glms_vec4_add(m.col[0], m.col[1]), glms_vec4_add(m.col[2], m.col[3]))));
}

/* A component as clips have posed it, or else as world_get gives it. */
static inline const void *scene_shown(const Scene *scene, Entity entity, Component component)
{
    const Posed *posed = mixer_find(&scene->mixer, entity, component);
    return posed ? posed->value : world_get(&scene->world, entity, component);
}

static inline Pose scene_shown_pose(const Scene *scene, Entity entity)
{
    return ((const Transform *)scene_shown(scene, entity, COMPONENT_TRANSFORM))->pose;
}

/* Whether it is an object on the stage, and not switched off. Any number may be asked. */
static inline bool scene_is_present(const Scene *scene, Entity entity)
{
    return is_object(&scene->world, entity) &&
           entity_index(entity) < scene->hierarchy.nodes.count &&
           node_is_present(scene_node(scene, entity));
}

/* Steps through `root` and its descendants, parents first, leaving out what is switched off.
 * NO_ENTITY as root covers the whole scene, so scene_stage_root covers the stage.
 *
 *     for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) */
Entity scene_first(const Scene *scene, Entity root);
Entity scene_next(const Scene *scene, Entity entity, Entity root);

/* "" if it has none. */
const char *scene_name(const Scene *scene, Entity entity);

static inline OwnMeshes scene_own_meshes(const Scene *scene, Entity entity)
{
    uint32_t index = entity_index(entity);
    return index < scene->made.by_entity.count ? scene->made.by_entity.items[index]
                                               : (OwnMeshes){0};
}

/* The unit in which the user reads and types lengths. */
static inline LengthUnit scene_unit(const Scene *scene)
{
    return ((const Units *)world_get(&scene->world, scene_settings(scene), COMPONENT_UNITS))
        ->length;
}

/* NULL if it has no mesh, or the mesh is missing. It may be one that the scene has made. */
const Mesh *scene_mesh(const Scene *scene, Entity entity);

/* The same for the mesh's rig. */
const Rig *scene_rig(const Scene *scene, Entity entity);

/* For one part of an object's mesh as it is posed, in the object's space. A deformed copy of the
 * geometry is made in `arena`. */
Box scene_part_bounds(const Scene *scene, Entity entity, const MeshPart *part);
const Geometry *scene_part_geometry(const Scene *scene, Entity entity, const MeshPart *part,
                                    Arena *arena);

/* The material that draws one part of an object's mesh; 0 for the default. */
Id scene_part_material(const Scene *scene, Entity entity, uint32_t part);

/* The same in the named variant, or with "" in none. An object's own choice for that variant goes
 * first, then its choice for all, and then its model's. */
Id scene_part_material_in(const Scene *scene, Entity entity, uint32_t part, const char *variant);

/* Whether it has a mesh whose materials depend on the variant. */
bool scene_has_variants(const Scene *scene, Entity entity);

/* The variant that an object is shown in, or "". */
const char *scene_variant_of(const Scene *scene, Entity entity);

/* Whether it stands for a mesh, model or prefab that is not there. */
bool scene_is_placeholder(const Scene *scene, Entity entity);
