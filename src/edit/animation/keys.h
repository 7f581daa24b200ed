/* keys.h: making, finding and removing the keys of the stage's clips, inside an open transaction.
 */
#pragma once

#include "edit/edit.h"

/* Keys closer than this are at the same time. */
#define KEY_TIME_SLACK 0.0005F

/* The key of the same clip, target and field at that time, or NO_ENTITY. */
Entity keys_find(const Scene *scene, const Key *like);

/* Adds a key to the stage's document, in place of any at its time, and returns its id. */
Id keys_put(History *history, Key key);

/* Where a key of the current clip would be. It has no value yet. */
Key keys_place(Scene *scene, Entity holder, const char *field, float seconds);

/* keys_put there, with one to four numbers. */
Id keys_put_numbers(History *history, Key place, const float *numbers, size_t count, Easing easing);

/* The value of a key of `animation.clip`. */
Pooled keys_cue_value(Pool *pool, Pooled clip);

/* Makes the clip of that name the stage's current one. It need have no keys. */
void keys_choose_clip(History *history, const char *name);

/* The functions below go by the clips as of the last scene_update. */

/* Deletes a track's keys from one time to another, both included. `track` may be NULL. */
void keys_delete_between(History *history, const Track *track, float from, float to);

/* Appends the ids of an object's keys, in all the clips of its document. */
void keys_list(const Scene *scene, Entity entity, IdArray *keys);

/* These two are for all the stage's clips. The first gives one material the keys of another. */
void keys_copy(History *history, Id from, Id to);
void keys_delete_of_component(History *history, Entity entity, Component component);

/* For `root`, the first instance of a new prefab: the keys that its parts have in the current clip
 * become the prefab's clip, which every instance then plays. Its own keys stay, as its place does.
 * If it plays a clip already, all stay. */
void keys_move_into_prefab(History *history, Entity root, Id prefab);

/* For an object whose pose at rest goes from one to another, as when it changes parent: takes the
 * keys of its transform along, so that it moves as it did. The first does so for a copy of a key.
 */
void key_carry(Scene *scene, Key *key, Pose from, Pose to);
void keys_carry(History *history, Entity entity, Pose from, Pose to);
