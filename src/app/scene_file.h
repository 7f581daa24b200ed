/* scene_file.h: keeping track of a scene's file when it is renamed, moved or deleted. */
#pragma once

#include "app/task.h"

/* Call it once any scene's file has moved, or with a NULL `to`, has gone to the trash. */
void scene_file_note_move(Task *task, const char *from, const char *to);
