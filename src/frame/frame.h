/* frame.h: all that a picture is made from. The rasteriser and the path tracer both take a Frame,
 * and neither knows of entities.
 *
 * It is retained: a renderable keeps its slot from one picture to the next, and the frame lists the
 * slots that changed, so that drawing costs what changed and not what exists. */
#pragma once

#include "assets/animation/deform.h"
#include "assets/library.h"
#include "assets/light.h"
#include "frame/bake.h"
#include "frame/camera.h"
#include "frame/environment.h"
#include "frame/overlay.h"

enum { PICK_NOTHING = -1 };

enum {
    RENDERABLE_SELECTED = 1 << 0,   /* gets the yellow outline */
    RENDERABLE_UNPICKABLE = 1 << 1, /* is seen, but clicks reach what lies behind it */
    RENDERABLE_OFF_CAMERA = 1 << 2, /* is not seen, but blocks and bounces light */
    RENDERABLE_SHADOWLESS = 1 << 3,
    RENDERABLE_CAMERA_ONLY = 1 << 4, /* shadowless too, and in no reflection */
    RENDERABLE_FLAG_COUNT = 5,
};

typedef struct {
    Mat4 world_from_local;
    GeometryHandle geometry; /* none marks a free slot */
    MaterialHandle material;
    int32_t id; /* what a click on it picks; several renderables may share one */
    unsigned flags : 8;
    unsigned pose : 24; /* where its pose starts in the frame's `poses`; 0 for the default pose */
} Renderable;

/* The start of one mesh's pose. A JointMatrix for each joint follows, and then the morph weights.
 */
typedef struct {
    Box bounds; /* surely around the deformed mesh, in its own space */
    uint32_t joint_count, target_count;
} PoseHeader;

/* These count in the Vec4s of `poses`. */
enum { POSE_HEADER_SIZE = sizeof(PoseHeader) / sizeof(Vec4), MAX_POSES_SIZE = 1 << 22 };

static inline uint32_t pose_weights_offset(const PoseHeader *header)
{
    return POSE_HEADER_SIZE + 3 * header->joint_count;
}

static inline uint32_t pose_size(const PoseHeader *header)
{
    return pose_weights_offset(header) + (header->target_count + 3) / 4;
}

/* Fills in what follows a header that has its counts. */
static inline void pose_write(PoseHeader *header, const Mat4 *palette, const float *weights)
{
    JointMatrix *joints = (JointMatrix *)(header + 1);
    for (uint32_t j = 0; j < header->joint_count; j++)
        joints[j] = joint_matrix(&palette[j]);
    memory_copy_few(joints + header->joint_count, weights, header->target_count * sizeof(float));
}

typedef struct {
    Light light;
    Vec3 position;
    Vec3 direction;   /* unit; the way the light travels */
    Vec3 across;      /* unit, and square to that: along an area light's width */
    bool is_daylight; /* it is the sky's own sun; see daylight.h */
} PlacedLight;

/* With its temperature worked into its colour. */
PlacedLight light_placed(const Light *light, Mat4 world_from_local);

typedef enum {
    VIEW_SHADED,
    VIEW_WIREFRAME,
    VIEW_NORMALS,
    VIEW_UVS,
    VIEW_DEPTH,
    VIEW_IDS,
    VIEW_TRACED
} ViewMode;

typedef struct {
    const Library *library; /* borrowed; the renderables' handles refer to it */

    /* Set these directly. They are small, so a renderer finds changes by comparing. */
    Camera camera;
    Environment environment;
    ImageHandle sky_image; /* that of environment.image */
    ARRAY(PlacedLight) lights;
    Overlay overlay;
    ViewMode view_mode;
    bool shows_grid;
    bool has_transparent_background;
    bool is_on_paper; /* it is a plan, on which the shadows of walls would pass for things */
    bool is_indoors;  /* the camera is under the ceiling of a room that was built as one */

    /* What the host has had the tracer make. Both are borrowed, and may be absent or out of date.
     */
    const Bake *bake; /* for QUALITY_BAKED */
    Pixels traced;    /* VIEW_TRACED stretches it over the viewport */
    uint32_t traced_revision;

    /* The poses of deformed meshes, one after another, as the GPU reads them. Whoever rewrites one
     * also counts up the revision, and sets the renderables that use it. */
    ARRAY(Vec4) poses;
    uint32_t pose_revision;

    /* Read these directly; change them through the functions. */
    ARRAY(Renderable) renderables;
    U32Array free_slots;
    U32Array changed_slots; /* since frame_forget_changes; a slot may be listed more than once */

    /* Counts changes to renderables. The last n entries of `changed_slots` are the last n changes,
     * so a reader that is further behind than that list is long must read every slot. */
    uint64_t revision;
} Frame;

void frame_init(Frame *frame, const Library *library);
void frame_free(Frame *frame);

/* Returns the slot. */
uint32_t frame_add(Frame *frame, const Renderable *renderable);
void frame_set(Frame *frame, uint32_t slot, const Renderable *renderable);
void frame_remove(Frame *frame, uint32_t slot);

/* For the frame's owner, after drawing. */
void frame_forget_changes(Frame *frame);

/* Around all renderables, from their boxes. It visits every slot. */
Box frame_bounds(const Frame *frame);

/* The same without floors and the like, which may reach far beyond what stands on them. */
Box frame_subject_bounds(const Frame *frame);

/* Whether the rasteriser blurs what is out of focus. */
static inline bool frame_has_depth_of_field(const Frame *frame)
{
    const Lens *lens = &frame->camera.lens;
    return frame->environment.quality >= QUALITY_REFINED && frame->view_mode == VIEW_SHADED &&
           lens->projection == PROJECTION_PERSPECTIVE && lens->aperture_radius > 0;
}

static inline PoseHeader *frame_pose(const Frame *frame, uint32_t pose)
{
    return (PoseHeader *)(frame->poses.items + pose);
}

/* Around a geometry in one of the frame's poses, or in its default one. */
static inline Box frame_posed_bounds(const Frame *frame, GeometryHandle geometry, uint32_t pose)
{
    return pose ? frame_pose(frame, pose)->bounds
                : library_geometry(frame->library, geometry)->bounds;
}

/* In the world. */
static inline Box renderable_bounds(const Frame *frame, const Renderable *renderable)
{
    return box_transform(frame_posed_bounds(frame, renderable->geometry, renderable->pose),
                         renderable->world_from_local);
}

/* The library's own geometry, or a copy in `arena` that is deformed by the pose. */
const Geometry *frame_posed_geometry(const Frame *frame, GeometryHandle handle, uint32_t pose,
                                     Arena *arena);

/* Of all that a pose says. 0 for the default one. */
uint64_t frame_pose_hash(const Frame *frame, uint32_t pose);
