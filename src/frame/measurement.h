/* measurement.h: a length or an angle, and how it is drawn over a picture. */
#pragma once

#include "base/text/length.h"
#include "frame/camera.h"
#include "frame/overlay.h"

typedef enum { DIMENSION_LENGTH, DIMENSION_ANGLE, DIMENSION_SWING } DimensionKind;

/* A length between two points, or the angle between them at a corner. A swing is the symbol for a
 * door with its hinge at the corner, which is shut at `from` and opens towards `to`. */
typedef struct {
    DimensionKind kind;
    Vec3 from, to, corner;
    Vec3 along, offset; /* as in a Dimension, but in the world. `along` is unit or zero */
} Measurement;

/* In metres or degrees. */
float measurement_value(const Measurement *measurement);

/* A picture to draw on. */
typedef struct {
    Overlay *overlay;
    const Camera *camera;
    Vec2 size;
    LengthUnit unit;
    uint32_t ink, paper; /* the second is behind the label, and around the lines */
    int32_t id;          /* of the label */
} Sheet;

void measurement_draw(const Measurement *measurement, const Sheet *sheet);
