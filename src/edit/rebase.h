/* rebase.h: undo and redo after another writer has changed the documents.
 *
 * A step's records are whole entities, so writing them back would erase what has arrived since. */
#pragma once

#include "scene/merge/conflicts.h"
#include "scene/scene.h"

/* `from` and `to` are a change, in like order. Rewrites them as the same change made to the world
 * as it is now. Where the other writer has changed the same field, `to` wins and `conflicts` keeps
 * the other value. */
void rebase_change(const Scene *scene, RecordList *from, RecordList *to, Conflicts *conflicts);
