/* The Objects panel's commands: its rows, and what clicks, keys and drags on them mean. */
#include "edit/command/arguments.h"
#include "edit/command/protection.h"
#include "panels/tree.h"
#include "scene/prefab/overrides.h"
#include "scene/selection.h"

enum { MOST_ROWS = 1000 };

static Tree *current_tree(Call *call)
{
    tree_update(call->context, call->scene);
    return call->context;
}

static Entity first_child(const Scene *scene, Entity entity)
{
    return tree_present_from(scene, scene_node(scene, entity)->first_child, true);
}

static bool is_overridden(const World *world, Entity entity)
{
    const Overrides *overrides = overrides_get(world, entity);
    if (!overrides)
        return false;
    Overrides differing = *overrides;
    if (is_instance_root(world, entity))
        for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
            differing.fields[component] &= ~overrides_own_fields(component);
    return !overrides_are_empty(&differing);
}

/* "own" if the object has the tag, "inherited" if only an ancestor has, and otherwise null. */
static void write_tag(JsonWriter *writer, bool is_own, bool is_inherited)
{
    if (is_own || is_inherited)
        json_write_string(writer, is_own ? "own" : "inherited");
    else
        json_write_null(writer);
}

static void write_row(Call *call, TreeRow row)
{
    const Scene *scene = call->scene;
    const World *world = &scene->world;
    const Node *node = scene_node(scene, row.entity);
    JsonWriter *out = call->result;
    json_begin_object(out);
    json_write_id(json_key(out, "id"), world_id(world, row.entity));
    json_write_string(json_key(out, "name"), scene_name(scene, row.entity));
    json_write_string(json_key(out, "icon"), tree_icon(scene, row.entity));
    json_write_integer(json_key(out, "depth"), row.depth);
    if (first_child(scene, row.entity))
        json_write_bool(json_key(out, "open"), tree_is_open(call->context, scene, row.entity));
    json_write_bool(json_key(out, "context"), row.is_context);
    json_write_bool(json_key(out, "inherits"), is_inheriting(world, row.entity));
    json_write_bool(json_key(out, "overridden"), is_overridden(world, row.entity));
    json_write_bool(json_key(out, "added"),
                    !is_member(world, row.entity) && is_inheriting(world, node->parent));
    write_tag(json_key(out, "selected"), world_has(world, row.entity, COMPONENT_SELECTED),
              node->flags & NODE_SELECTED);
    write_tag(json_key(out, "hidden"), world_has(world, row.entity, COMPONENT_HIDDEN),
              node->flags & NODE_HIDDEN);
    write_tag(json_key(out, "locked"), world_has(world, row.entity, COMPONENT_LOCKED),
              node->flags & NODE_LOCKED);
    json_end_object(out);
}

static void apply_search(Call *call)
{
    tree_set_search(call->context, bytes_of(argument_text(call, "search", "")));
}

static bool run_rows(Call *call)
{
    int32_t first = argument_integer(call, "first", 0);
    int32_t count = argument_integer(call, "count", MOST_ROWS);
    apply_search(call);

    const Tree *tree = current_tree(call);
    json_begin_object(call->result);
    json_write_integer(json_key(call->result, "total"), (int64_t)tree->rows.count);
    json_write_id(json_key(call->result, "active"),
                  world_id(&call->scene->world, selection_active(call->scene)));
    json_begin_array(json_key(call->result, "rows"));
    for (size_t row = (size_t)first; row < MIN(tree->rows.count, (size_t)first + count); row++)
        write_row(call, tree->rows.items[row]);
    json_end_array(call->result);
    json_end_object(call->result);
    return true;
}

static bool run_counts(Call *call)
{
    const Scene *scene = call->scene;
    int64_t selected_count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_SELECTED); query_next(&q);)
        selected_count += node_is_present(scene_node(scene, q.entity));

    json_begin_object(call->result);
    json_write_integer(json_key(call->result, "objects"), (int64_t)scene->hierarchy.present_count);
    json_write_integer(json_key(call->result, "selected"), selected_count);
    json_end_object(call->result);
    return true;
}

static bool run_fold(Call *call)
{
    const Scene *scene = call->scene;
    Entity root = NO_ENTITY;
    bool is_open = argument_bool(call, "open", false);
    bool is_deep = argument_bool(call, "deep", false);
    if (!argument_object(call, "target", &root))
        return false;
    root = root ? root : scene_stage_root(scene);
    for (Entity entity = scene_first(scene, root); entity;
         entity = is_deep ? scene_next(scene, entity, root) : NO_ENTITY)
        if (first_child(scene, entity))
            tree_set_open(call->context, scene, entity, is_open);
    return true;
}

/* Opens what hides the active object, and gives its row. */
static bool run_reveal(Call *call)
{
    apply_search(call);
    const Scene *scene = call->scene;
    Entity active = selection_active(scene);
    for (Entity above = scene_node(scene, active)->parent; above;
         above = scene_node(scene, above)->parent)
        tree_set_open(call->context, scene, above, true);
    json_write_integer(call->result, tree_find_row(current_tree(call), active));
    return true;
}

/* From where the range started, which is the active object unless that ended the last range. */
static void select_range(Tree *tree, Scene *scene, int32_t end)
{
    Id active = world_id(&scene->world, selection_active(scene));
    if (active != tree->range_end)
        tree->range_start = active;
    int32_t start = tree_find_row(tree, world_find(&scene->world, tree->range_start));
    start = start == NO_ROW ? end : start;

    selection_clear(scene);
    for (int32_t row = MIN(start, end); row <= MAX(start, end); row++)
        if (!tree->rows.items[row].is_context)
            selection_set(scene, tree->rows.items[row].entity, true);
    selection_set(scene, tree->rows.items[end].entity, true);
    tree->range_start = world_id(&scene->world, tree->rows.items[start].entity);
    tree->range_end = scene->active;
}

static bool select_row(Call *call, int32_t row)
{
    Tree *tree = call->context;
    bool extends = argument_bool(call, "extend", false);
    if (row == NO_ROW)
        return true;
    if (extends) {
        select_range(tree, call->scene, row);
    } else {
        selection_replace(call->scene, &tree->rows.items[row].entity, 1);
        tree->range_end = 0;
    }
    return true;
}

static bool run_select(Call *call)
{
    Entity target;
    return argument_target(call, &target) &&
           select_row(call, tree_find_row(current_tree(call), target));
}

/* Select All, while a search narrows the list. */
static bool run_select_matches(Call *call)
{
    const Tree *tree = current_tree(call);
    selection_clear(call->scene);
    for (size_t i = 0; i < tree->rows.count; i++) {
        TreeRow row = tree->rows.items[i];
        if (!row.is_context && is_editable(call->scene, row.entity))
            selection_set(call->scene, row.entity, true);
    }
    return true;
}

/* The row `rows` away. It passes over those that a search shows only as context. */
static int32_t row_after_step(const Tree *tree, int32_t row, int32_t rows)
{
    int32_t last = (int32_t)tree->rows.count - 1;
    int32_t wanted = row == NO_ROW && rows == -1 ? last : CLAMP(row + rows, 0, last);
    while (rows < 0 && wanted > 0 && tree->rows.items[wanted].is_context)
        wanted--;
    while (wanted >= 0 && tree->rows.items[wanted].is_context)
        wanted++; /* the last row always matches */
    return wanted;
}

static bool run_step(Call *call)
{
    int32_t rows = argument_integer(call, "rows", 0);
    const Tree *tree = current_tree(call);
    return select_row(
        call, row_after_step(tree, tree_find_row(tree, selection_active(call->scene)), rows));
}

/* The right arrow opens an object and then enters it. The left closes it and then leaves it. */
static bool run_cross(Call *call)
{
    Scene *scene = call->scene;
    bool is_inwards = argument_bool(call, "inwards", false);
    Tree *tree = current_tree(call);
    Entity active = selection_active(scene);
    Entity child = active ? first_child(scene, active) : NO_ENTITY;
    if (child && !tree->search.size && tree_is_open(tree, scene, active) != is_inwards) {
        tree_set_open(tree, scene, active, is_inwards);
        return true;
    }
    return select_row(call,
                      tree_find_row(tree, is_inwards ? child : scene_node(scene, active)->parent));
}

static bool is_moving(const Scene *scene, Entity entity)
{
    return entity && scene_node(scene, entity)->flags & NODE_SELECTED;
}

/* The nearest sibling, from `sibling` on, that is present and not selected. */
static Entity staying_from(const Scene *scene, Entity sibling, bool is_forwards)
{
    while (is_moving(scene, sibling = tree_present_from(scene, sibling, is_forwards)))
        sibling =
            is_forwards ? scene_node(scene, sibling)->next : scene_node(scene, sibling)->previous;
    return sibling;
}

/* Writes the `parent` command that puts the selection there, or nothing if it cannot go there. */
static bool write_move(Call *call, const char *zone, Entity parent, Entity before)
{
    const Scene *scene = call->scene;
    if (is_moving(scene, parent) || (!parent && scene_stage_root(scene)))
        return true;
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "zone"), zone);
    json_begin_object(json_key(call->result, "command"));
    json_write_string(json_key(call->result, "op"), "parent");
    json_write_id(json_key(call->result, "parent"), world_id(&scene->world, parent));
    json_write_id(json_key(call->result, "before"),
                  world_id(&scene->world, staying_from(scene, before, true)));
    json_end_object(call->result);
    json_end_object(call->result);
    return true;
}

/* `height` runs from 0 at the top of the target's row to 1 at its bottom. Without a target, the
 * drop is below the last row. */
static bool run_drop(Call *call)
{
    const Scene *scene = call->scene;
    Entity target = NO_ENTITY;
    float height = argument_number(call, "height", 0.5F);
    if (!argument_object(call, "target", &target))
        return false;
    if (!target)
        return write_move(call, "end", scene_stage_root(scene), NO_ENTITY);

    const Node *node = scene_node(scene, target);
    if (height < 0.25F)
        return write_move(call, "before", node->parent, target);
    if (height <= 0.75F)
        return write_move(call, "into", target, NO_ENTITY);
    /* The line under an open object is the line above its first child. */
    if (first_child(scene, target) && tree_is_open(call->context, scene, target))
        return write_move(call, "first", target, node->first_child);
    return write_move(call, "after", node->parent, node->next);
}

/* What a drag does, for the keyboard. */
static bool run_nudge(Call *call)
{
    enum { UP, DOWN, OUT, IN };
    const Scene *scene = call->scene;
    int32_t way = argument_option(call, "way", UP);
    Entity active = selection_active(scene);
    const Node *node = scene_node(scene, active);
    Entity neighbor = way == OUT ? node->parent : staying_from(scene, active, way == DOWN);
    if (!neighbor)
        return true;
    const Node *other = scene_node(scene, neighbor);
    if (way == IN)
        return write_move(call, "into", neighbor, NO_ENTITY);
    return way == UP ? write_move(call, "before", other->parent, neighbor)
                     : write_move(call, "after", other->parent, other->next);
}

static const char *const way_options[] = {"up", "down", "out", "in", NULL};

static const Command commands[] = {
    {"tree.rows", COMMAND_QUERY, run_rows,
     .arguments =
         ARGUMENTS({"first", ARG_INTEGER, .min = 0, .max = 1e9F},
                   {"count", ARG_INTEGER, .min = 0, .max = MOST_ROWS}, {"search", ARG_TEXT})},
    {"tree.counts", COMMAND_QUERY, run_counts},
    {"tree.fold", COMMAND_QUERY, run_fold,
     .arguments =
         ARGUMENTS({"open", ARG_BOOL, REQUIRED}, {"target", ARG_OBJECT}, {"deep", ARG_BOOL})},
    {"tree.reveal", COMMAND_QUERY, run_reveal, .arguments = ARGUMENTS({"search", ARG_TEXT})},
    {"tree.select", COMMAND_SELECT, run_select,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS, REQUIRED}, {"extend", ARG_BOOL})},
    {"tree.select_matches", COMMAND_SELECT, run_select_matches},
    {"tree.step", COMMAND_SELECT, run_step,
     .arguments = ARGUMENTS({"rows", ARG_INTEGER, REQUIRED, .min = -1e9F, .max = 1e9F},
                            {"extend", ARG_BOOL})},
    {"tree.cross", COMMAND_SELECT, run_cross,
     .arguments = ARGUMENTS({"inwards", ARG_BOOL, REQUIRED})},
    {"tree.drop", COMMAND_QUERY, run_drop,
     .arguments = ARGUMENTS({"target", ARG_OBJECT}, {"height", ARG_NUMBER, .min = 0, .max = 1})},
    {"tree.nudge", COMMAND_QUERY, run_nudge,
     .arguments = ARGUMENTS({"way", ARG_OPTION, REQUIRED, .options = way_options})},
};

const CommandGroup tree_commands = COMMAND_GROUP("Objects panel", commands);
