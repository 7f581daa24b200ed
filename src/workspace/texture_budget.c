#include "workspace/texture_budget.h"

#include "io/notice.h"

enum { ANY_SIDE = 1 << 16 };

static bool is_counted(const ImageAsset *image)
{
    return image->name && !image_format_is_hdr(image->encoded.format);
}

static uint64_t size_within(EncodedImage image, uint32_t side)
{
    while (MAX(image.width, image.height) > side) {
        image.width = MAX(image.width / 2, 1);
        image.height = MAX(image.height / 2, 1);
    }
    return (uint64_t)4 * image.width * image.height;
}

/* Images that are still being decoded count too, so that the first need not be halved again. */
uint32_t texture_budget_side(const Workspace *workspace)
{
    const Library *library = &workspace->scene->library;
    for (uint32_t side = ANY_SIDE;; side /= 2) {
        uint64_t total = 0;
        for (size_t i = 1; workspace->texture_budget && i < library->images.count; i++)
            if (is_counted(&library->images.items[i]))
                total += size_within(library->images.items[i].encoded, side);
        if (total <= workspace->texture_budget || side == 1)
            return side;
    }
}

void texture_budget_admit(Workspace *workspace, Id image, Pixels pixels)
{
    Library *library = &workspace->scene->library;
    library_set_pixels(library, library_image_handle(library, image), pixels);
    uint32_t side = texture_budget_side(workspace);
    for (uint32_t i = 1; side < ANY_SIDE && i < library->images.count; i++) {
        const ImageAsset *asset = &library->images.items[i];
        while (is_counted(asset) && MAX(asset->pixels.width, asset->pixels.height) > side)
            library_halve_pixels(library, (ImageHandle){i});
    }
    if (side < ANY_SIDE && side != workspace->texture_side)
        notice_send(
            workspace->tasks, NOTICE_INFO,
            "The textures would take more than %u MB, so this page shows and renders them "
            "at up to %u pixels a side. Exports and the firefly program keep their full size.",
            (unsigned)(workspace->texture_budget >> 20), side);
    workspace->texture_side = side;
}
