/* view_file.h: the view, and what is hidden and locked, as the text of two small files. They are
 * apart because the view changes often, and the other may be long. */
#pragma once

#include "editor/editor.h"

/* What is kept of the view. In an open prefab, it is the scene's view to return to. */
typedef struct {
    Vec3 focus;
    float yaw_radians, pitch_radians, radius;
    bool is_orthographic, is_axis_view;
    float height;
    Id camera; /* the object looked through, or 0 */
    float camera_distance;
} Viewpoint;

Viewpoint viewpoint_of(const Editor *editor);
bool viewpoint_equal(const Viewpoint *a, const Viewpoint *b);

void view_file_write(const Editor *editor, Buffer *out);
void tags_file_write(const Scene *scene, Buffer *out);

/* On failure they change nothing. */
bool view_file_read(Editor *editor, Bytes text, Error *error);
bool tags_file_read(Scene *scene, Bytes text, Error *error);
