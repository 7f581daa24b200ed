#include "formats/side_files/name_fold.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"

Id name_folded_hash(Bytes name)
{
    Id hash = 0;
    while (name.size) {
        LetterParts parts = text_take_apart(utf8_take(&name));
        for (uint32_t i = 0; i < parts.count; i++)
            hash = id_derive(hash, parts.code_points[i]);
    }
    return hash;
}

Id file_name_folded_hash(const char *path)
{
    return name_folded_hash(bytes_of(path_file_name(path)));
}
