/* fbx_curve.h: one number over time, as FBX keys it. */
#pragma once

#include "formats/fbx/fbx_tree.h"

#define FBX_TICKS_PER_SECOND 46186158000.0

typedef enum { FBX_HOLD, FBX_HOLD_NEXT, FBX_LINEAR, FBX_CUBIC } FbxInterpolation;

/* A key describes the way to the next. A cubic one is a Bezier curve whose two handles have these
 * slopes, and their tangent weights are the shares of the time that they span. */
typedef struct {
    double seconds;
    float value;
    FbxInterpolation interpolation;
    float slopes[2], weights[2];
    bool is_automatic; /* its slopes follow from its neighbours */
} FbxKey;

typedef struct {
    FbxKey *keys; /* by time */
    size_t count;
} FbxCurve;

/* From an AnimationCurve, or before version 7 from a Channel. */
FbxCurve fbx_read_curve(FbxTree *tree, const FbxNode *node, Arena *arena);

/* It must have a key. */
float fbx_curve_at(FbxCurve curve, double seconds);
