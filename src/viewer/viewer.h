/* viewer.h: one model for a visitor to look at, as <firefly-viewer> shows it. It makes a Frame, and
 * leaves the drawing to its host.
 *
 *     stage          the model as a frame; player moves it, and cutaway cuts it
 *     presentation   the cameras, notes, dimensions and look of a published scene
 *     steering       orbiting and walking
 */
#pragma once

#include "base/json/json_writer.h"
#include "formats/imported_model.h"
#include "viewer/cutaway.h"
#include "viewer/player.h"
#include "viewer/steering.h"

/* The views besides the scene's cameras, which count from 0. */
enum { VIEW_OVERVIEW = -1, VIEW_WALKING = -2, VIEW_AT_START = -3 };

/* The host sets `steering.pace` and the last four directly. */
typedef struct {
    ImportedModel imported;
    Stage stage;
    Presentation presentation;
    Player player;
    StageCut cut;
    Steering steering;
    TriangleTrees trees;
    Surroundings obstacles, surfaces;
    int32_t view;           /* that was chosen last */
    bool is_through_camera; /* and has not been steered away from */
    bool is_stale;          /* the stage needs an update */
    double clock;           /* at the last update, or 0 if nothing was moving then */
    float pixel_ratio;
    OrbitLimits asked_limits; /* NAN where the usual one holds */
    float exposure_stops;
    bool is_playing, shows_dimensions;
    bool is_abrupt; /* the view jumps, and does not glide */
} Viewer;

/* Takes over `imported`, which was read with its own extras. Its images still need their pixels. */
Viewer *viewer_create(ImportedModel *imported);
void viewer_destroy(Viewer *viewer);

/* For the file that `presentation.light_file` names, once it is inflated. */
bool viewer_read_light(Viewer *viewer, Bytes file, Error *error);

/* {"cameras":[...],"variants":[...],"clips":[...],"notes":[...],"credits":...} and the like. */
void viewer_describe(const Viewer *viewer, JsonWriter *json);

/* For a model without a look of its own: stands it on a ground that shows its shadow. */
void viewer_set_shadow(Viewer *viewer, bool has_shadow);

/* By its place in OrbitLimits. NAN brings back the usual one. */
void viewer_set_limit(Viewer *viewer, uint32_t index, float value);

/* In CSS pixels. */
void viewer_resize(Viewer *viewer, Vec2 size, float pixel_ratio);

void viewer_choose_view(Viewer *viewer, int32_t view);
void viewer_choose_variant(Viewer *viewer, int32_t variant);
void viewer_choose_clip(Viewer *viewer, int32_t clip);
void viewer_seek(Viewer *viewer, double seconds);

/* Call it before steering by hand, and steer what it gives. */
Steering *viewer_take_control(Viewer *viewer);

/* A walker sets off for what is at that pixel. */
void viewer_tap(Viewer *viewer, Vec2 pixel);

/* Brings `stage.frame` up to the host's clock. Returns whether something is still moving. */
bool viewer_update(Viewer *viewer, double clock);

typedef enum { NOTE_OFF_SCREEN, NOTE_BEHIND, NOTE_IN_SIGHT } NoteState;

/* It is never behind anything unless `looks_behind`, which takes a ray. */
NoteState viewer_place_note(Viewer *viewer, size_t index, bool looks_behind, Vec2 *pixel);
