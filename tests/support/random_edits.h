/* random_edits.h: seeded commands of every kind, for property tests. */
#pragma once

#include "scene/scene.h"
#include "support/test.h"

/* Appends a command that names things in `scene`. It may be one that is rightly refused. */
void random_command(Random *random, const Scene *scene, Buffer *command);
