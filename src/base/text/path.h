/* path.h: file names as text, with '/' between folders. Nothing here touches a disk. */
#pragma once

#include "base/bytes.h"

/* For "models/chair/Oak.PNG" these give "models/chair", "Oak.PNG", "Oak" and "PNG".
 * The results borrow from `path`, and are empty where it has no such part. */
Bytes path_folder(const char *path);
const char *path_file_name(const char *path);
Bytes path_stem(const char *path);
const char *path_extension(const char *path);

/* Ignores letter case. `extension` has no dot. */
bool path_has_extension(const char *path, const char *extension);
