/* random_edits.h: seeded commands of every kind, for property tests. */
#pragma once

#include "scene/scene.h"
#include "support/test.h"

/* Appends a command that names things in `scene`. It may be one that is rightly refused. */
void random_command(Random *random, const Scene *scene, Buffer *command);

/* The same from a pattern such as "'delete','target':'@a'". In it @a and @b are objects, @p a
 * prefab, @m a material, @k a key and @n a digit. */
void random_fill(Random *random, const Scene *scene, const char *pattern, Buffer *command);
