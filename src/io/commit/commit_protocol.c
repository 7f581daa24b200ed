#include "io/commit/commit_protocol.h"

#include "base/text/path.h"
#include "formats/side_files/name_fold.h"

/* How far one transfer has got. */
struct TransferState {
    Transfer *transfer;
    const char *held, *backup; /* names in COMMIT_FOLDER */
    Bytes replaced_bytes;      /* until they are written to `backup` */
    FileVersion found;         /* at `to`, when the run last looked */
    bool is_held, has_backup;
};

static const char *const record_suffixes[] = {
    [RECORD_PREPARED] = "prepared", [RECORD_COMMITTED] = "committed", [RECORD_ABORTED] = "aborted"};

static CommitPhase survey;

/* Asking */

static void ask(CommitRun *run, CommitRequest request)
{
    request.run = run;
    array_push(&run->batch, request);
}

static void ask_write(CommitRun *run, const char *name, Bytes bytes, const char *shown)
{
    ask(run, (CommitRequest){{REQUEST_WRITE, name, .expected = EXPECT_ANY, .bytes = bytes}, shown});
}

static void ask_move(CommitRun *run, const char *name, const char *to, const char *shown)
{
    ask(run, (CommitRequest){{REQUEST_MOVE, name, to}, shown});
}

static const char *copy_string(CommitRun *run, const char *string)
{
    return arena_string(run->arena, bytes_of(string));
}

static const char *held_name(CommitRun *run, size_t number)
{
    return commit_file_name(run->id, arena_format(run->arena, "%zu", number), run->arena);
}

static const char *record_name(CommitRun *run, RecordState state)
{
    return commit_file_name(run->id, record_suffixes[state], run->arena);
}

/* The user knows a commit by its last file, which for a save is the scene. */
static const char *title(const CommitRun *run)
{
    if (!run->changes)
        return COMMIT_FOLDER;
    return run->changes[run->change_count - 1].request.name;
}

static void rename_record(CommitRun *run, RecordState state)
{
    if (state != run->record)
        ask_move(run, record_name(run, run->record), record_name(run, state), title(run));
    run->record = state;
}

static void take_listing(const CommitRequest *request, const Answer *answer)
{
    listing_replace(&request->run->files, answer->entries, answer->entry_count);
}

static void start_states(CommitRun *run)
{
    run->states = ARENA_NEW(run->arena, TransferState, run->plan.count);
    run->states_end = run->states + run->plan.count;
    for (size_t i = 0; i < run->plan.count; i++) {
        const char *held = held_name(run, run->plan.items[i].number);
        run->states[i] =
            (TransferState){&run->plan.items[i], held, arena_format(run->arena, "%s.old", held)};
    }
}

/* Ending */

static void unlock(CommitRun *run)
{
    if (run->has_lock)
        ask(run, (CommitRequest){{REQUEST_UNLOCK}});
    if (run->has_claim)
        ask(run, (CommitRequest){{REQUEST_UNLOCK, commit_file_name(run->id, "lock", run->arena)}});
    run->next = NULL;
}

static void give_up(CommitRun *run)
{
    run->outcome = COMMIT_UNSETTLED;
    unlock(run);
}

static void ask_remove(CommitRun *run, const char *name)
{
    ask(run, (CommitRequest){{REQUEST_REMOVE, name}});
}

/* With no record they mean nothing, so any that stay are deleted by the next scan. */
static void delete_held_files(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        if (state->is_held)
            ask_remove(run, state->held);
        if (state->has_backup)
            ask_remove(run, state->backup);
    }
    run->next = unlock;
}

static void delete_record(CommitRun *run)
{
    ask(run, (CommitRequest){{REQUEST_REMOVE, record_name(run, run->record)}, title(run)});
    run->next = delete_held_files;
    run->on_failure = unlock;
}

static void delete_listed_files(CommitRun *run)
{
    for (size_t i = 0; i < run->files.entries.count; i++)
        if (commit_of_file(run->files.entries.items[i].name) == run->id)
            ask_remove(run, run->files.entries.items[i].name);
    run->next = unlock;
}

/* After a failure that came before the record. */
static void discard(CommitRun *run)
{
    ask(run, (CommitRequest){{REQUEST_LIST}, .handler = take_listing});
    run->next = delete_listed_files;
}

/* What a file is, compared with what the plan says */

static bool is_version(FileVersion found, FileVersion version)
{
    return found.stamp && version.stamp &&
           (strcmp(found.stamp, version.stamp) == 0 || (found.hash && found.hash == version.hash));
}

static bool awaits_placing(const TransferState *state)
{
    return state->is_held && state->transfer->to;
}

static bool is_placed(const TransferState *state)
{
    return !state->is_held && state->transfer->to;
}

static bool can_place(const TransferState *state)
{
    FileVersion replaced = state->transfer->replaced;
    return replaced.stamp ? is_version(state->found, replaced) : !state->found.stamp;
}

/* A moved file may have changed, since moving it back keeps the change. */
static bool can_unplace(const TransferState *state)
{
    const Transfer *transfer = state->transfer;
    if (transfer->from)
        return state->found.stamp != NULL;
    return is_version(state->found, transfer->content) &&
           (!transfer->replaced.stamp || state->has_backup);
}

/* For a held file whose name someone else has taken. */
static void move_to_trash(CommitRun *run, TransferState *state, const char *name)
{
    const char *to = arena_format(run->arena, TRASH_FOLDER "%s/%s", id_format(run->id).text, name);
    ask_move(run, state->held, to, name);
    state->is_held = false;
    run->displaced = name;
}

/* Forwards */

static void succeed(CommitRun *run)
{
    run->outcome = COMMIT_DONE;
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const Transfer *transfer = state->transfer;
        if (run->changes && !transfer->from && run->changes[transfer->number].stamp)
            *run->changes[transfer->number].stamp = transfer->content.stamp;
    }
    delete_record(run);
}

static void note_placed(const CommitRequest *request, const Answer *answer)
{
    request->state->is_held = false;
    if (answer->stamp)
        request->state->transfer->content.stamp = copy_string(request->run, answer->stamp);
}

static void ask_place(CommitRun *run, TransferState *state)
{
    const char *to = state->transfer->to;
    ask(run, (CommitRequest){
                 {REQUEST_MOVE, state->held, to, state->found.stamp}, to, note_placed, state});
}

/* Nothing can fail after it, which is why it needs no backup. */
static void place_last(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        if (awaits_placing(state))
            ask_place(run, state);
    }
    run->next = succeed;
}

static void place_replacements(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        if (awaits_placing(state) && state->has_backup)
            ask_place(run, state);
    }
    run->next = place_last;
}

/* These go first, since old files cannot refer to them, and their folders may need room. */
static void place_under_free_names(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        if (awaits_placing(state) && !can_place(state))
            move_to_trash(run, state, state->transfer->to);
        else if (awaits_placing(state) && !state->transfer->replaced.stamp)
            ask_place(run, state);
    }
    run->next = place_replacements;
}

static void mark_committed(CommitRun *run)
{
    rename_record(run, RECORD_COMMITTED);
    run->next = place_under_free_names;
}

static void take_out(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const char *from = state->transfer->from;
        if (from)
            ask_move(run, from, state->held, from);
        state->is_held = true;
    }
    run->next = mark_committed;
}

static void write_record(CommitRun *run)
{
    run->record = RECORD_COMMITTED;
    for (size_t i = 0; i < run->plan.count; i++)
        if (run->plan.items[i].from)
            run->record = RECORD_PREPARED;
    ask_write(run, record_name(run, run->record), commit_plan_write(&run->plan, run->arena),
              title(run));
    run->next = take_out;
    run->on_failure = survey;
}

static void write_backups(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        if (state->has_backup)
            ask_write(run, state->backup, state->replaced_bytes, state->transfer->to);
    }
    run->next = write_record;
}

static void take_replaced(const CommitRequest *request, const Answer *answer)
{
    TransferState *state = request->state;
    Bytes bytes = answer->bytes;
    state->transfer->replaced.hash = bytes_hash(bytes);
    if (state->has_backup)
        state->replaced_bytes =
            (Bytes){arena_copy(request->run->arena, bytes.data, bytes.size), bytes.size};
}

/* The largest is replaced last, and so is spared its backup. */
static void read_replaced(CommitRun *run)
{
    TransferState *largest = NULL;
    uint64_t largest_size = 0;
    for (TransferState *state = run->states; state != run->states_end; state++) {
        Transfer *transfer = state->transfer;
        if (!transfer->replaced.stamp)
            continue;
        transfer->replaced.stamp = copy_string(run, transfer->replaced.stamp);
        state->found = transfer->replaced;
        state->has_backup = true;
        ask(run, (CommitRequest){{REQUEST_READ, transfer->to}, transfer->to, take_replaced, state});
        uint64_t size = listing_find(&run->files, transfer->to)->size;
        if (size >= largest_size) {
            largest = state;
            largest_size = size;
        }
    }
    if (largest)
        largest->has_backup = false;
    run->next = write_backups;
}

static void make_plan(CommitRun *run)
{
    Error error;
    if (!commit_plan_make(run->changes, run->change_count, &run->files, run->arena, &run->plan,
                          &run->conflict, &error)) {
        commit_run_fail(run, error.message);
        return;
    }
    start_states(run);
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const FileEntry *entry = listing_find(&run->files, state->held);
        if (entry)
            state->transfer->content.stamp = copy_string(run, entry->stamp);
        else if (!state->transfer->from)
            commit_run_fail(run, arena_format(run->arena, "%s: its new version has disappeared",
                                              state->transfer->to));
    }
    run->next = read_replaced;
}

static void list_workspace(CommitRun *run)
{
    Buffer names = {0};
    for (size_t i = 0; i < run->change_count; i++) {
        const Request *change = &run->changes[i].request;
        const char *involved[] = {change->kind == REQUEST_COPY ? NULL : change->name, change->to,
                                  held_name(run, i)};
        for (size_t k = 0; k < COUNT_OF(involved); k++)
            if (involved[k])
                buffer_append(&names, involved[k], strlen(involved[k]) + 1);
    }
    Bytes kept = {arena_copy(run->arena, names.data, names.size), names.size};
    buffer_free(&names);
    ask(run, (CommitRequest){{REQUEST_LIST, .bytes = kept}, title(run), take_listing});
    run->next = make_plan;
}

static void note_locked(const CommitRequest *request, const Answer *answer)
{
    (void)answer;
    *(request->request.name ? &request->run->has_claim : &request->run->has_lock) = true;
}

static void lock_workspace(CommitRun *run)
{
    ask(run, (CommitRequest){{REQUEST_LOCK}, title(run), note_locked});
    run->next = run->changes ? list_workspace : survey;
}

/* This is the slow part, so it does not hold the lock that other commits wait for. */
static void write_new_files(CommitRun *run)
{
    for (size_t i = 0; i < run->change_count; i++) {
        Request change = run->changes[i].request;
        const char *held = held_name(run, i);
        if (change.kind == REQUEST_WRITE)
            ask_write(run, held, change.bytes, change.name);
        else if (run->changes[i].prepared)
            ask_move(run, run->changes[i].prepared, held, change.to);
        else if (change.kind == REQUEST_COPY)
            ask(run, (CommitRequest){{REQUEST_COPY, change.name, held, .source = change.source},
                                     change.to});
    }
    run->next = lock_workspace;
    run->on_failure = discard;
}

/* The claim tells others that the files under this id are not a dead commit's. */
static void claim(CommitRun *run)
{
    const char *name = commit_file_name(run->id, "lock", run->arena);
    ask(run, (CommitRequest){{REQUEST_LOCK, name}, title(run), note_locked});
    run->next = run->changes ? write_new_files : lock_workspace;
    run->on_failure = unlock;
}

/* Backwards */

static void put_back(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const char *from = state->transfer->from;
        if (!from || !state->is_held)
            continue;
        if (listing_find(&run->files, from))
            move_to_trash(run, state, from);
        else
            ask_move(run, state->held, from, from);
        state->is_held = false;
    }
    run->next = delete_record;
    run->on_failure = give_up;
}

static void mark_prepared(CommitRun *run)
{
    rename_record(run, RECORD_PREPARED);
    ask(run, (CommitRequest){{REQUEST_LIST}, title(run), take_listing});
    run->next = put_back;
}

static void unplace(CommitRun *run)
{
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const char *to = state->transfer->to;
        if (!is_placed(state) || !can_unplace(state))
            continue;
        if (state->has_backup) {
            ask(run, (CommitRequest){{REQUEST_MOVE, state->backup, to, state->found.stamp}, to});
        } else {
            ask_move(run, to, state->held, to);
            state->is_held = true;
        }
    }
    run->next = mark_prepared;
}

static void mark_aborted(CommitRun *run)
{
    rename_record(run, RECORD_ABORTED);
    run->next = unplace;
    run->on_failure = give_up;
}

/* Recovery, from a death or from this run's own failure */

/* Forwards, unless outside changes block that way and leave the other free. */
static void choose_direction(CommitRun *run)
{
    bool is_complete = true, can_advance = true, can_retreat = true;
    for (TransferState *state = run->states; state != run->states_end; state++) {
        /* A browser that cannot rename over a file copies, and may die before it deletes. */
        const Transfer *transfer = state->transfer;
        if (transfer->replaced.stamp && !can_place(state) &&
            is_version(state->found, transfer->content))
            state->is_held = false;

        is_complete &= !awaits_placing(state);
        can_advance &= !awaits_placing(state) || can_place(state);
        can_retreat &= !is_placed(state) || can_unplace(state);
    }
    bool should_retreat = !is_complete && can_retreat && (run->has_failed || !can_advance);
    if (run->record == RECORD_PREPARED) {
        run->next = put_back;
    } else if (run->record == RECORD_ABORTED || should_retreat) {
        run->next = mark_aborted;
    } else {
        run->next = place_under_free_names;
        run->on_failure = run->has_failed ? give_up : survey;
    }
}

static void take_found(const CommitRequest *request, const Answer *answer)
{
    request->state->found =
        (FileVersion){copy_string(request->run, answer->stamp), bytes_hash(answer->bytes)};
}

static void find_states(CommitRun *run)
{
    start_states(run);
    for (TransferState *state = run->states; state != run->states_end; state++) {
        const Transfer *transfer = state->transfer;
        const FileEntry *entry = transfer->to ? listing_find(&run->files, transfer->to) : NULL;
        state->is_held = listing_find(&run->files, state->held) != NULL;
        state->has_backup = transfer->replaced.stamp && listing_find(&run->files, state->backup);
        state->found.stamp = entry ? entry->stamp : NULL;
        if (entry && transfer->content.hash && !is_version(state->found, transfer->content) &&
            !is_version(state->found, transfer->replaced))
            ask(run, (CommitRequest){{REQUEST_READ, entry->name}, entry->name, take_found, state});
    }
    run->next = choose_direction;
}

static void take_record(const CommitRequest *request, const Answer *answer)
{
    CommitRun *run = request->run;
    Error error;
    if (!commit_plan_read(answer->bytes, run->arena, &run->plan, &error))
        commit_run_fail(run, arena_format(run->arena, "%s: %s", request->shown, error.message));
}

static void read_record(CommitRun *run)
{
    run->record = RECORD_NONE;
    for (RecordState state = RECORD_PREPARED; state <= RECORD_ABORTED; state++)
        if (listing_find(&run->files, record_name(run, state)))
            run->record = state;
    run->next = run->record ? find_states : delete_listed_files;
    if (run->record && !run->plan.items) {
        const char *name = record_name(run, run->record);
        ask(run, (CommitRequest){{REQUEST_READ, name}, name, take_record});
    }
}

/* A request that was reported to have failed may yet have been carried out, so this trusts only
 * what it sees. */
static void survey(CommitRun *run)
{
    ask(run, (CommitRequest){{REQUEST_LIST}, title(run), take_listing});
    run->next = read_record;
    run->on_failure = give_up;
}

/* One change */

/* A copy may be cancelled, and some disks take "Room" for the "room" that is there. */
static bool is_atomic_alone(const Request *change)
{
    if (change->kind == REQUEST_MOVE)
        return name_folded_hash(bytes_of(change->name)) != name_folded_hash(bytes_of(change->to));
    return change->kind == REQUEST_WRITE || (change->kind == REQUEST_REMOVE && !change->expected);
}

static void note_changed(const CommitRequest *request, const Answer *answer)
{
    CommitRun *run = request->run;
    run->outcome = COMMIT_DONE;
    if (run->changes->stamp)
        *run->changes->stamp = copy_string(run, answer->stamp);
}

static void change_alone(CommitRun *run)
{
    const Request *change = &run->changes->request;
    ask(run, (CommitRequest){*change, change->to ? change->to : change->name, note_changed});
    run->next = NULL;
}

/* Driving */

CommitRun *commit_run_recover(Id id, Arena *arena)
{
    CommitRun *run = ARENA_NEW(arena, CommitRun, 1);
    *run = (CommitRun){.id = id, .arena = arena, .next = claim};
    return run;
}

CommitRun *commit_run_begin(Id id, const FileChange *changes, size_t count, Arena *arena)
{
    CommitRun *run = commit_run_recover(id, arena);
    run->changes = changes;
    run->change_count = count;
    if (count == 0)
        *run = (CommitRun){.outcome = COMMIT_DONE};
    else if (count == 1 && is_atomic_alone(&changes->request))
        run->next = change_alone;
    return run;
}

bool commit_run_next(CommitRun *run)
{
    run->batch.count = 0;
    while (!run->batch.count) {
        CommitPhase *phase = run->is_interrupted ? run->on_failure : run->next;
        run->is_interrupted = false;
        if (!phase) {
            array_free(&run->batch);
            listing_free(&run->files);
            return false;
        }
        phase(run);
    }
    return true;
}

void commit_run_fail(CommitRun *run, const char *message)
{
    if (!run->has_failed)
        error_write(&run->error, "%s", message);
    run->has_failed = run->is_interrupted = true;
}

void commit_run_answer(const CommitRequest *request, const Answer *answer)
{
    CommitRun *run = request->run;
    if (answer->outcome == OUTCOME_OK && request->handler)
        request->handler(request, answer);
    if (answer->outcome == OUTCOME_OK || !request->shown)
        return;

    if (answer->outcome == OUTCOME_CONFLICT && request->request.kind == REQUEST_LOCK)
        run->outcome = COMMIT_ALIVE;
    else if (answer->outcome == OUTCOME_CONFLICT && !run->has_failed)
        run->conflict = request->shown;

    const char *message = answer->message;
    const char *cause = commit_of_file(message) ? strstr(message, ": ") : NULL;
    commit_run_fail(run, cause ? arena_format(run->arena, "%s%s", request->shown, cause) : message);
}

const char *commit_run_warning(const CommitRun *run)
{
    if (run->outcome == COMMIT_UNSETTLED)
        return arena_format(run->arena,
                            "An interrupted change to the workspace cannot be finished yet: %s",
                            run->error.message);
    if (run->displaced)
        return arena_format(run->arena,
                            "%s changed after Firefly was interrupted. It was kept, and Firefly's "
                            "version is in the trash",
                            run->displaced);
    return NULL;
}

void commits_find(const FileEntry *entries, size_t count, IdArray *commits)
{
    IdMap seen = {0};
    for (size_t i = 0; i < count; i++) {
        Id id = commit_of_file(entries[i].name);
        if (id && !id_map_get(&seen, id)) {
            id_map_put(&seen, id, 1);
            array_push(commits, id);
        }
    }
    id_map_free(&seen);
}

bool commit_is_record(const char *name)
{
    for (RecordState state = RECORD_PREPARED; state <= RECORD_ABORTED; state++)
        if (path_has_extension(name, record_suffixes[state]))
            return commit_of_file(name) != 0;
    return false;
}
