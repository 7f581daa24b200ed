#include "formats/image/image_stb.h"

#include "base/memory.h"
#include "base/text/number.h"
#include "math/linear.h"

#include <limits.h>
#include <stb/stb_image.h>

static bool decode(EncodedImage image, Pixels *pixels, Error *error)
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

/* stb_image knows only rows from the top left, and passes over "EXPOSURE=", by which the values
 * have been multiplied. */
static bool decode_radiance(EncodedImage image, Pixels *pixels, Error *error)
{
    double exposure = 1, factor;
    Bytes rest = image.bytes;
    for (Bytes line; (line = bytes_take_until(&rest, '\n')).size;)
        if (bytes_is(bytes_take_until(&line, '='), "EXPOSURE") &&
            number_parse(bytes_trim(line), &factor) && factor > 0)
            exposure *= factor;
    size_t y_at = (size_t)(rest.data - image.bytes.data), x_at = y_at;
    while (x_at + 1 < image.bytes.size && image.bytes.data[x_at + 1] != 'X')
        x_at++;
    bool flips_y = image.bytes.data[y_at] == '+', flips_x = image.bytes.data[x_at] == '-';
    uint8_t *copy = flips_x || flips_y ? memory_copy(image.bytes.data, image.bytes.size) : NULL;
    if (copy) {
        copy[y_at] = '-';
        copy[x_at] = '+';
        image.bytes.data = copy;
    }
    bool ok = decode(image, pixels, error);
    if (ok)
        pixels_orient(pixels, (flips_x ? ORIENT_FLIP_X : 0) | (flips_y ? ORIENT_FLIP_Y : 0));
    float *values = ok && exposure != 1 ? pixels->data : NULL;
    for (size_t i = 0; values && i < (size_t)3 * image.width * image.height; i++)
        values[i] = (float)fmin(values[i] / CLAMP(exposure, 1e-30, 1e30), FLT_MAX);
    memory_free(copy);
    return ok;
}

bool image_decode_with_stb(EncodedImage image, Pixels *pixels, Error *error)
{
    if (image.format == IMAGE_KTX2)
        return error_set(error, "a KTX2 picture needs the Basis transcoder, and only the editor's "
                                "viewport and renders have that");
    return (image.format == IMAGE_HDR ? decode_radiance : decode)(image, pixels, error);
}
