/* fbx_take.h: one animation of a file: which curves drive which properties. From version 7 it is a
 * stack of layers among the objects, and before that a tree of channels under "Takes". */
#pragma once

#include "formats/fbx/fbx_curve.h"
#include "formats/fbx/fbx_objects.h"

/* One layer's say in one property of up to three numbers. */
typedef struct FbxDriver {
    FbxCurve curves[3];
    Vec3 defaults; /* for numbers without a curve; NaN for no say */
    float weight;
    bool adds;
    struct FbxDriver *next; /* of a higher layer */
    Bytes property;
    bool is_used;
    bool is_echo; /* of a blend shape's slider, which is keyed on the geometry too for old programs
                   */
} FbxDriver;

typedef struct {
    Bytes name;
    double start, end;
    Arena arena;
    ARRAY(FbxDriver *) drivers;
    IdMap first_by_key, last_by_key; /* 1 + an index */
} FbxTake;

/* `stack` is an AnimationStack. */
FbxTake fbx_read_stack(FbxTree *tree, const FbxObject *stack);
FbxTake fbx_read_old_take(FbxTree *tree, const FbxObjects *objects, const FbxNode *node);
void fbx_take_free(FbxTake *take);

/* The lowest layer's, or NULL. It marks them all as used. */
const FbxDriver *fbx_take_driver(const FbxTake *take, const FbxObject *object, Bytes property);

/* `value` is the property's own. Layers that add multiply a scale instead. */
Vec3 fbx_drive(const FbxDriver *driver, double seconds, Vec3 value, bool is_scale);
