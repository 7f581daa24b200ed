#include "scene/renderables.h"

#include "scene/drafting/section.h"

static Renderable describe_part(Scene *scene, Entity entity, const Mesh *mesh, uint32_t part,
                                Id material)
{
    GeometryHandle geometry = mesh->parts[part].geometry;
    uint32_t flags = scene_node(scene, entity)->flags;
    bool is_deformable =
        mesh->rig && library_geometry(&scene->library, geometry)->deformable.positions;
    return (Renderable){
        .world_from_local = world_matrix(scene, entity),
        .geometry = geometry,
        .pose = is_deformable ? skins_pose(&scene->skins, entity) : 0,
        .material = library_material_handle(&scene->library, material),
        .id = (int32_t)entity,
        .flags = (flags & NODE_OFF_CAMERA ? RENDERABLE_OFF_CAMERA : 0) |
                 (flags & NODE_SHADOWLESS ? RENDERABLE_SHADOWLESS : 0) |
                 (flags & NODE_CAMERA_ONLY ? RENDERABLE_CAMERA_ONLY : 0),
    };
}

static bool is_shown(const Scene *scene, Entity entity)
{
    return scene_is_present(scene, entity) && !(scene_node(scene, entity)->flags & NODE_UNSEEN) &&
           scene_has_finite_matrix(scene, entity);
}

/* What is selected shows, though the camera would not see it. A faded wall lets the light in. */
static uint32_t editor_flags(uint32_t renderable_flags, uint32_t node_flags)
{
    renderable_flags |=
        (node_flags & NODE_FADED ? RENDERABLE_OFF_CAMERA | RENDERABLE_SHADOWLESS : 0) |
        (node_flags & NODE_LOCKED ? RENDERABLE_UNPICKABLE : 0);
    if (node_flags & NODE_SELECTED)
        renderable_flags = (renderable_flags | RENDERABLE_SELECTED) &
                           (node_flags & NODE_FADED ? ~0U : ~(uint32_t)RENDERABLE_OFF_CAMERA);
    return renderable_flags;
}

static void hold_cut(Scene *scene, uint32_t slot, CachedMesh cut)
{
    U32Array *cuts = &scene->slots.cut_by_slot;
    if (cut || slot < cuts->count) {
        array_extend(cuts, (size_t)slot + 1);
        mesh_cache_hold(&scene->made.cache, &cuts->items[slot], cut);
    }
}

/* Fills the slot that `link` leads to, or a new one, and gives the link after it. */
static uint32_t *set_slot(Scene *scene, uint32_t *link, const Renderable *renderable,
                          CachedMesh cut)
{
    Frame *frame = &scene->frame;
    if (!*link)
        *link = 1 + frame_add(frame, renderable);
    else if (renderable->pose ||
             !bytes_equal((Bytes){(const uint8_t *)renderable, sizeof *renderable},
                          (Bytes){(const uint8_t *)&frame->renderables.items[*link - 1],
                                  sizeof *renderable}))
        frame_set(frame, *link - 1, renderable);
    hold_cut(scene, *link - 1, cut);
    return &scene->slots.next_by_slot.items[*link - 1];
}

/* Makes the object's chain of slots as long as it has renderables, reusing the slots it had. */
static void update_object(Scene *scene, Entity entity)
{
    FrameSlots *slots = &scene->slots;
    const Mesh *mesh = NULL;
    bool is_placeholder = false;
    if (is_shown(scene, entity)) {
        is_placeholder = scene_is_placeholder(scene, entity);
        mesh = is_placeholder ? library_find_mesh(&scene->library, shape_mesh_id(SHAPE_CUBE))
                              : scene_mesh(scene, entity);
    }
    uint32_t part_count = mesh ? mesh->part_count : 0;
    array_extend(&slots->next_by_slot, scene->frame.renderables.count + 2 * (size_t)part_count);

    uint32_t *link = &slots->first_by_entity.items[entity_index(entity)];
    for (uint32_t part = 0; part < part_count; part++) {
        Id material =
            is_placeholder ? PLACEHOLDER_MATERIAL_ID : scene_part_material(scene, entity, part);
        Renderable pieces[2];
        CachedMesh cut;
        pieces[0] = describe_part(scene, entity, mesh, part, material);
        pieces[0].flags = editor_flags(pieces[0].flags, scene_node(scene, entity)->flags);
        for (uint32_t i = 0, count = section_cut(scene, &scene->cutaway, pieces, &cut); i < count;
             i++)
            link = set_slot(scene, link, &pieces[i], cut);
    }
    while (*link) {
        uint32_t slot = *link - 1;
        frame_remove(&scene->frame, slot);
        hold_cut(scene, slot, 0);
        *link = slots->next_by_slot.items[slot];
        slots->next_by_slot.items[slot] = 0;
    }
}

static void update_all_with(Scene *scene, Component component)
{
    for (Query q = world_query(&scene->world, component); query_next(&q);)
        update_object(scene, q.entity);
}

/* Returns whether it has changed. */
static bool follow_section(Scene *scene)
{
    Cutaway before = scene->cutaway;
    scene->cutaway = section_find(scene, world_find(&scene->world, scene->viewer), NODE_UNSEEN);
    return before.fills != scene->cutaway.fills ||
           !glms_vec4_eqv(before.plane, scene->cutaway.plane);
}

void update_renderables(Scene *scene, const Changes *changes)
{
    const World *world = &scene->world;
    bool is_cut_anew = follow_section(scene);
    array_extend(&scene->slots.first_by_entity, world->slots.count);
    if (scene->frame.renderables.capacity < scene->hierarchy.present_count)
        array_reserve(&scene->frame.renderables, scene->hierarchy.present_count / 16 * 17);
    for (size_t i = 0; i < scene->hierarchy.refreshed.count; i++)
        update_object(scene, scene->hierarchy.refreshed.items[i]);

    for (size_t i = 0; i < changes->count; i++) {
        Change change = changes->items[i];
        if (hierarchy_misses(world, change,
                             COMPONENT_BIT(COMPONENT_MESH) | COMPONENT_BIT(COMPONENT_INSTANCE)))
            update_object(scene, change.entity);
    }
    for (size_t i = 0; i < scene->made.changed.count; i++)
        update_object(scene, scene->made.changed.items[i]);

    if (is_cut_anew)
        update_all_with(scene, COMPONENT_INSTANCE);
    if (scene->slots.mesh_revision != scene->library.mesh_revision || is_cut_anew)
        update_all_with(scene, COMPONENT_MESH);
    scene->slots.mesh_revision = scene->library.mesh_revision;
}

void update_posed_renderables(Scene *scene, bool is_all)
{
    const Mixer *mixer = &scene->mixer;
    if (follow_section(scene))
        update_all_with(scene, COMPONENT_MESH);
    for (size_t i = 0; i < mixer->drawn.count; i++)
        update_object(scene, mixer->drawn.items[i]);
    for (size_t i = 0; i < scene->skins.all.count; i++) {
        const Skin *skin = &scene->skins.all.items[i];
        if ((is_all || skin->moves) && !id_map_get(&mixer->is_mover, skin->entity))
            update_object(scene, skin->entity);
    }
    mesh_cache_trim(&scene->made.cache, &scene->library);
}

void describe_renderables(Scene *scene, Entity root, const Cutaway *cutaway, Frame *frame)
{
    for (Entity entity = scene_first(scene, root); entity;
         entity = scene_next(scene, entity, root)) {
        if (scene_node(scene, entity)->flags & NODE_UNRENDERED ||
            !scene_has_finite_matrix(scene, entity))
            continue;
        const Mesh *mesh = scene_mesh(scene, entity);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            Renderable pieces[2];
            pieces[0] =
                describe_part(scene, entity, mesh, part, scene_part_material(scene, entity, part));
            for (uint32_t i = 0, count = section_cut(scene, cutaway, pieces, &(CachedMesh){0});
                 i < count; i++)
                frame_add(frame, &pieces[i]);
        }
    }
}
