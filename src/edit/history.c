#include "edit/history.h"

#include "base/text/utf8.h"
#include "edit/rebase.h"
#include "scene/selection.h"

#include <stdarg.h>

enum { TOUCHED_OLD = 1, TOUCHED_NEW };

void history_init(History *history, Scene *scene)
{
    *history = (History){.scene = scene};
}

static size_t step_size(const Step *step)
{
    return step->before.records.capacity + step->after.records.capacity +
           (step->before.selection.capacity + step->after.selection.capacity) * sizeof(Id);
}

static void snapshot_free(Snapshot *snapshot)
{
    buffer_free(&snapshot->records);
    array_free(&snapshot->selection);
}

static void step_free(Step *step)
{
    memory_free(step->label);
    snapshot_free(&step->before);
    snapshot_free(&step->after);
    id_map_free(&step->disputed[false]);
    id_map_free(&step->disputed[true]);
    *step = (Step){0};
}

static void drop_steps_from(History *history, size_t first)
{
    while (history->steps.count > first) {
        history->total_bytes -= step_size(&array_last(&history->steps));
        step_free(&array_pop(&history->steps));
    }
}

static void drop_oldest_step(History *history)
{
    Step *steps = history->steps.items;
    history->first_state = steps[0].state;
    history->total_bytes -= step_size(&steps[0]);
    step_free(&steps[0]);
    memmove(steps, steps + 1, --history->steps.count * sizeof *steps);
    history->applied_count--;
}

static void close_transaction(History *history)
{
    step_free(&history->open);
    id_map_free(&history->touched);
    history->transaction = 0;
    history->is_kept = false;
}

void history_clear(History *history)
{
    history_cancel(history);
    history->first_state = history_state(history);
    drop_steps_from(history, 0);
    history->applied_count = 0;
    conflicts_free(&history->conflicts);
    history_count_conflicts(history);
}

void history_free(History *history)
{
    close_transaction(history);
    drop_steps_from(history, 0);
    array_free(&history->steps);
    conflicts_free(&history->conflicts);
}

static IdArray read_selection(const Scene *scene)
{
    IdArray ids = {0};
    const EntityArray *selected = &scene->world.sets[COMPONENT_SELECTED].entities;
    for (size_t i = 0; i < selected->count; i++)
        array_push(&ids, world_id(&scene->world, selected->items[i]));
    return ids;
}

static void restore(Scene *scene, const Snapshot *snapshot)
{
    Record record;
    for (Bytes rest = buffer_bytes(&snapshot->records); record_list_next(&rest, &record);)
        record_write(&scene->world, &record);
    scene_update(scene);

    selection_clear(scene);
    for (size_t i = 0; i < snapshot->selection.count; i++) {
        Entity entity = world_find(&scene->world, snapshot->selection.items[i]);
        if (scene_is_present(scene, entity))
            selection_set(scene, entity, true);
    }
    scene_update(scene);
}

void history_begin(History *history, const char *label)
{
    history_settle(history);
    scene_update(history->scene);
    history->transaction = ++history->last_number;
    history->blocked_at_begin = history->scene->instances.blocked_count;
    history->open = (Step){
        .label = memory_copy_string(label),
        .before.selection = read_selection(history->scene),
        .stage = scene_stage(history->scene),
        .state = history->transaction,
        .epoch = history->epoch,
    };
}

void history_relabel(History *history, const char *format, ...)
{
    enum { LONGEST_LABEL = 127 };
    Error label;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&label, format, arguments);
    va_end(arguments);
    label.message[utf8_cut(bytes_of(label.message), LONGEST_LABEL).size] = '\0';
    memory_free(history->open.label);
    history->open.label = memory_copy_string(label.message);
}

void history_touch(History *history, Id id)
{
    ASSERT(history->transaction);
    if (id_map_get(&history->touched, id))
        return;
    Record record;
    record_read(&history->scene->world, id, &record);
    id_map_put(&history->touched, id, record.components ? TOUCHED_OLD : TOUCHED_NEW);
    record_list_push(&history->open.before.records, &record);

    /* An orphan lasts only while something hangs from it, so it must come back with its child. */
    const World *world = &history->scene->world;
    if (record_has(&record, COMPONENT_PARENT) &&
        is_orphan(world, world_find(world, record.values.parent.id)))
        history_touch(history, record.values.parent.id);
}

bool history_has_created(const History *history, Id id)
{
    return id_map_get(&history->touched, id) == TOUCHED_NEW;
}

void history_cancel(History *history)
{
    if (!history->transaction)
        return;
    restore(history->scene, &history->open.before);
    close_transaction(history);
}

/* Returns whether anything changed. */
static bool read_outcome(const Scene *scene, Step *step)
{
    bool has_changed = false;
    Record before;
    Record after;
    for (Bytes rest = buffer_bytes(&step->before.records); record_list_next(&rest, &before);) {
        record_read(&scene->world, before.id, &after);
        record_list_push(&step->after.records, &after);
        has_changed = has_changed || !record_equal(&before, &after);
    }
    step->after.selection = read_selection(scene);
    return has_changed;
}

void history_count_conflicts(History *history)
{
    history->open_conflict_count =
        conflicts_count_open(&history->conflicts, &history->scene->world);
    history->revision++;
}

static void announce(History *history, const char *verb, const Step *step, bool is_backwards)
{
    history_count_conflicts(history);
    if (!history->listener)
        return;
    Buffer label = {0};
    buffer_format(&label, "%s%s", verb, step->label);
    const Snapshot *from = is_backwards ? &step->after : &step->before;
    const Snapshot *to = is_backwards ? &step->before : &step->after;
    history->listener(history->listener_context, buffer_string(&label), &from->records,
                      &to->records);
    buffer_free(&label);
}

/* An edit that starts from the other writer's values does not dispute them. */
static void forget_closed_conflicts(Conflicts *conflicts, const RecordList *before)
{
    Record record, taken;
    for (Bytes rest = buffer_bytes(before);
         conflicts->list.count && record_list_next(&rest, &record);)
        if (!conflicts_take_theirs(conflicts, &record, &taken))
            conflicts_remove(conflicts, record.id);
}

static void keep_open_step(History *history)
{
    forget_closed_conflicts(&history->conflicts, &history->open.before.records);
    drop_steps_from(history, history->applied_count);
    array_push(&history->steps, history->open);
    history->total_bytes += step_size(&history->open);
    history->applied_count++;
    history->open = (Step){0};
    history_note_closed(history, &history->conflicts);
    while (history->steps.count > HISTORY_MAX_STEPS ||
           (history->steps.count > 1 && history->total_bytes > HISTORY_MAX_BYTES))
        drop_oldest_step(history);
}

bool history_commit(History *history, Error *error)
{
    ASSERT(history->transaction);
    Scene *scene = history->scene;
    scene_update(scene);
    if (scene->instances.blocked_count > history->blocked_at_begin) {
        *error = scene->instances.reason;
        history_cancel(history);
        return false;
    }
    bool has_changed = read_outcome(scene, &history->open);
    if (has_changed)
        keep_open_step(history);
    close_transaction(history);
    if (has_changed)
        announce(history, "", &array_last(&history->steps), false);
    return true;
}

void history_settle(History *history)
{
    if (history->is_kept && history->transaction)
        history_commit(history, &(Error){0});
    else
        history_cancel(history);
}

void history_join(History *history)
{
    ASSERT(history->applied_count == history->steps.count && history->steps.count >= 2);
    Step *later = &array_last(&history->steps);
    Step *earlier = later - 1;
    if (earlier->epoch != later->epoch)
        return;
    Snapshot replaced = earlier->after;
    earlier->after = later->after;
    earlier->state = later->state;
    later->after = replaced;
    drop_steps_from(history, --history->applied_count);
    history->revision++;
}

static void rebase_step(History *history, Step *step, bool is_backwards)
{
    RecordList *from = is_backwards ? &step->after.records : &step->before.records;
    RecordList *to = is_backwards ? &step->before.records : &step->after.records;
    scene_update(history->scene);
    history->total_bytes -= step_size(step);
    Conflicts raised = {0};
    rebase_change(history->scene, from, to, &raised);
    for (size_t i = 0; i < raised.list.count; i++) {
        Record mine, theirs;
        conflicts_read(&raised, i, &mine, &theirs);
        conflicts_add(&history->conflicts, &mine, &theirs);
        id_map_put(&step->disputed[is_backwards], mine.id, 1);
    }
    conflicts_free(&raised);
    history->total_bytes += step_size(step);
    step->epoch = history->epoch;
}

/* A step that was merged holds the other writer's values as if they were its own. Taking it the
 * same way again overrides them again, even if that conflict has been forgotten meanwhile. */
static void dispute_again(History *history, const Step *step, bool is_backwards)
{
    const Snapshot *to = is_backwards ? &step->before : &step->after;
    Record wanted, current;
    for (Bytes rest = buffer_bytes(&to->records);
         step->disputed[is_backwards].count && record_list_next(&rest, &wanted);) {
        record_read(&history->scene->world, wanted.id, &current);
        if (id_map_get(&step->disputed[is_backwards], wanted.id) &&
            !id_map_get(&history->conflicts.number_by_id, wanted.id))
            conflicts_add(&history->conflicts, &wanted, &current);
    }
}

void history_note_closed(History *history, const Conflicts *conflicts)
{
    Step *step = &array_last(&history->steps);
    Record before, taken;
    for (Bytes rest = buffer_bytes(&step->before.records);
         conflicts->list.count && record_list_next(&rest, &before);)
        if (conflicts_take_theirs(conflicts, &before, &taken) &&
            !conflicts_is_open(conflicts, &history->scene->world, before.id))
            id_map_put(&step->disputed[true], before.id, 1);
}

static void take_step(History *history, Step *step, bool is_backwards)
{
    if (step->epoch != history->epoch)
        rebase_step(history, step, is_backwards);
    dispute_again(history, step, is_backwards);
    /* A change to the scene must not happen unseen behind an open prefab. */
    if (step->stage == SCENE_DOCUMENT && scene_stage(history->scene) != SCENE_DOCUMENT)
        scene_set_stage(history->scene, SCENE_DOCUMENT);
    restore(history->scene, is_backwards ? &step->before : &step->after);
    announce(history, is_backwards ? "Undo " : "Redo ", step, is_backwards);
}

bool history_undo(History *history)
{
    history_settle(history);
    if (history->applied_count == 0)
        return false;
    take_step(history, &history->steps.items[--history->applied_count], true);
    return true;
}

bool history_redo(History *history)
{
    history_settle(history);
    if (history->applied_count == history->steps.count)
        return false;
    take_step(history, &history->steps.items[history->applied_count++], false);
    return true;
}

void history_write_outside(History *history, const RecordList *records)
{
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        record_write(&history->scene->world, &record);
    history->epoch++;
    if (history->conflicts.list.count || history->open_conflict_count)
        history_count_conflicts(history);
}

uint64_t history_state(const History *history)
{
    return history->applied_count ? history->steps.items[history->applied_count - 1].state
                                  : history->first_state;
}
