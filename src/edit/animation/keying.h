/* keying.h: edits of what is shown.
 *
 * Setting a field that a clip drives would change nothing that can be seen, so such an edit becomes
 * a key at the playhead. With auto-key, so does any edit that can be one. */
#pragma once

#include "edit/animation/keys.h"

/* As edit_set, but for that. `value` is the whole component, as shown but for the edit. */
void keying_set(History *history, Entity entity, Component component, FieldMask fields,
                const void *value);

/* The same for one of an object's morph weights. */
void keying_set_weight(History *history, Entity entity, uint32_t target, float weight);

/* The current clip's track for a field, or NULL. An object's rotation has one track, which either
 * of its two fields finds. */
const Track *keying_find_track(const Scene *scene, Entity holder, const char *field);

/* Keys `field`, which track_init accepts, with the value that it has in `component`. For a morph
 * weight that is the float itself. */
Id keying_key(History *history, Entity holder, const char *field, const void *component,
              float seconds, Easing easing);

/* Stops the playhead, on a frame if it was moving, and gives its time. */
float keying_time(Scene *scene);
