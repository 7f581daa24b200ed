/* walking.h: moving the view as a person would, at eye height and not through walls. */
#pragma once

#include "editor/editor.h"

/* In metres, level, and then a turn to the right. It climbs steps and slides along what it meets.
 */
void walking_step(Editor *editor, float forward, float right, float turn_degrees);
