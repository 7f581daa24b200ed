#include "scene/drafting/ink.h"

#include "scene/drafting/dimensions.h"
#include "scene/drafting/section.h"

/* The lettering is drawn as for a picture of this height, whatever the real one has. */
enum { SHEET_HEIGHT = 540, CAP_STEPS = 4 };

/* Just in front of all that can be seen. With depth of field, it is where that is sharp. */
static float sheet_depth(const Frame *frame)
{
    const Lens *lens = &frame->camera.lens;
    Box bounds = frame_bounds(frame);
    float nearest = lens->far_clip;
    for (int corner = 0; !box_is_empty(bounds) && corner < 8; corner++)
        nearest = MIN(nearest, camera_depth(&frame->camera, box_corner(bounds, corner)));
    return lens->aperture_radius > 0 ? lens->focus_distance
                                     : MAX(0.98F * nearest, 1.05F * lens->near_clip + 1e-4F);
}

/* Each line is a fan around its two round ends. Y is flipped, to go up. */
static Geometry trace_lines(const Overlay *overlay, uint32_t color, Arena *arena)
{
    MeshBuilder builder = {0};
    for (size_t n = 0; n < overlay->count; n++) {
        const OverlayShape *line = &overlay->items[n];
        Vec2 way = glms_vec2_sub(line->points[1], line->points[0]);
        size_t first = builder.positions.count;
        for (int i = 0; line->color == color && i < 2 * (CAP_STEPS + 1); i++) {
            int end = i > CAP_STEPS;
            float angle = atan2f(way.y, way.x) + GLM_PIf * ((float)(i - end) / CAP_STEPS + 0.5F);
            Vec2 at = line->points[end];
            mesh_builder_vertex(&builder,
                                VEC3(at.x + cosf(angle) * line->width / 2,
                                     -at.y - sinf(angle) * line->width / 2, 0),
                                vec3_axis(2), at);
            if (i >= 2)
                mesh_builder_triangle(&builder, first, first + (size_t)i, first + (size_t)i - 1);
        }
    }
    return mesh_builder_finish(&builder, arena);
}

static void add_layer(Scene *scene, const Overlay *overlay, Id material, float depth, Frame *frame)
{
    MeshCache *cache = &scene->made.cache;
    Id key = id_derive_bytes(material, overlay->items, overlay->count * sizeof(OverlayShape));
    if (!mesh_cache_find(cache, key)) {
        Arena arena = {0};
        Geometry geometry = trace_lines(overlay, (uint32_t)material, &arena);
        mesh_cache_add(cache, &scene->library, key, (Mesh){.name = "", .part_count = 1}, &geometry);
        arena_free(&arena);
    }
    const Camera *camera = &frame->camera;
    float pixel = camera_pixel_size(
        camera, vec3_along(camera_position(camera), camera_forward(camera), depth),
        VEC2(SHEET_HEIGHT, SHEET_HEIGHT));
    Pose pose = {VEC3(-pixel * SHEET_HEIGHT / 2, pixel * SHEET_HEIGHT / 2, -depth), QUAT_IDENTITY,
                 glms_vec3_broadcast(pixel)};
    frame_add(frame,
              &(Renderable){glms_mat4_mul(camera->world_from_view, pose_matrix(pose)),
                            mesh_cache_get(cache, mesh_cache_find(cache, key))->parts->geometry,
                            library_material_handle(&scene->library, material),
                            .flags = RENDERABLE_CAMERA_ONLY | RENDERABLE_SHADOWLESS});
}

void ink_add_dimensions(Scene *scene, Entity camera, Frame *frame)
{
    Overlay overlay = {0};
    Sheet sheet = {&overlay,          &frame->camera,  VEC2(SHEET_HEIGHT, SHEET_HEIGHT),
                   scene_unit(scene), INK_MATERIAL_ID, PAPER_MATERIAL_ID};
    Measurement measurement;
    for (Query q = world_query(&scene->world, COMPONENT_DIMENSION); query_next(&q);)
        if (drafting_is_shown(scene, q.entity, camera, NODE_UNRENDERED) &&
            dimension_measure(scene, q.entity, &measurement))
            measurement_draw(&measurement, &sheet);
    if (overlay.count) {
        float depth = sheet_depth(frame);
        add_layer(scene, &overlay, PAPER_MATERIAL_ID, 1.01F * depth, frame);
        add_layer(scene, &overlay, INK_MATERIAL_ID, depth, frame);
    }
    array_free(&overlay);
}
