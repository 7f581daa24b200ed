#include "formats/image/image_stb.h"

#include <limits.h>
#include <stb/stb_image.h>

bool image_decode_with_stb(EncodedImage image, Pixels *pixels, Error *error)
{
    if (image.bytes.size > INT_MAX)
        return error_set(error, "the image is larger than the limit of 2 GB");
    const uint8_t *bytes = image.bytes.data;
    int size = (int)image.bytes.size;
    int width, height, channels;

    /* The limits were checked against our reading of the header, so stb has to read it the same. */
    if (!stbi_info_from_memory(bytes, size, &width, &height, &channels) ||
        width != (int)image.width || (height != (int)image.height && height != -(int)image.height))
        return error_set(error,
                         "the image's header is damaged, or of a kind that is not supported");

    bool is_hdr = image.format == IMAGE_HDR;
    void *data = is_hdr ? (void *)stbi_loadf_from_memory(bytes, size, &width, &height, &channels, 3)
                        : (void *)stbi_load_from_memory(bytes, size, &width, &height, &channels, 4);
    if (!data) {
        const char *reason = stbi_failure_reason();
        return error_set(error, "the image cannot be decoded (%s)", reason ? reason : "damaged");
    }
    *pixels =
        (Pixels){data, is_hdr ? PIXELS_RGB_F32 : PIXELS_RGBA8, (uint32_t)width, (uint32_t)height};
    return true;
}
