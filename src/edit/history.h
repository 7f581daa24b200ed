/* history.h: transactions, undo and redo.
 *
 * The first time a transaction touches an entity, the entity's record is kept. At commit the same
 * entities are read again. Undo writes the first list back and redo the second, so no command needs
 * an inverse, and a drag of a thousand moves costs what one move does.
 *
 * If another writer has changed the documents since, the step is first merged with that change. */
#pragma once

#include "scene/merge/conflicts.h"
#include "scene/scene.h"

/* The oldest steps go when either limit is passed. The newest always stays. */
enum { HISTORY_MAX_STEPS = 1000, HISTORY_MAX_BYTES = 256 << 20 };

typedef struct {
    RecordList records;
    IdArray selection;
} Snapshot;

typedef struct {
    char *label;
    Snapshot before, after;
    Id stage;
    uint64_t state; /* names the document as it is after this step */
    uint32_t epoch; /* the history's, when its records last matched the world */

    /* Entities in which redoing it, and undoing it, has overridden another writer. */
    IdMap disputed[2];
} Step;

/* Hears of each commit, undo and redo, with the records before it and after it, in like order. */
typedef void HistoryListener(void *context, const char *label, const RecordList *before,
                             const RecordList *after);

typedef struct {
    Scene *scene;
    ARRAY(Step) steps;
    size_t applied_count; /* the steps past it can be redone */
    size_t total_bytes;
    uint64_t first_state;
    uint32_t revision;

    uint32_t epoch; /* goes up with every change from outside */
    Conflicts conflicts;
    size_t open_conflict_count;

    uint64_t transaction; /* the open one's number, or 0. No number comes twice */
    uint64_t last_number;
    Step open;
    bool is_kept; /* by history_settle. Whoever opened the transaction may set it */
    IdMap touched;
    size_t blocked_at_begin;

    HistoryListener *listener;
    void *listener_context;
} History;

void history_init(History *history, Scene *scene);
void history_free(History *history);

/* Forgets every step and conflict. */
void history_clear(History *history);

/* Starts a transaction, after settling any that is still open. */
void history_begin(History *history, const char *label);
void history_relabel(History *history, const char *format, ...) PRINTF_LIKE(2);

/* Call it before changing the entity with this id, or creating it. edit.h does. */
void history_touch(History *history, Id id);

/* In the open transaction. */
bool history_has_created(const History *history, Id id);

/* Updates the scene and makes the transaction one step, or none if nothing changed. If it made a
 * cycle of prefabs or too large a scene, it is cancelled instead. */
bool history_commit(History *history, Error *error);

/* Makes the newest two steps one, as for the clicks of a wheel. They must be applied, and must have
 * touched the same entities. They stay apart if a change from outside lies between them. */
void history_join(History *history);

/* Puts back all that the open transaction changed, the selection too. Without one, does nothing. */
void history_cancel(History *history);

/* Makes way for something else: an open transaction, such as a preview or a drag, is committed if
 * it `is_kept`, and otherwise cancelled. */
void history_settle(History *history);

/* False if there is no step to take. */
bool history_undo(History *history);
bool history_redo(History *history);

/* Writes another writer's change, which is no step and is never undone. Needs a scene_update
 * afterwards. */
void history_write_outside(History *history, const RecordList *records);

/* For the newest step, with the conflicts that there were before it: if it closed one, undoing it
 * overrides the other writer again. A commit does this, but a journal has conflicts of its own. */
void history_note_closed(History *history, const Conflicts *conflicts);

/* Call it after changing `conflicts`, other than by a step. */
void history_count_conflicts(History *history);

/* Equal states mean equal documents, so undoing back to a save clears the unsaved mark. */
uint64_t history_state(const History *history);
