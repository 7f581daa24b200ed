#include "support/textured_lamp.h"

void import_lamp(FakeHost *host)
{
    fake_files_put(&host->dropped, "lamp.obj", "mtllib lamp.mtl\no Shade\nusemtl Silk\n" TRIANGLE);
    fake_files_put(&host->dropped, "lamp.mtl", "newmtl Silk\nmap_Kd weave.hdr\n");
    fake_files_put(&host->dropped, "weave.hdr", PICTURE);
    fake_host_run(host,
                  "{'op':'import.dropped','source':1,'files':['lamp.obj','lamp.mtl','weave.hdr']}");
}

void start_with_lamp(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    import_lamp(host);
    fake_host_run(host, "{'op':'save','file':'Room'}");
}

bool lamp_is_textured(FakeHost *host)
{
    const Json *image =
        fake_host_try(host, "{'op':'get','target':'Silk','field':'material.base_color_map.image'}");
    return json_is(image, JSON_STRING);
}

const char *row_text(FakeHost *host, const char *kind, const char *name, const char *key)
{
    const Json *rows = fake_host_run(host, "{'op':'assets','folders':true}");
    const Json *found = NULL;
    for (size_t i = 0; i < json_length(rows); i++) {
        const Json *row = json_at(rows, i);
        if (strcmp(json_get(row, "kind")->string, kind) == 0 &&
            strcmp(json_get(row, "name")->string, name) == 0) {
            assert_null(found);
            found = row;
        }
    }
    assert_non_null(found);
    return json_string_or(json_get(found, key), "");
}

const char *shown_rows(FakeHost *host)
{
    const Json *rows = fake_host_run(host, "{'op':'assets','folders':true}");
    const char *text = "";
    for (size_t i = 0; i < json_length(rows); i++) {
        const Json *row = json_at(rows, i);
        bool is_deleted = strcmp(json_get(row, "kind")->string, "trash") == 0;
        text = arena_format(&host->arena, "%s%s%s:%s", text, i ? " " : "",
                            is_deleted ? "trash" : json_get(row, "folder")->string,
                            json_get(row, "name")->string);
    }
    return text;
}

const char *stored_names(FakeHost *host)
{
    const char *text = "";
    file_list_source(&host->files); /* sorts it */
    for (size_t i = 0; i < host->files.count; i++)
        if (!bytes_starts_with(bytes_of(host->files.items[i].name), ".firefly/"))
            text = arena_format(&host->arena, "%s%s%s", text, *text ? " " : "",
                                host->files.items[i].name);
    return text;
}
