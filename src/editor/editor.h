/* editor.h: what stands between the user's hand and the document: the view, tools and gizmo. */
#pragma once

#include "edit/command/command.h"

typedef struct Editor Editor;

/* Reads the id texture of the picture on screen, in device pixels from the top left corner. The
 * host that owns the renderer provides it. Without one, clicks pick nothing. */
typedef struct {
    int32_t (*pick)(void *context, int x, int y);
    void (*pick_rectangle)(void *context, int x, int y, int width, int height, U32Array *ids);
    void *context;
} Picker;

/* Hears of each model that the user places at an absurd size. */
typedef struct {
    void (*call)(void *context, Id instance);
    void *context;
} MisfitListener;

/* Registers the editor's commands. `commands` must outlive it. */
Editor *editor_create(Commands *commands);
void editor_destroy(Editor *editor);
void editor_set_picker(Editor *editor, Picker picker);
void editor_set_misfit_listener(Editor *editor, MisfitListener listener);

/* The picture's size in device pixels, and how many of them make one CSS pixel. */
void editor_resize(Editor *editor, int width, int height, float pixel_ratio);

/* Sets the camera, overlay and view options of the scene's frame, for a picture at `seconds`. */
void editor_update(Editor *editor, double seconds);

/* Whether a drag of the pointer has a transaction open, which any other edit would cancel. */
bool editor_is_dragging(const Editor *editor);

/* While the scene is being replaced, the pointer moves the view and does nothing else. */
void editor_bar_edits(Editor *editor, bool is_barred);

/* Whether the hand is moving the view, and has not yet come to rest. */
bool editor_is_navigating(const Editor *editor);

/* Moves the view to show these objects, or everything if there are none. */
void editor_frame(Editor *editor, const EntityArray *objects);
void editor_frame_selection(Editor *editor);

/* Another scene has been opened: ends any drag, and frames it. */
void editor_reset(Editor *editor);

/* What the toolbar shows, as one JSON object. */
void editor_write_status(Editor *editor, JsonWriter *writer);
