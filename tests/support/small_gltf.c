#include "support/small_gltf.h"

FileList gltf_files(const char *members)
{
    static const struct {
        float positions[9];
        float not_finite[3];
        uint8_t indices[12];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0}, {NAN, 0, 0}, {0, 1, 2, 3, 0x80, 0x81, 0x7F}};
    Buffer text = {0};
    buffer_format(&text, "{'asset':{'version':'2.0'},%s}", members);
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    FileList files = {0};
    file_list_take(&files, "model/a.gltf", &text);
    file_list_add(&files, "model/a.bin", (Bytes){(const uint8_t *)&data, sizeof data});
    add_text(&files, "private.bin", "not the model's");
    return files;
}
