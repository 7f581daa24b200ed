/* drafting_components.h: what makes a picture a drawing: units, dimensions, a section plane and
 * notes.
 *
 * A dimension or a section under a camera belongs to that camera's pictures alone. */
#pragma once

#include "base/field.h"
#include "frame/measurement.h"

/* Among the scene's settings. */
typedef struct {
    LengthUnit length; /* for showing and typing */
} Units;

/* A point that follows an object. */
typedef struct {
    Id object;  /* 0 for the dimension itself */
    Vec3 point; /* of the object's box, from 0 to 1 along each side; or else in metres */
} Anchor;

typedef struct {
    Anchor from, to, corner;
    DimensionKind kind;

    /* Both are in the axes of the object that it starts from. */
    Vec3 along;  /* only this part of the distance counts; with zero, all */
    Vec3 offset; /* of the line from the points */
} Dimension;

/* The object's own XZ plane cuts away all that is above it. */
typedef struct {
    bool fills, is_on_paper;
} Section;

/* Words pinned to its object's origin, for a published page. The object's name is their title. */
typedef struct {
    Pooled text;
} Note;

extern const FieldTable units_fields, dimension_fields, section_fields, note_fields;
