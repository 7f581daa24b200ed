#include "editor/overlay/animation_marks.h"

#include "scene/animation/timeline.h"

/* More would only hide the scene. */
enum { MOST_JOINTS = 1500, MOST_PATHS = 16, PATH_SEGMENTS = 160 };

#define COLOR_JOINT 0x7FD6E8FFU

static void draw_dot(OverlayDraw pen, Vec3 point, float radius)
{
    Vec2 pixel;
    if (!view_project(pen.view, point, &pixel))
        return;
    uint32_t color = pen.color;
    pen.color = COLOR_DARK;
    overlay_draw_disc(&pen, pixel, radius + 1.2F);
    pen.color = color;
    overlay_draw_disc(&pen, pixel, radius);
}

static void list_joints(const Scene *scene, IdMap *is_joint, EntityArray *joints)
{
    for (size_t i = 0; i < scene->skins.all.count && joints->count < MOST_JOINTS; i++) {
        const Skin *skin = &scene->skins.all.items[i];
        for (uint32_t j = 0; j < skin->mesh.rig->joint_count; j++) {
            Entity joint = skin->joints[j];
            if (scene_is_present(scene, joint) &&
                !(scene_node(scene, joint)->flags & NODE_UNSEEN) && !id_map_get(is_joint, joint)) {
                id_map_put(is_joint, joint, 1);
                array_push(joints, joint);
            }
        }
    }
}

void joints_draw(const Scene *scene, const View *view, Overlay *overlay)
{
    IdMap is_joint = {0};
    EntityArray joints = {0};
    list_joints(scene, &is_joint, &joints);
    OverlayDraw pen = {overlay, view, with_opacity(COLOR_JOINT, 0xB0), 1.6F};
    for (size_t i = 0; i < joints.count; i++) {
        Entity parent = scene_node(scene, joints.items[i])->parent;
        if (id_map_get(&is_joint, parent))
            overlay_draw_world_line(&pen, mat4_translation(world_matrix(scene, parent)),
                                    mat4_translation(world_matrix(scene, joints.items[i])));
    }
    for (size_t i = 0; i < joints.count; i++) {
        Entity joint = joints.items[i];
        pen.id = scene_node(scene, joint)->flags & NODE_LOCKED ? 0 : (int32_t)joint;
        pen.color =
            world_has(&scene->world, joint, COMPONENT_SELECTED) ? COLOR_SELECTED : COLOR_JOINT;
        draw_dot(pen, mat4_translation(world_matrix(scene, joint)), 3.5F);
    }
    id_map_free(&is_joint);
    array_free(&joints);
}

static Vec3 point_on_path(const Curve *curve, Mat4 world_from_parent, float seconds)
{
    Vec3 position;
    curve_sample(curve, seconds, position.raw);
    return mat4_point(world_from_parent, position);
}

/* From key to key, so that corners are not cut. */
static void draw_path(OverlayDraw pen, const Curve *curve, Mat4 world_from_parent)
{
    bool is_curved = curve->interpolation == INTERPOLATION_CUBIC;
    uint32_t steps = is_curved ? MAX(PATH_SEGMENTS / curve->key_count, 1) : 1;
    Vec3 from = point_on_path(curve, world_from_parent, 0);
    for (uint32_t key = 0; key + 1 < curve->key_count; key++) {
        for (uint32_t step = 1; step <= steps; step++) {
            float seconds =
                glm_lerp(curve->times[key], curve->times[key + 1], (float)step / (float)steps);
            Vec3 to = point_on_path(curve, world_from_parent, seconds);
            overlay_draw_world_line(&pen, from, to);
            from = to;
        }
    }
    pen.color = COLOR_NEUTRAL;
    for (uint32_t key = 0; key < curve->key_count && curve->key_count < PATH_SEGMENTS; key++)
        draw_dot(pen, point_on_path(curve, world_from_parent, curve->times[key]), 2.5F);
}

void motion_paths_draw(const Scene *scene, const View *view, Overlay *overlay)
{
    const Clip *clip = scene->mixer.stage ? scene->mixer.stage->clip : NULL;
    size_t count = 0;
    for (uint32_t i = 0; clip && i < clip->track_count && count < MOST_PATHS; i++) {
        const Track *track = &clip->tracks[i];
        if (track->component != COMPONENT_TRANSFORM || track->rows != TRANSFORM_POSITION)
            continue;
        Entity entity = world_find(&scene->world, track->target);
        if (!world_has(&scene->world, entity, COMPONENT_SELECTED) ||
            track->target == view->camera || !scene_is_present(scene, entity))
            continue;
        draw_path((OverlayDraw){overlay, view, with_opacity(COLOR_SELECTED, 0xC0), 1.5F},
                  &track->curve, world_matrix(scene, scene_node(scene, entity)->parent));
        count++;
    }
}
