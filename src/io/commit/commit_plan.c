#include "io/commit/commit_plan.h"

#include "base/json/envelope.h"

/* A name that some change mentions, as the changes so far have left it. */
typedef struct {
    const char *name;
    const FileEntry *original; /* while that is still there */
    Transfer *arrival;         /* what has come to it since */
} Slot;

typedef struct {
    const Listing *files;
    CommitPlan *plan;
    Slot *slots;
    IdMap number_by_name; /* by a hash of the name: 1 + an index into `slots` */
    uint32_t next_number;
    const char **conflict;
    Error *error;
} Planner;

static Slot *slot_of(Planner *planner, const char *name)
{
    for (Id key = bytes_hash(bytes_of(name));; key++) {
        uint32_t number = id_map_get(&planner->number_by_name, key);
        if (!number) {
            number = (uint32_t)planner->number_by_name.count + 1;
            planner->slots[number - 1] = (Slot){name, listing_find(planner->files, name)};
            id_map_put(&planner->number_by_name, key, number);
        }
        if (strcmp(planner->slots[number - 1].name, name) == 0)
            return &planner->slots[number - 1];
    }
}

static Transfer *add_transfer(Planner *planner, Transfer transfer)
{
    Transfer *added = &planner->plan->items[planner->plan->count++];
    *added = transfer;
    return added;
}

/* Empties the slot. Gives what was in it, now bound for nowhere, or NULL. */
static Transfer *take(Planner *planner, Slot *slot)
{
    Transfer *taken = slot->arrival;
    if (slot->original)
        taken = add_transfer(planner, (Transfer){planner->next_number++, slot->name});
    if (taken)
        taken->to = NULL;
    *slot = (Slot){slot->name};
    return taken;
}

static bool refuse(Planner *planner, const Slot *slot, const char *why)
{
    *planner->conflict = slot->name;
    return error_set(planner->error, "%s: %s", slot->name, why);
}

static bool check_expected(Planner *planner, const Slot *slot, const char *expected)
{
    bool exists = slot->original || slot->arrival;
    if (strcmp(expected, EXPECT_ANY) == 0)
        return true;
    if (strcmp(expected, EXPECT_ABSENT) == 0)
        return !exists || refuse(planner, slot, "a file of that name already exists");
    if (!exists)
        return refuse(planner, slot, "it was moved or deleted elsewhere");

    const FileEntry *entry = slot->original;
    if (!entry && slot->arrival->from)
        entry = listing_find(planner->files, slot->arrival->from);
    return !entry || strcmp(entry->stamp, expected) == 0 ||
           refuse(planner, slot, "it was changed elsewhere");
}

static bool put(Planner *planner, Transfer *transfer, const char *name, const char *expected)
{
    Slot *slot = slot_of(planner, name);
    if (!check_expected(planner, slot, expected))
        return false;
    take(planner, slot);
    slot->arrival = transfer;
    transfer->to = name;
    return true;
}

static bool play(Planner *planner, const Request *change, uint32_t index)
{
    if (change->kind == REQUEST_COPY)
        return put(planner, add_transfer(planner, (Transfer){index}), change->to, EXPECT_ABSENT);
    if (change->kind == REQUEST_WRITE) {
        Transfer transfer = {index, .content.hash = bytes_hash(change->bytes)};
        return put(planner, add_transfer(planner, transfer), change->name, change->expected);
    }

    Slot *slot = slot_of(planner, change->name);
    if (change->expected && slot->original && !check_expected(planner, slot, change->expected))
        return false;
    Transfer *taken = take(planner, slot);
    if (change->kind == REQUEST_REMOVE)
        return true;
    return taken ? put(planner, taken, change->to, EXPECT_ABSENT)
                 : error_set(planner->error, "%s: there is no such file", change->name);
}

/* A file that gives way to a written one is replaced, so that its name is never without a file. */
static void fold_replacements(Planner *planner)
{
    CommitPlan *plan = planner->plan;
    for (Transfer *old = plan->items; old < plan->items + plan->count; old++) {
        Transfer *heir = old->from && !old->to ? slot_of(planner, old->from)->arrival : NULL;
        if (heir && heir->content.hash) {
            heir->replaced.stamp = listing_find(planner->files, old->from)->stamp;
            old->from = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].from || plan->items[i].to)
            plan->items[kept++] = plan->items[i];
    plan->count = kept;
}

bool commit_plan_make(const FileChange *changes, size_t count, const Listing *files, Arena *arena,
                      CommitPlan *plan, const char **conflict, Error *error)
{
    /* A change mentions at most two names, and starts at most two transfers. */
    *plan = (CommitPlan){ARENA_NEW(arena, Transfer, 2 * count)};
    Planner planner = {files,    plan, ARENA_NEW(arena, Slot, 2 * count), {0}, (uint32_t)count,
                       conflict, error};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = play(&planner, &changes[i].request, i);
    if (ok)
        fold_replacements(&planner);
    id_map_free(&planner.number_by_name);
    return ok;
}

/* The record */

static void write_version(JsonWriter *writer, const char *key, FileVersion version)
{
    if (!version.stamp)
        return;
    json_begin_object(json_key(writer, key));
    json_write_string(json_key(writer, "stamp"), version.stamp);
    json_write_id(json_key(writer, "hash"), version.hash);
    json_end_object(writer);
}

Bytes commit_plan_write(const CommitPlan *plan, Arena *arena)
{
    Buffer text = {0};
    JsonWriter writer = {&text};
    envelope_begin(&writer, "commit");
    json_begin_array(json_key(&writer, "files"));
    for (const Transfer *transfer = plan->items; transfer < plan->items + plan->count; transfer++) {
        json_new_line(&writer);
        json_begin_object(&writer);
        json_write_integer(json_key(&writer, "number"), transfer->number);
        if (transfer->from)
            json_write_string(json_key(&writer, "from"), transfer->from);
        if (transfer->to)
            json_write_string(json_key(&writer, "to"), transfer->to);
        write_version(&writer, "content", transfer->content);
        write_version(&writer, "replaced", transfer->replaced);
        json_end_object(&writer);
    }
    envelope_end(&writer);
    Bytes record = {arena_copy(arena, text.data, text.size), text.size};
    buffer_free(&text);
    return record;
}

static FileVersion read_version(const Json *json)
{
    FileVersion version = {json_string_or(json_get(json, "stamp"), NULL)};
    if (!id_parse(bytes_of(json_string_or(json_get(json, "hash"), "")), &version.hash))
        version.hash = 0;
    return version;
}

static bool read_transfer(const Json *json, Transfer *transfer)
{
    double number = json_number_or(json_get(json, "number"), -1);
    if (number < 0 || number > UINT32_MAX)
        return false;
    *transfer = (Transfer){(uint32_t)number, json_string_or(json_get(json, "from"), NULL),
                           json_string_or(json_get(json, "to"), NULL),
                           read_version(json_get(json, "content")),
                           read_version(json_get(json, "replaced"))};
    return transfer->from ? !transfer->replaced.stamp : transfer->to && transfer->content.stamp;
}

bool commit_plan_read(Bytes record, Arena *arena, CommitPlan *plan, Error *error)
{
    const Json *root = envelope_read(record, "commit", arena, error);
    if (!root)
        return false;
    const Json *files = json_get(root, "files");
    if (!json_is(files, JSON_ARRAY))
        return error_set(error, "it has no list of files");

    Transfer *transfers = ARENA_NEW(arena, Transfer, json_length(files));
    for (size_t i = 0; i < json_length(files); i++)
        if (!read_transfer(json_at(files, i), &transfers[i]))
            return error_set(error, "entry %zu of its files is damaged", i + 1);
    *plan = (CommitPlan){transfers, json_length(files)};
    return true;
}

/* Names */

Id commit_of_file(const char *name)
{
    if (!bytes_starts_with(bytes_of(name), COMMIT_FOLDER))
        return 0;
    Bytes rest = bytes_of(name + strlen(COMMIT_FOLDER));
    Id id;
    return id_parse(bytes_take_until(&rest, '.'), &id) ? id : 0;
}

const char *commit_file_name(Id commit, const char *suffix, Arena *arena)
{
    return arena_format(arena, COMMIT_FOLDER "%s.%s", id_format(commit).text, suffix);
}
