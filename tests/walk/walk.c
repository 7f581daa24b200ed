#include "walk/walk.h"

#include "support/easel.h"
#include "support/random_edits.h"

Walk *walk_create(uint64_t seed, bool logs_changes)
{
    Walk *walk = NEW(Walk, 1);
    Tab *first = &walk->tabs[0], *second = &walk->tabs[1];
    walk->random = (Random){seed};
    walk->logs_changes = logs_changes;
    first->name = "a";
    first->host = (FakeHost){.launch_count = id_scramble(seed), .is_reloaded = true};
    fake_host_start(&first->host, first->name, "new");
    easel_equip(first->host.app->editor);
    tab_run(walk, first, "{'op':'add','shape':'cube'}");
    tab_run(walk, first, "{'op':'material.create'}");
    tab_run(walk, first, "{'op':'save'}");

    second->name = "b";
    second->host = fake_host_second_tab(&first->host);
    tab_reload(walk, second);
    return walk;
}

void walk_free(Walk *walk)
{
    fake_host_free(&walk->tabs[1].host);
    fake_host_free(&walk->tabs[0].host);
    buffer_free(&walk->log);
    arena_free(&walk->arena);
    memory_free(walk);
}

const char *walk_pick_file(Walk *walk, const char *part)
{
    FileList *files = walk_files(walk);
    const char *chosen = NULL;
    size_t count = 0;
    file_list_source(files); /* sorts it */
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        bool is_in_view = name_is_visible(name) || strstr(part, ".firefly");
        if (is_in_view && strstr(name, part) && walk_chance(walk, ++count))
            chosen = name;
    }
    return chosen ? arena_string(&walk->arena, bytes_of(chosen)) : NULL;
}

Saved walk_read_saved(Walk *walk)
{
    const FileList *files = walk_files(walk);
    FakeHost reader = {.is_reloaded = true};
    for (size_t i = 0; i < files->count; i++)
        file_list_add(&reader.files, files->items[i].name, files->items[i].bytes);
    fake_host_start(&reader, "reader", "");
    if (strstr(buffer_string(&reader.notices), "was skipped") ||
        strstr(buffer_string(&reader.notices), "\"error\""))
        fail_msg("the workspace is damaged: %s", buffer_string(&reader.notices));
    Saved saved = {arena_string(&walk->arena, bytes_of(fake_host_documents(&reader))),
                   marks_of_documents(reader.app),
                   json_get(fake_host_run(&reader, "{'op':'info'}"), "triangles")->number};
    fake_host_free(&reader);
    return saved;
}

/* Appends the lines of `text` that `other` does not have. */
static void list_lines_lacking(const char *text, const char *other, const char *prefix, Buffer *out)
{
    Arena arena = {0};
    for (Bytes rest = bytes_of(text); rest.size;) {
        Bytes line = bytes_take_until(&rest, '\n');
        line.size -= line.size && line.data[line.size - 1] == ',';
        const char *string = arena_string(&arena, line);
        if (!strstr(other, string))
            buffer_format(out, "%s %s\n", prefix, string);
    }
    arena_free(&arena);
}

static void log_changes(Walk *walk, Tab *tab)
{
    if (!walk->logs_changes)
        return;
    const char *now = arena_format(&walk->arena, "%s%s", fake_host_documents(&tab->host),
                                   disputed_lines(tab->host.app, &walk->arena));
    list_lines_lacking(tab->logged ? tab->logged : now, now, "    -", &walk->log);
    list_lines_lacking(now, tab->logged ? tab->logged : now, "    +", &walk->log);
    tab->logged = now;
}

const Json *tab_try(Walk *walk, Tab *tab, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_text(&walk->arena, format, arguments);
    va_end(arguments);
    buffer_format(&walk->log, "%s: %s", tab->name, command);
    const Json *value = fake_host_try(&tab->host, "%s", command);
    buffer_format(&walk->log, " -> %.100s\n",
                  value ? json_text(&walk->arena, value) : tab->host.error.message);
    app_update(tab->host.app, 0);
    log_changes(walk, tab);
    return value;
}

void tab_reload(Walk *walk, Tab *tab)
{
    buffer_format(&walk->log, "%s: reload\n", tab->name);
    fake_host_start(&tab->host, tab->name, "");
    easel_equip(tab->host.app->editor);
    log_changes(walk, tab);
}

const char *tab_fill(Walk *walk, Tab *tab, const char *pattern, const char *value)
{
    const char *gap = strstr(pattern, "%s");
    if (gap)
        pattern =
            arena_format(&walk->arena, "%.*s%s%s", (int)(gap - pattern), pattern, value, gap + 2);
    Buffer command = {0};
    random_fill(&walk->random, &tab->host.app->scene, pattern, &command);
    const char *copy = arena_string(&walk->arena, buffer_bytes(&command));
    buffer_free(&command);
    return copy;
}

const char *tab_marking_command(Walk *walk, Tab *tab, const char *more)
{
    static const char *const patterns[] = {
        "'set','target':'@a','field':'name','value':%s",
        "'add','shape':'cone','parent':'@a','name':%s",
        "'set','target':'@a','field':'transform.position.y','value':%s",
        "'set','target':'@a','field':'transform.scale.x','value':%s",
        "'set','target':'@a','field':'light.intensity','value':%s",
        "'set','target':'@m','field':'material.roughness','value':%s",
        "'set','target':'@m','field':'material.metallic','value':%s",
        "'set','field':'environment.strength','value':%s",
    };
    size_t index = random_below(&walk->random, COUNT_OF(patterns));
    const char *mark =
        (index < 2 ? mark_as_name : mark_as_number)(++walk->mark_count, &walk->arena);
    assert_true(walk->mark_count < MARK_LIMIT);
    return tab_fill(walk, tab, patterns[index], arena_format(&walk->arena, "%s%s", mark, more));
}

void check_same_documents(const char *actual, const char *expected, const char *file, int line)
{
    if (strcmp(actual, expected) == 0)
        return;
    Buffer lines = {0};
    list_lines_lacking(actual, expected, "actual  ", &lines);
    list_lines_lacking(expected, actual, "expected", &lines);
    print_error("%s", buffer_string(&lines));
    _fail(file, line);
}

/* A tab's work at one moment. */
typedef struct {
    Marks shown, disputed;
    size_t conflict_count;
} Work;

static Work work_of(const Tab *tab)
{
    const App *app = tab->host.app;
    return (Work){marks_of_documents(app), marks_of_conflicts(app),
                  conflicts_count_open(&app->history.conflicts, &app->scene.world)};
}

static bool keeps(const Work *work, size_t mark)
{
    return work->shown.places[mark] || work->disputed.places[mark];
}

void tab_edit(Walk *walk, Tab *tab, const char *command)
{
    bool is_replay = strstr(command, "undo") || strstr(command, "redo");
    bool is_choice = strstr(command, "conflict.resolve");
    Work before = work_of(tab);
    tab_try(walk, tab, "%s", command);
    Work after = work_of(tab);
    if (!tab->host.app->history.transaction)
        assert_int_equal(tab->host.app->history.open_conflict_count, after.conflict_count);

    for (size_t mark = 1; mark < MARK_LIMIT; mark++) {
        bool is_lost = keeps(&before, mark) && !keeps(&after, mark);
        if (is_lost && !before.shown.places[mark] && !is_choice && !tab->has_touched[mark])
            fail_msg("mark %zu was in dispute, and has gone without a choice", mark);
        if (is_lost && is_replay && !tab->has_touched[mark] &&
            walk_read_saved(walk).marks.places[mark])
            fail_msg("undo or redo has taken mark %zu, which is another writer's", mark);
        tab->has_touched[mark] |= is_choice && before.shown.places[mark] != tab->base.places[mark];
        tab->has_touched[mark] |=
            !is_replay && (is_lost || before.shown.places[mark] != after.shown.places[mark]);
    }
}

static void check_merge(const Marks *base, const Work *mine, const Marks *theirs,
                        const Work *merged)
{
    for (size_t mark = 1; mark < MARK_LIMIT; mark++) {
        uint32_t was = base->places[mark], here = mine->shown.places[mark];
        uint32_t there = theirs->places[mark];
        if (!was && here && !merged->shown.places[mark])
            fail_msg("mark %zu, an unsaved edit, has gone", mark);
        bool is_still_disputed = !here && there == was && there == mine->disputed.places[mark];
        if (there && (!was || is_still_disputed) && !keeps(merged, mark))
            fail_msg("mark %zu, a change from outside, has gone", mark);
        if (was && here == was && there == was && !keeps(merged, mark))
            fail_msg("mark %zu, which nobody touched, has gone", mark);
        bool is_removed = was && ((!here && there == was) || (!there && here == was));
        if (is_removed && merged->shown.places[mark] && !merged->shown.is_on_deleted_member[mark] &&
            !merged->conflict_count)
            fail_msg("mark %zu was removed, and is back without a question", mark);
    }
}

static void reopen_as_draft(Walk *walk, Tab *tab)
{
    tab_run(walk, tab, "{'op':'new'}");
    const char *draft = walk_pick_file(walk, DRAFT_FOLDER);
    if (draft)
        tab_run(walk, tab, "{'op':'open.draft','file':'%s'}", draft);
    else
        tab_run(walk, tab, "{'op':'open','file':'%s'}", walk_pick_file(walk, ".ffscene"));
}

void tab_catch_up(Walk *walk, Tab *tab, Way way)
{
    Work mine = work_of(tab);
    Saved theirs = walk_read_saved(walk);
    bool had_edits = open_scene_is_unsaved(&tab->host.app->open);
    bool has_saved = way == BY_SAVING && tab_try(walk, tab, "{'op':'save'}");
    if (way == BY_REFRESHING)
        tab_run(walk, tab, "{'op':'refresh'}");
    else if (way == BY_RELOADING)
        tab_reload(walk, tab);
    else if (way == BY_A_DRAFT)
        reopen_as_draft(walk, tab);

    Work merged = work_of(tab);
    check_merge(&tab->base, &mine, &theirs.marks, &merged);
    if (way == BY_SAVING)
        assert_int_equal(has_saved, merged.conflict_count == 0);

    Saved saved = way == BY_SAVING ? walk_read_saved(walk) : theirs;
    if (!has_saved)
        check_same_documents(saved.documents, theirs.documents, __FILE__, __LINE__);
    if (has_saved || !had_edits || !open_scene_is_unsaved(&tab->host.app->open))
        assert_documents(tab, saved.documents);
    tab->base = saved.marks;
}
