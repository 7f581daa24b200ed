/* file_types.h: what can be imported, judged by a file's extension in any letter case. */
#pragma once

#include "base/base.h"

/* obj, gltf and glb. These are also what can be exported. */
bool import_is_model(const char *path);

/* png, jpg, jpeg, webp, gif, bmp, tga and hdr. */
bool import_is_image(const char *path);

/* "TIFF" and the like, for a picture in a format that models use but Firefly does not read. NULL
 * for any other file. */
const char *import_unread_image_format(const char *path);
