#include "formats/3mf/threemf.h"

#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/uri.h"

const char *xml_attribute(const char *const *attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        const char *colon = strchr(*attributes, ':');
        if (strcmp(colon ? colon + 1 : *attributes, name) == 0)
            return attributes[1];
    }
    return NULL;
}

/* Letter case does not count, and either side may be percent-encoded. */
static Id path_key(Package *package, const char *path)
{
    Id key = 0;
    for (Bytes rest = uri_decode_percents(bytes_of(path + (*path == '/')), &package->arena);
         rest.size;)
        key = id_derive(key, text_lower_case(utf8_take(&rest)));
    return key;
}

bool package_find_file(Package *package, const char *path, uint32_t *file, Error *error)
{
    for (size_t i = package->file_by_path.count ? package->files->count : 0;
         i < package->files->count; i++)
        id_map_put(&package->file_by_path, path_key(package, package->files->items[i].name),
                   (uint32_t)i + 1);
    uint32_t number = id_map_get(&package->file_by_path, path_key(package, path));
    *file = number - 1;
    return number || error_set(error, "%.200s is not in the package", path);
}

bool package_want_part(Package *package, const char *path, uint32_t *file, Error *error)
{
    if (!package_find_file(package, path, file, error))
        return false;
    if (!id_map_get(&package->is_listed, *file))
        array_push(&package->parts, *file);
    id_map_put(&package->is_listed, *file, 1);
    return true;
}
