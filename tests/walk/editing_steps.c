/* The steps that stay inside one tab. */
#include "edit/command/lookup.h"
#include "support/random_edits.h"
#include "walk/walk.h"

typedef struct {
    Id id;
    Mat4 world_from_local;
} Placed;

typedef ARRAY(Placed) Placements;

/* Only those that are drawn: a group's own matrix moves no vertex. */
static Placements read_placements(const Scene *scene)
{
    Placements placements = {0};
    Entity root = scene_stage_root(scene);
    for (Entity entity = scene_first(scene, root); entity; entity = scene_next(scene, entity, root))
        if (mesh_renderer_get(&scene->world, entity))
            array_push(&placements,
                       (Placed){world_id(&scene->world, entity), world_matrix(scene, entity)});
    return placements;
}

/* The corners of a unit box stand for a shape's vertices. The tolerance follows the size, since
 * chains of uneven scales magnify the rounding of floats. */
static void check_unmoved(const Scene *scene, const Placements *before)
{
    double size = 1;
    for (size_t i = 0; i < before->count; i++)
        size = fmax(size,
                    glms_vec3_norm(mat4_point(before->items[i].world_from_local, VEC3(1, 1, 1))));
    for (const Placed *old = before->items; old < before->items + before->count; old++) {
        Entity entity = world_find(&scene->world, old->id);
        for (int i = 0; scene_is_present(scene, entity) && i < 8; i++) {
            Vec3 corner = VEC3(i & 1, i >> 1 & 1, i >> 2);
            assert_vec3_near(mat4_point(world_matrix(scene, entity), corner),
                             mat4_point(old->world_from_local, corner), 2e-3 * size);
        }
    }
}

void step_edit(Walk *walk, Tab *tab)
{
    const Scene *scene = &tab->host.app->scene;
    Buffer command = {0};
    random_command(&walk->random, scene, &command);
    const char *text = buffer_string(&command);
    bool only_regroups = scene_stage(scene) == SCENE_DOCUMENT &&
                         (strstr(text, "\"op\":\"parent\"") || strstr(text, "group\""));
    Placements before = read_placements(scene);
    tab_edit(walk, tab, text);
    if (only_regroups)
        check_unmoved(scene, &before);
    array_free(&before);
    buffer_free(&command);
}

void step_mark(Walk *walk, Tab *tab)
{
    tab_edit(walk, tab, tab_marking_command(walk, tab, ""));
}

void step_undo(Walk *walk, Tab *tab)
{
    const char *command = walk_chance(walk, 3) ? "{'op':'redo'}" : "{'op':'undo'}";
    for (size_t count = 1 + random_below(&walk->random, 4); count; count--)
        tab_edit(walk, tab, command);
}

void step_resolve(Walk *walk, Tab *tab)
{
    const Json *list = fake_host_run(&tab->host, "{'op':'conflicts'}");
    const char *side = walk_chance(walk, 2) ? "mine" : "theirs";
    assert_int_equal(json_length(list) > 0, tab->host.app->history.open_conflict_count > 0);
    if (json_length(list) && walk_chance(walk, 2)) {
        const Json *row = json_at(list, random_below(&walk->random, json_length(list)));
        tab_edit(walk, tab,
                 arena_format(&walk->arena, "{'op':'conflict.resolve','keep':'%s','target':'%s'}",
                              side, json_get(row, "id")->string));
    } else if (json_length(list)) {
        tab_edit(walk, tab,
                 arena_format(&walk->arena, "{'op':'conflict.resolve','keep':'%s'}", side));
        if (tab->host.value)
            assert_int_equal(tab->host.app->history.open_conflict_count, 0);
    }
}

/* What the user sees of a preview is either all kept, as one step, or all taken back. */
void step_preview(Walk *walk, Tab *tab)
{
    bool is_kept = walk_chance(walk, 2);
    const char *before = fake_host_documents(&tab->host);
    tab_edit(walk, tab,
             tab_marking_command(walk, tab, is_kept ? ",'preview':'keep'" : ",'preview':true"));
    const char *previewed = fake_host_documents(&tab->host);

    static const char *const endings[] = {"'cancel'", "'confirm'", "'select','target':[]"};
    size_t ending = random_below(&walk->random, COUNT_OF(endings));
    tab_try(walk, tab, "{'op':%s}", endings[ending]);
    bool stays = ending == 1 || (ending == 2 && is_kept);
    assert_documents(tab, stays ? previewed : before);
    if (stays && strcmp(before, previewed) != 0 && walk_chance(walk, 2)) {
        tab_edit(walk, tab, "{'op':'undo'}");
        assert_documents(tab, before);
    }
}

static const char *pointer_event(Walk *walk, const char *event, Vec2 pixel)
{
    return arena_format(&walk->arena, "{'op':'input.pointer','event':'%s','x':%.0f,'y':%.0f}",
                        event, pixel.x, pixel.y);
}

/* A drag near a framed object meets its gizmo, its body, a neighbour or nothing. */
void step_drag(Walk *walk, Tab *tab)
{
    static const char *const gizmos[] = {"translate", "rotate", "scale"};
    History *history = &tab->host.app->history;
    tab_try(walk, tab, "%s", tab_fill(walk, tab, "'select','target':'@a'", NULL));
    tab_try(walk, tab, "{'op':'view.frame'}");
    tab_run(walk, tab, "{'op':'tool','gizmo':'%s'}", gizmos[random_below(&walk->random, 3)]);

    const char *before = fake_host_documents(&tab->host);
    uint64_t state = history_state(history);
    Vec2 pixel = VEC2(400 + random_between(&walk->random, -60, 60),
                      300 + random_between(&walk->random, -60, 60));
    tab_run(walk, tab, "%s", pointer_event(walk, "down", pixel));
    for (int i = 0; i < 3; i++) {
        pixel = glms_vec2_add(pixel, VEC2(random_between(&walk->random, -20, 20), 12));
        tab_edit(walk, tab, pointer_event(walk, "move", pixel));
    }
    bool is_abandoned = walk_chance(walk, 4);
    if (is_abandoned)
        tab_run(walk, tab, "{'op':'escape'}");
    tab_run(walk, tab, "%s", pointer_event(walk, "up", pixel));

    assert_false(history->transaction);
    if (history_state(history) != state && (is_abandoned || walk_chance(walk, 2))) {
        assert_false(is_abandoned);
        tab_edit(walk, tab, "{'op':'undo'}");
    }
    if (history_state(history) == state)
        assert_documents(tab, before);
}

/* A tool is left in hand while other things are edited and undone. */
void step_tool(Walk *walk, Tab *tab)
{
    static const char *const tools[] = {"size",  "tape",  "angle", "walls", "outline",
                                        "place", "brush", "walk",  "note"};
    static const char *const keys[] = {"Enter", "Backspace", "c", "r", "2"};
    static const char *const events[] = {"down", "move", "up"};
    Random *random = &walk->random;
    tab_try(walk, tab, "%s", tab_fill(walk, tab, "'select','target':'@a'", NULL));
    tab_try(walk, tab, "{'op':'tool','brush_count':1,'tool':'%s'}",
            tools[random_below(random, COUNT_OF(tools))]);
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < COUNT_OF(events); i++)
            tab_edit(walk, tab,
                     pointer_event(
                         walk, events[i],
                         VEC2(random_between(random, 300, 500), random_between(random, 250, 400))));
        if (walk_chance(walk, 2))
            tab_edit(walk, tab,
                     arena_format(&walk->arena, "{'op':'input.key','key':'%s'}",
                                  keys[random_below(random, COUNT_OF(keys))]));
        if (walk_chance(walk, 3))
            (walk_chance(walk, 2) ? step_undo : step_edit)(walk, tab);
    }
    tab_run(walk, tab, "{'op':'tool','tool':'select'}");
    assert_false(tab->host.app->history.transaction);
}

void step_lock(Walk *walk, Tab *tab)
{
    const Scene *scene = &tab->host.app->scene;
    tab_try(walk, tab, "{'op':'prefab.close'}");
    if (!tab_try(walk, tab, "%s", tab_fill(walk, tab, "'select','target':'@a'", NULL)))
        return;
    Id id = world_id(&scene->world, scene->world.sets[COMPONENT_SELECTED].entities.items[0]);
    tab_run(walk, tab, "{'op':'%s'}", walk_chance(walk, 2) ? "lock" : "hide");
    if (walk_chance(walk, 3)) {
        tab_catch_up(walk, tab, BY_RELOADING);
        scene = &tab->host.app->scene;
    }

    bool is_there = scene_is_present(scene, world_find(&scene->world, id));
    uint64_t state = history_state(&tab->host.app->history);
    tab_run(walk, tab, "{'op':'select.all'}");
    tab_edit(walk, tab, "{'op':'delete'}");
    assert_int_equal(scene_is_present(scene, world_find(&scene->world, id)), is_there);
    if (history_state(&tab->host.app->history) != state)
        tab_edit(walk, tab, "{'op':'undo'}");
    tab_run(walk, tab, "{'op':'show_all'}");
    tab_run(walk, tab, "{'op':'unlock_all'}");
}
