/* Importing: parse the files and copy them into the workspace, then place the models, as one step.
 * A bad file leaves nothing behind. The files arrive in one commit, before any edit refers to them,
 * so the journal never names an asset that a reload could lose. */
#include "workspace/import/import.h"

#include "base/text/path.h"
#include "edit/edit.h"
#include "edit/prefab/prefab.h"
#include "formats/file_types.h"
#include "io/commit/commit.h"
#include "io/notice.h"
#include "scene/measure.h"
#include "scene/selection.h"
#include "workspace/import/import_copies.h"
#include "workspace/import/import_offers.h"
#include "workspace/import/import_supply.h"
#include "workspace/loading.h"
#include "workspace/scan.h"

static void plan_commit(Task *task)
{
    Importing *importing = task->state;
    const ImportDesc *wanted = &importing->wanted;
    if (wanted->places && !wanted->replaced)
        import_supply_missing_files(task);
    import_refuse_the_rest(task);
    if (!task->has_failed)
        import_copy_arrivals(task);
}

static void pass_turning_point(Task *task)
{
    task->must_finish = true;
}

static void adopt_arrival(Task *task, Arrival *arrival)
{
    Importing *importing = task->state;
    Asset *asset = catalog_find(task_catalog(task), arrival->asset);
    if (!asset || !asset->source) {
        task_fail(task, "%s was copied, but is not in the workspace",
                  path_file_name(arrival->name));
        return;
    }
    for (size_t i = 0; i < arrival->parsed.warnings.count; i++)
        notice_send(task->tasks, NOTICE_WARNING, "%s", arrival->parsed.warnings.items[i]);
    arrival->is_placed =
        asset->kind == ASSET_MODEL && importing->wanted.places && !importing->wanted.replaced;
    if (arrival->is_placed && glms_vec3_norm2(importing->wanted.normal) > 0)
        importing->bounds = box_union(
            importing->bounds,
            model_rough_bounds(asset->is_loaded ? &asset->imported.model : &arrival->parsed.model));
    if (task->tasks->is_interactive || arrival->is_placed)
        catalog_want_whole(task_scene(task), asset);
    if (!arrival->is_known)
        loading_adopt(task, asset, &arrival->parsed, &arrival->parts, &arrival->pixels);
}

static void adopt_arrivals(Task *task)
{
    Importing *importing = task->state;
    importing->bounds = BOX_EMPTY;
    for (size_t i = 0; i < importing->arrival_count; i++)
        if (!importing->arrivals[i].is_dropped)
            adopt_arrival(task, &importing->arrivals[i]);
}

static Landing landing_of(const Importing *importing)
{
    return (Landing){importing->wanted.position, importing->wanted.normal, importing->bounds};
}

/* A large model is placed while its nodes are still arriving, and the instance grows with it. */
static void place_models(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    Scene *scene = workspace->scene;
    Importing *importing = task->state;
    const char *title = NULL;
    for (size_t i = 0; i < importing->arrival_count; i++)
        if (importing->arrivals[i].is_placed)
            title = title ? "Models" : path_file_name(importing->arrivals[i].name);
    if (!title || task->has_lost_scene)
        return;
    importing->stage_was_empty = !scene_first(scene, scene_stage_root(scene));
    history_begin(workspace->history, "Import");
    history_relabel(workspace->history, "Import %s", title);
    selection_clear(scene);
    Placement placement = placement_last(scene, NO_ENTITY);
    Landing landing = landing_of(importing);
    Transform transform = {{landing_position(&landing, 1)}};
    for (size_t i = 0; i < importing->arrival_count; i++) {
        if (!importing->arrivals[i].is_placed)
            continue;
        Id model = importing->arrivals[i].asset;
        Entity root = prefab_place(workspace->history, model, importing->wanted.name, &placement);
        edit_set(workspace->history, root, COMPONENT_TRANSFORM, TRANSFORM_POSITION, &transform);
        selection_set(scene, root, true);
        importing->arrivals[i].instance = world_id(&scene->world, root);
    }
    task->has_failed = !history_commit(workspace->history, &task->error);
}

static void finish_import(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    const Importing *importing = task->state;
    JsonWriter writer = {&task->result};
    bool is_list = workspace->tasks->is_interactive;
    IdArray instances = {0};
    Landing landing = landing_of(importing);
    if (is_list)
        json_begin_array(&writer);
    for (size_t i = 0; i < importing->arrival_count; i++) {
        const Arrival *arrival = &importing->arrivals[i];
        if (arrival->is_dropped)
            continue;
        json_write_id(&writer, arrival->instance ? arrival->instance : arrival->asset);
        if (arrival->instance)
            array_push(&instances, arrival->instance);
        if (!arrival->instance)
            notice_send(workspace->tasks, NOTICE_INFO, "Imported %s",
                        path_file_name(arrival->name));
        else if (world_find(&workspace->scene->world, arrival->instance))
            import_offer_help(workspace, arrival->instance, arrival->asset, arrival->namesake,
                              importing->stage_was_empty, &landing);
    }
    if (is_list)
        json_end_array(&writer);
    import_offer_spread(workspace, &instances, &landing);
    array_free(&instances);
    for (size_t i = 0; i < importing->supplies.count; i++)
        notice_send(workspace->tasks, NOTICE_INFO, "%s", importing->supplies.items[i]);
}

static void end_import(Task *task)
{
    Importing *importing = task->state;
    commit_abandon(task);
    for (size_t i = 0; !task->is_cancelled && i < importing->refusals.count; i++)
        if (!task->has_failed || strcmp(importing->refusals.items[i], task->error.message) != 0)
            notice_send(task->tasks, NOTICE_ERROR, "%s", importing->refusals.items[i]);
    for (size_t i = 0; i < importing->arrival_count; i++) {
        imported_model_free(&importing->arrivals[i].parsed);
        model_parts_free(&importing->arrivals[i].parts);
        memory_free(importing->arrivals[i].pixels.data);
    }
    id_map_free(&importing->is_settled);
    warnings_free(&importing->refusals);
    warnings_free(&importing->supplies);
}

/* clang-format off */
static TaskPhase *const import_phases[] = {
    import_parse_models, import_parse_pictures, import_decode_pictures,
    /* Load the assets of the same name, so as to copy only what is new. */
    scan_list_additions, scan_read, scan_reconcile, import_want_namesakes, loading_load,
    /* Other tasks may have overtaken that, so look again before choosing names. */
    scan_list_additions, scan_read, scan_reconcile, plan_commit, commit_apply, pass_turning_point,
    /* The next scan makes assets of the copies, which take over what was parsed. */
    scan_list_additions, scan_read, scan_reconcile, adopt_arrivals,
    /* A large model's remaining nodes follow its placing, and its first picture gets a turn of its own. */
    place_models, loading_load, finish_import, task_pause, NULL};
/* clang-format on */

static Drop copy_drop(Drop drop, Arena *arena)
{
    DroppedFile *files = ARENA_NEW(arena, DroppedFile, drop.count);
    for (size_t i = 0; i < drop.count; i++)
        files[i] =
            (DroppedFile){arena_string(arena, bytes_of(drop.files[i].name)), drop.files[i].size};
    return (Drop){drop.source, files, drop.count};
}

void import_start(Workspace *workspace, ImportDesc wanted)
{
    static const TaskType type = {"Importing", import_phases, end_import, TASK_IMPORT};
    Task *task = task_start(workspace->tasks, &type, sizeof(Importing));
    wanted.drop = copy_drop(wanted.drop, &task->arena);
    wanted.name = wanted.name ? arena_string(&task->arena, bytes_of(wanted.name)) : NULL;
    ((Importing *)task->state)->wanted = wanted;
}
