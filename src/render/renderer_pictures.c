/* The pictures that a renderer has under way beside its viewport. picture.c draws them. */
#include "render/renderer_state.h"

bool renderer_picture(Renderer *renderer, const Frame *frame, int width, int height, int samples,
                      Pixels *out, Error *error)
{
    Picture *picture = picture_begin((PictureDesc){width, height, samples, PIXELS_RGBA8}, error);
    while (picture && picture_step(picture, &renderer->resources, frame) < 1)
        continue;
    return picture && picture_end(picture, &renderer->resources, out, error);
}

bool renderer_picture_begin(Renderer *renderer, PictureDesc desc, Error *error)
{
    renderer_picture_drop(renderer);
    renderer->picture = picture_begin(desc, error);
    return renderer->picture != NULL;
}

float renderer_picture_step(Renderer *renderer, const Frame *frame)
{
    return renderer->picture ? picture_step(renderer->picture, &renderer->resources, frame) : 1;
}

bool renderer_has_picture(const Renderer *renderer)
{
    return renderer->picture != NULL;
}

void renderer_picture_drop(Renderer *renderer)
{
    picture_free(renderer->picture, &renderer->resources.gpu);
    renderer->picture = NULL;
}

bool renderer_picture_end(Renderer *renderer, Pixels *out, Error *error)
{
    Picture *picture = renderer->picture;
    renderer->picture = NULL;
    return picture ? picture_end(picture, &renderer->resources, out, error)
                   : error_set(error, "the picture was lost with the graphics context");
}

bool renderer_snapshot_begin(Renderer *renderer, const Frame *frame, PictureDesc desc, Error *error)
{
    picture_free(renderer->snapshot, &renderer->resources.gpu);
    renderer->snapshot = picture_begin(desc, error);
    if (renderer->snapshot)
        for (int i = 0; i < desc.samples; i++)
            picture_step(renderer->snapshot, &renderer->resources, frame);
    return renderer->snapshot != NULL;
}

bool renderer_snapshot_end(Renderer *renderer, Pixels *out, Error *error)
{
    Picture *snapshot = renderer->snapshot;
    renderer->snapshot = NULL;
    if (!snapshot)
        return error_set(error, "no snapshot was begun");
    picture_step(snapshot, &renderer->resources, NULL); /* the last step only reads */
    return picture_end(snapshot, &renderer->resources, out, error);
}
