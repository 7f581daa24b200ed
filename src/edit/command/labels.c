#include "edit/command/labels.h"

const char *label_of_objects(const Scene *scene, const EntityArray *objects, Arena *arena)
{
    if (objects->count == 1)
        return arena_string(arena, bytes_of(scene_name(scene, objects->items[0])));
    return arena_format(arena, "%zu objects", objects->count);
}

void label_add_subject(History *history, const char *subject)
{
    const char *label = history->open.label;
    bool is_bare_verb = !strchr(label, ' ');
    if (*subject)
        history_relabel(history, "%s%s %s", label, is_bare_verb ? "" : ":", subject);
}
