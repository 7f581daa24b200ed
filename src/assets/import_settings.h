/* import_settings.h: what a model's file should have said of its units, axes and origin. */
#pragma once

#include "assets/model.h"

typedef enum {
    MODEL_IN_METRES,
    MODEL_IN_CM,
    MODEL_IN_MM,
    MODEL_IN_INCHES,
    MODEL_IN_FEET
} ModelUnits;
typedef enum { UP_Y, UP_Z, UP_X, UP_MINUS_Y, UP_MINUS_Z } UpAxis;
typedef enum { ORIGIN_OWN, ORIGIN_BASE, ORIGIN_CENTER, ORIGIN_CORNER } OriginPlace;

/* The defaults leave a model as it was read. */
typedef struct {
    ModelUnits units;
    float scale; /* on top of the units */
    UpAxis up;
    OriginPlace origin;
} ImportSettings;

extern const FieldTable import_settings_fields;
extern const char *const origin_options[];

/* The place's point of a box. For ORIGIN_OWN it is zero. */
Vec3 origin_point(OriginPlace place, Box bounds);

/* The scale goes into the vertices, joints and clips, so that no node has to carry it. The turn and
 * the shift go into the topmost nodes. What changes is in `arena`, and the rest is shared. */
Model import_settings_apply(const ImportSettings *settings, const Model *model, Arena *arena);
