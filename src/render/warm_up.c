#include "render/warm_up.h"

#include "assets/shapes/shapes.h"
#include "render/view_renderer.h"

enum { SIDE = 16 };

void warm_up(Resources *resources, const Frame *empty)
{
    const Mesh *cube = library_find_mesh(empty->library, shape_mesh_id(SHAPE_CUBE));
    if (!cube)
        return;
    GeometryHandle geometry = cube->parts[0].geometry;
    Frame frame;
    frame_init(&frame, empty->library);
    frame_add(&frame, &(Renderable){MAT4_IDENTITY, geometry, .flags = RENDERABLE_SELECTED});
    frame.camera = camera_framing(library_geometry(frame.library, geometry)->bounds, 1);
    frame.environment = empty->environment;
    frame.sky_image = empty->sky_image;
    frame.shows_grid = empty->shows_grid;

    ViewRenderer *view_renderer = NEW(ViewRenderer, 1);
    resources_bind_sky(resources, &frame, SKY_FINISHED);
    ViewDesc desc = {.picture_size = VEC2(SIDE, SIDE),
                     .window = {0, 0, SIDE, SIDE},
                     .pixel_ratio = 1,
                     .sample_count = 1,
                     .is_viewport = true};
    view_renderer_prepare(view_renderer, resources, &frame, desc);
    view_renderer_draw_sample(view_renderer, resources, &frame);
    glFlush();
    view_renderer_free(view_renderer, &resources->gpu);
    memory_free(view_renderer);
    frame_free(&frame);
}
