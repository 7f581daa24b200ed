/* presentation.h: what a published GLB holds for the viewer alone, among its extras. The other side
 * is src/workspace/export/presentation.c. A value that makes no sense is passed over. */
#pragma once

#include "frame/measurement.h"
#include "viewer/stage.h"

/* All that has dot(plane, (p, 1)) > 0 is cut away, so a zeroed one cuts nothing. */
typedef struct {
    Vec4 plane;
    bool fills, is_on_paper;
} ViewSection;

typedef struct {
    uint32_t node;
    ViewSection section;
} SceneCamera;

typedef struct {
    uint32_t node;
    const char *text;
} PinnedNote;

/* A wall or a ceiling. */
typedef struct {
    uint32_t node, flags; /* those that it has when it is not faded */
    Box room;
    Vec3 point, inwards;
} Fader;

typedef struct {
    uint32_t node;
    int32_t camera;      /* the node of the only camera that shows it, or MODEL_NONE */
    uint32_t follows[3]; /* nodes */
    Measurement own; /* each point in the space of its node, and the directions in the first's */
} KeptDimension;

/* A zeroed one is empty. */
typedef struct {
    Arena arena;
    bool has_environment, is_transparent;
    Environment environment;
    const char *light_file; /* or NULL */
    LengthUnit unit;
    bool may_walk, starts_walking;
    int32_t start_camera; /* among `cameras`, or MODEL_NONE */
    bool has_start_view;
    Camera start_view;
    Box subject; /* may be empty */
    ViewSection section;
    ARRAY(Box) rooms;
    ARRAY(SceneCamera) cameras;
    ARRAY(PinnedNote) notes;
    ARRAY(Fader) faders;
    ARRAY(KeptDimension) dimensions;
} Presentation;

/* Also sets the nodes' own flags. The stage must be up to date, and at rest. */
void presentation_read(Presentation *presentation, Stage *stage);
void presentation_free(Presentation *presentation);

/* Where it is now. */
Measurement kept_dimension_measure(const KeptDimension *dimension, const Stage *stage);
