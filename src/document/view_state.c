#include "document/view_state.h"

#include "base/text/path.h"
#include "document/open_scene.h"
#include "io/notice.h"

#define VIEW_FOLDER ".firefly/views/"
#define UNTITLED_FOLDER VIEW_FOLDER "untitled/"

/* Past this, further changes wait for the writes under way, and then go out as one. */
enum { MOST_BYTES_UNDER_WAY = 256 << 10 };

/* Open tabs may own some of these, so they are removed only once they have piled up. */
enum { MOST_STRAY_FILES = 64 };

typedef enum { PART_VIEW, PART_TAGS, PART_COUNT } StatePart;

/* A hash suits any file system, however long the scene's name is and whatever its letter case. */
static Id hash_of(const char *name)
{
    return bytes_hash(bytes_of(name));
}

static const char *file_of(const char *name, StatePart part, Arena *arena)
{
    return arena_format(arena, "%s%s.%s", name_is_visible(name) ? VIEW_FOLDER : UNTITLED_FOLDER,
                        id_format(hash_of(name)).text, part == PART_VIEW ? "ffview" : "fftags");
}

/* NULL in a script, which neither keeps nor heeds them. */
static const char *open_name(const OpenScene *open)
{
    return open->journal.name && open->file.name ? open->file.name : open->journal.name;
}

static bool may_exist(const OpenScene *open, const char *file)
{
    return listing_find(&open->workspace->catalog.listing, file) ||
           id_map_get(&open->view_state.written, hash_of(file));
}

static void remove_file(OpenScene *open, const char *file)
{
    if (may_exist(open, file))
        tasks_ask(open->tasks, NULL, (Request){REQUEST_REMOVE, file}, task_ignore_answer, NULL);
    id_map_remove(&open->view_state.written, hash_of(file));
}

void view_state_free(ViewState *state)
{
    id_map_free(&state->written);
    buffer_free(&state->view_text);
    buffer_free(&state->tags_text);
}

static void note_owned(IdMap *owned, const char *journal, Arena *arena)
{
    for (StatePart part = 0; part < PART_COUNT; part++)
        id_map_put(owned, hash_of(file_of(journal, part, arena)), 1);
}

/* A tab that closes with nothing unsaved leaves files that no journal leads to. */
static void remove_strays(OpenScene *open, Arena *arena)
{
    const Listing *listing = &open->workspace->catalog.listing;
    IdMap owned = {0};
    note_owned(&owned, open->journal.name, arena);
    for (size_t i = 0; i < listing->entries.count; i++)
        if (path_has_extension(listing->entries.items[i].name, "ffjournal"))
            note_owned(&owned, listing->entries.items[i].name, arena);

    ARRAY(const char *) strays = {0};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *file = listing->entries.items[i].name;
        if (bytes_starts_with(bytes_of(file), UNTITLED_FOLDER) &&
            !id_map_get(&owned, hash_of(file)))
            array_push(&strays, file);
    }
    for (size_t i = 0; strays.count > MOST_STRAY_FILES && i < strays.count; i++)
        remove_file(open, strays.items[i]);
    array_free(&strays);
    id_map_free(&owned);
}

static void take_text(Asker asker, Answer *answer)
{
    if (answer->outcome == OUTCOME_OK)
        buffer_append(asker.subject, answer->bytes.data, answer->bytes.size);
}

void view_state_read(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    ViewState *state = &open->view_state;
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        tags_clear(&open->scene->tags, &open->scene->world, tag);
    if (!open_name(open))
        return;

    Buffer *texts[PART_COUNT] = {&state->view_text, &state->tags_text};
    for (StatePart part = 0; part < PART_COUNT; part++) {
        const char *file = file_of(open_name(open), part, &task->arena);
        buffer_free(texts[part]);
        if (may_exist(open, file))
            task_ask(task, (Request){REQUEST_READ, file}, take_text, texts[part]);
    }
    state->owner = 0;
    remove_strays(open, &task->arena);
}

void view_state_restore(OpenScene *open)
{
    ViewState *state = &open->view_state;
    if (!open_name(open))
        return;
    Error error;
    /* A view that cannot be read is not worth a message: the scene stays framed. */
    state->has_view = state->view_text.size &&
                      view_file_read(open->editor, buffer_bytes(&state->view_text), &error);
    if (state->tags_text.size &&
        !tags_file_read(open->scene, buffer_bytes(&state->tags_text), &error))
        notice_send(open->tasks, NOTICE_WARNING,
                    "What was hidden and locked in %s could not be read from " VIEW_FOLDER ": %s",
                    open->title, error.message);

    /* The example comes with a lock, which no file has yet. */
    bool is_stored = state->tags_text.size || !tags_any(&open->scene->tags);
    state->tags_revision = open->scene->tags.revision - !is_stored;
    state->viewpoint = viewpoint_of(open->editor);
    state->owner = hash_of(open_name(open));
    buffer_free(&state->view_text);
    buffer_free(&state->tags_text);
}

static void note_written(Asker asker, Answer *answer)
{
    ViewState *state = &open_scene_of(asker.tasks)->view_state;
    (void)answer; /* after a failure, the host tries again */
    if (--state->writes_under_way == 0)
        state->bytes_under_way = 0;
}

/* By an append from the start, since only that is sure to outlast an instant reload. */
static void write_part(OpenScene *open, StatePart part)
{
    ViewState *state = &open->view_state;
    Arena arena = {0};
    Buffer text = {0};
    if (part == PART_VIEW)
        view_file_write(open->editor, &text);
    else
        tags_file_write(open->scene, &text);
    const char *file = file_of(open_name(open), part, &arena);
    tasks_ask(open->tasks, NULL, (Request){REQUEST_APPEND, file, .bytes = buffer_bytes(&text)},
              note_written, NULL);
    id_map_put(&state->written, hash_of(file), 1);
    state->writes_under_way++;
    state->bytes_under_way += text.size;
    buffer_free(&text);
    arena_free(&arena);
}

/* The scene has another name. What an earlier scene of that name left must not pass for its own. */
static void take_new_name(OpenScene *open)
{
    ViewState *state = &open->view_state;
    const bool has_part[PART_COUNT] = {state->has_view, tags_any(&open->scene->tags)};
    Arena arena = {0};
    for (StatePart part = 0; part < PART_COUNT; part++) {
        if (has_part[part])
            write_part(open, part);
        else
            remove_file(open, file_of(open_name(open), part, &arena));
    }
    arena_free(&arena);
    state->owner = hash_of(open_name(open));
}

void view_state_store(OpenScene *open)
{
    ViewState *state = &open->view_state;
    if (!state->owner || open->opening_count || state->bytes_under_way > MOST_BYTES_UNDER_WAY)
        return;
    if (state->owner != hash_of(open_name(open)))
        take_new_name(open);

    if (state->tags_revision != open->scene->tags.revision) {
        state->tags_revision = open->scene->tags.revision;
        write_part(open, PART_TAGS);
    }
    Viewpoint viewpoint = viewpoint_of(open->editor);
    if (!viewpoint_equal(&viewpoint, &state->viewpoint) && !editor_is_navigating(open->editor)) {
        state->viewpoint = viewpoint;
        state->has_view = true;
        write_part(open, PART_VIEW);
    }
}

static void move_file(OpenScene *open, const char *from, const char *to)
{
    remove_file(open, to);
    if (!may_exist(open, from))
        return;
    tasks_ask(open->tasks, NULL, (Request){REQUEST_MOVE, from, to}, task_ignore_answer, NULL);
    id_map_put(&open->view_state.written, hash_of(to), 1);
}

void view_state_follow(OpenScene *open, const char *from, const char *to)
{
    ViewState *state = &open->view_state;
    /* At start-up no scene is being left, and the journal's files have yet to be read. */
    if (to ? strcmp(from, to) == 0 : !state->owner)
        return;
    Arena arena = {0};
    for (StatePart part = 0; part < PART_COUNT; part++) {
        if (to)
            move_file(open, file_of(from, part, &arena), file_of(to, part, &arena));
        else
            remove_file(open, file_of(from, part, &arena));
    }
    arena_free(&arena);

    /* That may have replaced what the open scene had just written, so it writes again. */
    if (to && state->owner == hash_of(to))
        state->owner = hash_of(from);
}
