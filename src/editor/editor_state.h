/* editor_state.h: the Editor, for the files of this folder. */
#pragma once

#include "edit/command/arguments.h"
#include "edit/command/protection.h"
#include "editor/build/pointer_tool.h"
#include "editor/camera/navigation.h"
#include "editor/overlay/markers.h"
#include "editor/tools/gesture.h"

enum { POINTER_SLACK = 5 };

/* Where the gizmo stands. Finding that visits the selection, so it is kept until that changes. */
typedef struct {
    uint32_t revision;
    PivotKind kind;
    size_t object_count;
    Motion motion; /* with local axes */
} Pivot;

struct Editor {
    Commands *commands;
    History *history;
    Scene *scene;
    Picker picker;
    MisfitListener misfit_listener;

    Settings settings;
    View view;
    Navigation navigation;
    Pivot pivot;
    Pointer pointer;  /* as last heard of */
    bool has_pointer; /* whether a mouse is over the panel */
    Gesture gesture;
    ToolState tool;
    bool wants_select_tool; /* the present one has done its work */
    SizeBox size_box;
    Empties empties;
    Id clicked_lock; /* the locked object that the last click went through, or 0 */
    bool is_barred;  /* see editor_bar_edits */
};

/* Brings the view and the gesture up to date with the scene. Commands call it first. */
Editor *editor_follow(Editor *editor);

static inline bool editor_is_isolating(const Editor *editor)
{
    return editor->scene->tags.ids[TAG_ISOLATED].count > 0;
}

static inline const char *editor_quality_name(const Editor *editor)
{
    return quality_options[editor->scene->frame.environment.quality];
}

/* Appends `entity` and its ancestors, as far as the first that `marked` has already. */
void mark_lineage(const Scene *scene, Entity entity, IdMap *marked, EntityArray *lineage);

/* Appends the selected objects that are within reach and are not dimensions, after keep_topmost. */
void editor_movable_selection(const Editor *editor, EntityArray *entities);

/* False while there is no gizmo to show. */
bool editor_gizmo(Editor *editor, Gizmo *gizmo);

/* Whether a mouse is over the panel, and is doing nothing. */
bool editor_is_hovering(const Editor *editor);

/* The compass's ball that the mouse is over, or SIDE_NONE. */
Side editor_hovered_side(const Editor *editor);

/* A point or a travel in the viewport, in CSS pixels. */
#define PIXEL_ARGUMENTS(x, y, is_required)                                                         \
    {x, ARG_NUMBER, is_required, -1e6F, 1e6F},                                                     \
    {                                                                                              \
        y, ARG_NUMBER, is_required, -1e6F, 1e6F                                                    \
    }

static inline Vec2 argument_pixel(const Call *call, const char *x, const char *y)
{
    return VEC2(argument_number(call, x, 0), argument_number(call, y, 0));
}
