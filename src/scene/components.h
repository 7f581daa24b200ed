/* components.h: everything that an entity can have.
 *
 * There are four kinds of entity. An object has a transform, and belongs to the scene or to a
 * prefab, as does a key. A material has a name and a material. One entity holds the scene's
 * settings. */
#pragma once

#include "assets/lens.h"
#include "assets/light.h"
#include "assets/material.h"
#include "assets/shapes/shapes.h"
#include "assets/shapes/wall.h"
#include "ecs/world.h"
#include "frame/environment.h"
#include "frame/render_settings.h"
#include "math/pose.h"
#include "scene/animation/animation_components.h"
#include "scene/drafting/drafting_components.h"

enum {
    /* What an instance takes from its prefab, and can override. All objects have the first 3. */
    COMPONENT_NAME,
    COMPONENT_ENABLED,
    COMPONENT_TRANSFORM,
    COMPONENT_SHAPE,
    COMPONENT_WALL,
    COMPONENT_OPENING,
    COMPONENT_DIMENSION,
    COMPONENT_SECTION,
    COMPONENT_NOTE,
    COMPONENT_MESH,
    COMPONENT_LIGHT,
    COMPONENT_CAMERA,
    COMPONENT_ANIMATION,
    COMPONENT_VARIANT,
    COMPONENT_PROPERTIES,
    COMPONENT_VISIBILITY,
    INHERITED_COMPONENT_COUNT,

    /* Saved too. */
    COMPONENT_PARENT = INHERITED_COMPONENT_COUNT,
    COMPONENT_INSTANCE,
    COMPONENT_MEMBER,
    COMPONENT_MATERIAL,
    COMPONENT_ENVIRONMENT,
    COMPONENT_RENDER,
    COMPONENT_TIMELINE,
    COMPONENT_UNITS,
    COMPONENT_KEY,
    SAVED_COMPONENT_COUNT,

    /* Bookkeeping that undo restores. */
    COMPONENT_OVERRIDES = SAVED_COMPONENT_COUNT,
    COMPONENT_HOME,
    COMPONENT_IMPORTED,
    COMPONENT_UNKNOWN_KEYS,
    RECORDED_COMPONENT_COUNT,

    /* The editor's tags, which are neither saved nor undone. Each holds for descendants too. */
    COMPONENT_SELECTED = RECORDED_COMPONENT_COUNT,
    COMPONENT_HIDDEN,
    COMPONENT_LOCKED,

    COMPONENT_ORPHAN, /* a derived tag, so that the few orphans can be queried; see is_orphan */
    COMPONENT_COUNT,
};

enum {
    INHERITED_COMPONENTS = COMPONENT_BIT(INHERITED_COMPONENT_COUNT) - 1,
    CORE_COMPONENTS = COMPONENT_BIT(COMPONENT_NAME) | COMPONENT_BIT(COMPONENT_ENABLED) |
                      COMPONENT_BIT(COMPONENT_TRANSFORM),
    OPTIONAL_COMPONENTS = INHERITED_COMPONENTS & ~CORE_COMPONENTS,
    /* Every object has these at their defaults, until one is set. */
    LATENT_COMPONENTS = COMPONENT_BIT(COMPONENT_VARIANT) | COMPONENT_BIT(COMPONENT_PROPERTIES) |
                        COMPONENT_BIT(COMPONENT_VISIBILITY),
    /* Without any of these, an object is a mere group. */
    CONTENT_COMPONENTS = OPTIONAL_COMPONENTS & ~LATENT_COMPONENTS,
    SETTINGS_COMPONENTS = COMPONENT_BIT(COMPONENT_ENVIRONMENT) | COMPONENT_BIT(COMPONENT_RENDER) |
                          COMPONENT_BIT(COMPONENT_TIMELINE) | COMPONENT_BIT(COMPONENT_UNITS),
    /* With one of these, the mesh follows from its numbers, in place of the mesh's asset. */
    PARAMETRIC_COMPONENTS = COMPONENT_BIT(COMPONENT_SHAPE) | COMPONENT_BIT(COMPONENT_WALL) |
                            COMPONENT_BIT(COMPONENT_OPENING),
};

#define TAG_COMPONENTS                                                                             \
    (COMPONENT_BIT(COMPONENT_SELECTED) | COMPONENT_BIT(COMPONENT_HIDDEN) |                         \
     COMPONENT_BIT(COMPONENT_LOCKED))

/* Ids that every scene has. The built-in shapes follow from 0x100. */
enum {
    SCENE_DOCUMENT = 0,
    SETTINGS_ID = 1,
    PLACEHOLDER_MATERIAL_ID = 2,
    CUT_MATERIAL_ID = 3,
    INK_MATERIAL_ID = 4,
    PAPER_MATERIAL_ID = 5,
    LAST_FIXED_ID = PAPER_MATERIAL_ID
};

typedef struct {
    Pooled text;
} Name;

/* A member of an instance cannot be removed, so deleting it clears this. */
typedef struct {
    bool is_on;
} Enabled;

/* Relative to the parent. */
typedef struct {
    Pose pose;
    Vec3 typed_degrees; /* the rotation as the user typed or last saw it; see transform_angles */
} Transform;

/* Its rows, for edits that set some of them. */
enum {
    TRANSFORM_POSITION = 1,
    TRANSFORM_ROTATION = 2 | 4,
    TRANSFORM_SCALE = 8,
    TRANSFORM_SHEAR = 16
};

typedef enum { NORMALS_OWN, NORMALS_SMOOTH, NORMALS_SHARP_EDGES, NORMALS_FLAT } NormalsSource;

typedef struct {
    Id mesh;
    Pooled materials; /* an id for each part; where it is 0 or lacking, the mesh's own is used */
    Pooled weights;   /* JSON: morph weights by name, where they are not the mesh's own */
    Pooled variants;  /* JSON: lists like `materials`, by the name of a variant */

    /* Repairs, which leave the asset as it is. */
    Pooled matrix; /* JSON: 12 numbers, column by column, that are applied to the vertices */
    NormalsSource normals;
    bool is_flipped;
    float kept_share; /* of its triangles; 0 is all of them too */
} MeshRenderer;

enum { MESH_ASSET = 1, MESH_WEIGHTS = 4, MESH_MATRIX = 16 }; /* those rows */

/* The colourway of an object and all below it, unless those choose their own. See variants.h. */
typedef struct {
    Pooled name;
} Variant;

/* Data for other programs, such as a game's engine: glTF's extras. */
typedef struct {
    Pooled json;
} Properties;

/* Unlike hiding in the editor, this is saved and exported. It holds for descendants too. */
typedef struct {
    bool is_rendered;
    bool is_own_scene; /* in a glTF, which can have several */
    bool is_seen;      /* by the camera. If not, it still blocks and bounces light */
    bool casts_shadows;
    bool is_camera_only; /* so it has no shadow and no reflection, and lights nothing */
} Visibility;

typedef struct {
    Id id;        /* 0 at the top level */
    double order; /* siblings sort by it, then by id. An insertion takes a value between two */
} Parent;

/* On the root of a placed prefab or model. */
typedef struct {
    Id prefab;
} PrefabInstance;

/* On the other objects of an instance. */
typedef struct {
    Id owner; /* the outermost instance's root */
} Member;

/* One value of each inherited component, in the order of the enum. */
typedef struct {
    Name name;
    Enabled enabled;
    Transform transform;
    Shape shape;
    Wall wall;
    Opening opening;
    Dimension dimension;
    Section section;
    Note note;
    MeshRenderer mesh;
    Light light;
    Lens camera;
    Animation animation;
    Variant variant;
    Properties properties;
    Visibility visibility;
} InheritedValues;

/* How an instance's root or member differs from its source. */
typedef struct {
    ComponentMask added, removed;
    FieldMask fields[INHERITED_COMPONENT_COUNT];
    InheritedValues values; /* only those that `fields` names count */
} Overrides;

/* The prefab or material that an entity is saved with. Without it, that is the scene. A document's
 * id is that of its root entity. */
typedef struct {
    Id document;
} Home;

/* On a model's root and its unedited materials, which have no file of their own. */
typedef struct {
    Id model;
} Imported;

/* The entity's JSON as it was read, kept when it has keys that this version does not know. */
typedef struct {
    Pooled json;
} UnknownKeys;

/* Room for one value of every recorded component. */
typedef struct {
    InheritedValues inherited;
    Parent parent;
    PrefabInstance instance;
    Member member;
    Material material;
    Environment environment;
    RenderSettings render;
    Timeline timeline;
    Units units;
    Key key;
    Overrides overrides;
    Home home;
    Imported imported;
    UnknownKeys unknown_keys;
} ComponentValues;

typedef struct {
    const char *key;     /* in files and commands; NULL if it is not saved */
    const char *label;   /* NULL keeps it out of the Inspector */
    size_t offset, size; /* in ComponentValues */
    const FieldTable *fields;
    bool is_scalar; /* it is written as its only field: "name":"Seat" */
} ComponentType;

extern const ComponentType component_types[COMPONENT_COUNT];

bool component_find(Bytes key, Component *component);

/* By the user. A model brings its own player, and the others come with a kind of object or with
 * their first value. */
static inline bool component_can_be_added(Component component)
{
    enum {
        OTHERS = PARAMETRIC_COMPONENTS | COMPONENT_BIT(COMPONENT_DIMENSION) |
                 COMPONENT_BIT(COMPONENT_SECTION) | COMPONENT_BIT(COMPONENT_ANIMATION) |
                 COMPONENT_BIT(COMPONENT_VARIANT)
    };
    return OPTIONAL_COMPONENTS & ~OTHERS & COMPONENT_BIT(component);
}

/* Euler angles in degrees: those the user typed, for as long as they still give the rotation. */
Vec3 transform_angles(const Transform *transform);
void transform_set_angles(Transform *transform, Vec3 degrees);

/* Gives the rows that changed. The angles carry on from those it had, so that two turns of 60
 * about X read 120, 0, 0. */
FieldMask transform_set_pose(Transform *transform, Pose pose);

/* Typed forms of world_get. */
static inline const Transform *transform_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_TRANSFORM);
}

static inline const Parent *parent_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_PARENT);
}

static inline const MeshRenderer *mesh_renderer_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_MESH);
}

static inline const Shape *shape_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_SHAPE);
}

static inline const Wall *wall_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_WALL);
}

static inline const Opening *opening_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_OPENING);
}

static inline bool is_parametric(const World *world, Entity entity)
{
    return world_components(world, entity) & PARAMETRIC_COMPONENTS;
}

static inline const Animation *animation_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_ANIMATION);
}

static inline const Key *key_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_KEY);
}

static inline const PrefabInstance *instance_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_INSTANCE);
}

static inline const Member *member_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_MEMBER);
}

static inline const Overrides *overrides_get(const World *world, Entity entity)
{
    return world_get(world, entity, COMPONENT_OVERRIDES);
}

static inline Id home_of(const World *world, Entity entity)
{
    const Home *home = world_get(world, entity, COMPONENT_HOME);
    return home ? home->document : SCENE_DOCUMENT;
}

static inline bool is_object(const World *world, Entity entity)
{
    return world_has(world, entity, COMPONENT_TRANSFORM);
}

static inline bool is_member(const World *world, Entity entity)
{
    return world_has(world, entity, COMPONENT_MEMBER);
}

/* A nested instance's root has a PrefabInstance too, but is a member: its owner expands it. */
static inline bool is_instance_root(const World *world, Entity entity)
{
    return world_has(world, entity, COMPONENT_INSTANCE) && !is_member(world, entity);
}

static inline bool is_inheriting(const World *world, Entity entity)
{
    return world_has(world, entity, COMPONENT_INSTANCE) || is_member(world, entity);
}

/* A member whose source is gone. It is no object, and only keeps its overrides safe. */
static inline bool is_orphan(const World *world, Entity entity)
{
    return is_member(world, entity) && !is_object(world, entity);
}

static inline bool is_prefab_root(const World *world, Entity entity)
{
    return is_object(world, entity) && home_of(world, entity) == world_id(world, entity);
}

/* A model may be installed under further ids, which its name does not stand for. */
static inline bool is_named_prefab(const World *world, Entity entity)
{
    const Imported *imported = world_get(world, entity, COMPONENT_IMPORTED);
    return is_prefab_root(world, entity) &&
           (!imported || imported->model == world_id(world, entity));
}
