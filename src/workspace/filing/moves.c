#include "workspace/filing/moves.h"

#include "base/text/path.h"
#include "io/commit/commit.h"
#include "workspace/filing/trash.h"
#include "workspace/sidecar/links.h"
#include "workspace/sidecar/sidecar.h"

static const Move *find(const Moves *moves, const IdMap *numbers, const char *name)
{
    uint32_t number = id_map_get(numbers, bytes_hash(bytes_of(name)));
    ASSERT(!number || moves->all.items);
    return number ? &moves->all.items[number - 1] : NULL;
}

static void push(Moves *moves, Move move)
{
    array_push(&moves->all, move);
    uint32_t number = (uint32_t)moves->all.count;
    id_map_put(&moves->number_by_destination, bytes_hash(bytes_of(move.to)), number);
    if (move.from)
        id_map_put(&moves->number_by_source, bytes_hash(bytes_of(move.from)), number);
}

void moves_add(Task *task, Moves *moves, const char *from, const char *to)
{
    if (strcmp(from, to) != 0 && !find(moves, &moves->number_by_source, from))
        push(moves, (Move){arena_string(&task->arena, bytes_of(from)),
                           arena_string(&task->arena, bytes_of(to))});
}

void moves_add_folder(Task *task, Moves *moves, const char *from, const char *to)
{
    const Listing *listing = &task_catalog(task)->listing;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (name_is_within(name, from))
            moves_add(task, moves, name,
                      arena_format(&task->arena, "%s%s", to, name + strlen(from)));
    }
}

void moves_add_marker(Task *task, Moves *moves, const char *folder, const char *marker)
{
    const char *name = name_join(bytes_of(folder), marker, &task->arena);
    if (*folder && !listing_find(&task_catalog(task)->listing, name) &&
        !find(moves, &moves->number_by_destination, name))
        push(moves, (Move){NULL, name});
}

const char *moves_destination(const Moves *moves, const char *name)
{
    const Move *move = find(moves, &moves->number_by_source, name);
    return move ? move->to : name;
}

static const char *link_destination(void *moves, const char *name)
{
    const char *to = moves_destination(moves, name);
    return trash_original_name(to) ? name : to;
}

/* A model that has never been loaded gets its first sidecar here, where the model will be. */
static void relink(Task *task, Moves *moves, const Asset *model)
{
    Buffer text = {0};
    Links links = {0};
    if (links_follow_moves(task_catalog(task), model, link_destination, moves, &links)) {
        const char *source = moves_destination(moves, model->source);
        sidecar_write_links(model, &links, path_folder(link_destination(moves, model->source)),
                            &text);
        Bytes bytes = {arena_copy(&task->arena, text.data, text.size), text.size};
        if (model->file.name)
            commit_write(task, model->file.name, bytes, model->file.stamp, NULL);
        else
            commit_write(task, arena_format(&task->arena, "%s" SIDECAR_SUFFIX, source), bytes,
                         EXPECT_ABSENT, NULL);
    }
    links_free(&links);
    buffer_free(&text);
}

void moves_relink(Task *task, Moves *moves)
{
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (asset->links.count && asset->source &&
            !trash_original_name(moves_destination(moves, asset->source)))
            relink(task, moves, asset);
    }
}

void moves_commit(Task *task, Moves *moves)
{
    moves_relink(task, moves);
    for (size_t i = 0; i < moves->all.count; i++) {
        const Move *move = &moves->all.items[i];
        if (move->from)
            commit_move(task, move->from, move->to);
        else
            commit_write(task, move->to, bytes_of(""), EXPECT_ANY, NULL);
    }
}

/* One that has no sidecar would otherwise get a new id. */
static void follow_source(const Moves *moves, Asset *asset)
{
    const Move *move = find(moves, &moves->number_by_source, asset->source);
    if (!move || trash_original_name(move->to))
        return;
    catalog_set_source(asset, move->to);
    if (strcmp(path_file_name(move->from), path_file_name(move->to)) != 0)
        asset->attempted = 0; /* what it loads is named after its file */
}

void moves_follow(Task *task, const Moves *moves)
{
    const WorkspaceClient *client = &workspace_of(task->tasks)->client;
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++)
        if (catalog->assets.items[i]->source)
            follow_source(moves, catalog->assets.items[i]);
    for (size_t i = 0; i < moves->all.count; i++) {
        const Move *move = &moves->all.items[i];
        if (!move->from || !name_is_visible(move->from) ||
            !path_has_extension(move->from, "ffscene"))
            continue;
        client->note_move(client->context, move->from,
                          trash_original_name(move->to) ? NULL : move->to);
    }
}

void moves_free(Moves *moves)
{
    array_free(&moves->all);
    id_map_free(&moves->number_by_source);
    id_map_free(&moves->number_by_destination);
}
