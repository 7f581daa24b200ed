/* The steps that involve the files, and what can go wrong with them. */
#include "base/text/path.h"
#include "support/random_edits.h"
#include "walk/walk.h"

static void refresh(Walk *walk, Tab *tab)
{
    tab_catch_up(walk, tab, BY_REFRESHING);
}

/* A scene that has moved is found by its objects. Before and after a move the tabs look, since a
 * scene that has lost them all meanwhile is rightly taken for another. */
static void watch_if_scene(Walk *walk, const char *file)
{
    static const Way ways[] = {BY_REFRESHING, BY_RELOADING, BY_A_DRAFT};
    for (size_t i = 0; path_has_extension(file, "ffscene") && i < COUNT_OF(walk->tabs); i++)
        tab_catch_up(walk, &walk->tabs[i], ways[random_below(&walk->random, COUNT_OF(ways))]);
}

static const char *conflicts_text(Tab *tab)
{
    return fake_host_status(&tab->host, "conflict_count");
}

void step_catch_up(Walk *walk, Tab *tab)
{
    tab_catch_up(walk, tab,
                 walk_chance(walk, 3) ? BY_SAVING : random_below(&walk->random, WAY_COUNT));
    if (!walk_chance(walk, 3))
        return;

    /* With nothing new in the files, the very same state comes back. */
    const char *documents = fake_host_documents(&tab->host);
    const char *conflicts = conflicts_text(tab);
    tab_catch_up(walk, tab, walk_chance(walk, 2) ? BY_RELOADING : BY_A_DRAFT);
    assert_documents(tab, documents);
    assert_string_equal(conflicts_text(tab), conflicts);
}

/* As a script or a Git pull does: it starts from the files, and leaves no journal. */
void step_write_outside(Walk *walk, Tab *tab)
{
    Tab *writer = NEW(Tab, 1);
    *writer = (Tab){fake_host_second_tab(&tab->host), "outside"};
    tab_reload(walk, writer);
    for (size_t count = 1 + random_below(&walk->random, 3); count; count--)
        (walk_chance(walk, 2) ? step_mark : step_edit)(walk, writer);
    tab_run(walk, writer, "{'op':'save'}");
    fake_host_free(&writer->host);
    memory_free(writer);
}

static const char *new_name(Walk *walk, const char *stem)
{
    return arena_format(&walk->arena, "%s%u", stem, random_below(&walk->random, 1000000));
}

static void give_crlf_ends(Walk *walk, Tab *tab, const char *file)
{
    Buffer text = {0};
    for (const char *c = fake_host_read(&tab->host, file); *c; c++)
        if (*c != '\r')
            buffer_format(&text, *c == '\n' ? "\r%c" : "%c", *c);
    fake_files_put(walk_files(walk), file, buffer_string(&text));
    buffer_free(&text);
}

/* What a file manager or a checkout does. */
void step_disturb_files(Walk *walk, Tab *tab)
{
    static const char *const kinds[] = {".ffscene", ".ffprefab", ".ffmaterial"};
    size_t kind = random_below(&walk->random, COUNT_OF(kinds));
    const char *file = walk_pick_file(walk, kinds[kind]);
    size_t deed = random_below(&walk->random, 3);
    if (!file)
        return;
    buffer_format(&walk->log, "outside: %s %s\n", (const char *[]){"CRLF", "move", "delete"}[deed],
                  file);
    if (deed == 0) {
        give_crlf_ends(walk, tab, file);
    } else if (deed == 1) {
        watch_if_scene(walk, file);
        fake_files_move(walk_files(walk), file,
                        arena_format(&walk->arena, "%s%s", new_name(walk, "moved/"), kinds[kind]));
        watch_if_scene(walk, file);
    } else if (kind != 0) {
        fake_files_put(walk_files(walk), file, NULL);
    }
}

/* Renames, moves, deletes and restores from the Workspace panel. */
void step_file(Walk *walk, Tab *tab)
{
    static const char *const edits[] = {
        "'asset.rename','asset':'@p','name':'%s'", "'asset.rename','asset':'@m','name':'%s'",
        "'asset.delete','asset':'@p'", "'asset.delete','asset':'@m'"};
    static const char *const kinds[] = {".ffscene", ".ffprefab", ".ffmaterial", ".obj"};
    refresh(walk, tab);
    if (walk_chance(walk, 2)) {
        tab_edit(walk, tab,
                 tab_fill(walk, tab, edits[random_below(&walk->random, COUNT_OF(edits))],
                          new_name(walk, "Asset ")));
        return;
    }
    const char *documents = fake_host_documents(&tab->host);
    const char *saved = walk_read_saved(walk).documents;
    const char *file = walk_pick_file(walk, kinds[random_below(&walk->random, COUNT_OF(kinds))]);
    if (!file || path_has_extension(file, "ffasset"))
        return;
    watch_if_scene(walk, file);

    if (path_has_extension(file, "obj") && walk_chance(walk, 2)) {
        tab_run(walk, tab, "{'op':'trash.empty'}");
        tab_run(walk, tab, "{'op':'asset.delete','file':'%s'}", file);
        const Json *rows = fake_host_run(&tab->host, "{'op':'assets'}");
        for (size_t i = 0; i < json_length(rows); i++)
            if (strcmp(json_get(json_at(rows, i), "kind")->string, "trash") == 0)
                tab_run(walk, tab, "{'op':'asset.restore','file':'%s'}",
                        json_get(json_at(rows, i), "file")->string);
    } else if (path_has_extension(file, "ffscene") && walk_chance(walk, 2)) {
        tab_run(walk, tab, "{'op':'asset.rename','file':'%s','name':'%s'}", file,
                new_name(walk, "Scene "));
    } else {
        tab_run(walk, tab, "{'op':'asset.move','file':'%s','to':'%s'}", file,
                new_name(walk, "Folder "));
    }
    assert_documents(tab, documents);
    check_same_documents(walk_read_saved(walk).documents, saved, __FILE__, __LINE__);
    watch_if_scene(walk, file);
}

/* Three parts of different sizes, which start at a random one. */
static void drop_kit(Walk *walk, Tab *tab)
{
    Buffer text = {0};
    buffer_append_string(&text, "mtllib kit.mtl\n");
    for (uint32_t i = 0, first = random_below(&walk->random, 3); i < 3; i++) {
        uint32_t part = (first + i) % 3;
        buffer_format(&text, "o Part%u\nusemtl Clay\nv 0 0 %u\nv %u 0 0\nv 0 1 0\nf -3 -2 -1\n",
                      part, part, part + 1);
    }
    buffer_format(&text, "# %s\n", new_name(walk, "version "));
    fake_files_put(&tab->host.dropped, "kit.obj", buffer_string(&text));
    fake_files_put(&tab->host.dropped, "kit.mtl", "newmtl Clay\nKd 1 0 0\n");
    buffer_free(&text);
}

/* NULL if the workspace has no model yet. */
static const char *reimport_command(Walk *walk, Tab *tab)
{
    const Json *rows = fake_host_run(&tab->host, "{'op':'assets'}");
    drop_kit(walk, tab);
    for (size_t i = 0; i < json_length(rows); i++)
        if (strcmp(json_get(json_at(rows, i), "kind")->string, "model") == 0)
            return arena_format(
                &walk->arena,
                "{'op':'import.dropped','source':1,'files':['kit.obj','kit.mtl'],'replace':'%s'}",
                json_get(json_at(rows, i), "id")->string);
    return NULL;
}

static double surface_area(Tab *tab)
{
    return json_get(fake_host_run(&tab->host, "{'op':'info'}"), "surface_area")->number;
}

void step_reimport(Walk *walk, Tab *tab)
{
    refresh(walk, tab);
    const char *command = reimport_command(walk, tab);
    if (!command) {
        tab_edit(walk, tab, "{'op':'import.dropped','source':1,'files':['kit.obj','kit.mtl']}");
        return;
    }
    const char *documents = fake_host_documents(&tab->host);
    double area = surface_area(tab);
    tab_run(walk, tab, "%s", command);
    assert_documents(tab, documents);
    assert_near(surface_area(tab), area, 1e-4 * area);
}

/* What is edited while a save is being written stays unsaved, and is not lost. */
void step_slow_save(Walk *walk, Tab *tab)
{
    refresh(walk, tab);
    fake_host_arm(&tab->host, FAULT_DELAY, random_below(&walk->random, 8));
    tab_try(walk, tab, "{'op':'save'}");
    (walk_chance(walk, 2) ? step_mark : step_undo)(walk, tab);
    const char *documents = fake_host_documents(&tab->host);
    buffer_format(&walk->log, "%s: the save goes on\n", tab->name);
    fake_host_resume(&tab->host);
    assert_documents(tab, documents);

    tab->base = walk_read_saved(walk).marks;
    if (walk_chance(walk, 2)) {
        tab_catch_up(walk, tab, BY_RELOADING);
        assert_documents(tab, documents);
    }
}

/* An edit is acknowledged unless the editor shows that its journal has failed. */
void step_fill_disk(Walk *walk, Tab *tab)
{
    enum { EDIT_COUNT = 3 };
    const char *states[EDIT_COUNT + 1];
    size_t acknowledged = 0;
    refresh(walk, tab);
    states[0] = fake_host_documents(&tab->host);
    buffer_format(&walk->log, "%s: the disk is about to be full\n", tab->name);
    fake_host_arm(&tab->host, FAULT_FULL, random_below(&walk->random, 4));
    for (size_t i = 1; i <= EDIT_COUNT; i++) {
        step_mark(walk, tab);
        if (walk_chance(walk, 4))
            tab_try(walk, tab, "{'op':'save'}");
        states[i] = fake_host_documents(&tab->host);
        acknowledged = tab->host.app->open.journal.failure ? acknowledged : i;
    }

    tab->host.starts_with_fault = walk_chance(walk, 2);
    if (tab->host.starts_with_fault)
        tab_reload(walk, tab);
    else
        acknowledged = EDIT_COUNT;
    tab->host.starts_with_fault = false;
    buffer_format(&walk->log, "%s: the disk has room again\n", tab->name);
    fake_host_resume(&tab->host);
    tab_run(walk, tab, "{'op':'refresh'}");
    tab_reload(walk, tab);

    while (acknowledged < EDIT_COUNT &&
           strcmp(fake_host_documents(&tab->host), states[acknowledged]) != 0)
        acknowledged++;
    assert_documents(tab, states[acknowledged]);

    /* A journal that was written afresh has all that is unsaved as one undo step. */
    memset(tab->has_touched, true, walk->mark_count + 1);
    tab->base = walk_read_saved(walk).marks;
}

/* The workspace is the old one or the new, and the tab's edits come back either way. */
void step_kill(Walk *walk, Tab *tab)
{
    refresh(walk, tab);
    const char *documents = fake_host_documents(&tab->host);
    Saved old = walk_read_saved(walk);
    const char *command = walk_chance(walk, 4) ? reimport_command(walk, tab) : NULL;
    size_t changes = random_below(&walk->random, 14);
    buffer_format(&walk->log, "%s: it will die after %zu changes\n", tab->name, changes);
    fake_host_arm(&tab->host, FAULT_KILL, changes);
    tab_try(walk, tab, "%s", command ? command : "{'op':'save'}");

    Saved left = walk_read_saved(walk);
    if (strcmp(left.documents, old.documents) == 0)
        assert_true(left.triangle_count == old.triangle_count);
    else
        check_same_documents(left.documents, documents, __FILE__, __LINE__);
    tab_reload(walk, tab);
    assert_documents(tab, documents);
    tab->base = left.marks;
}
