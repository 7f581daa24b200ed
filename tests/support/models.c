#include "support/models.h"

#include "native/codecs/codecs.h"
#include "native/model_files.h"

void add_text(FileList *files, const char *name, const char *text)
{
    file_list_add(files, name, bytes_of(text));
}

void add_fixture(FileList *files, const char *name, const char *path)
{
    Buffer content = test_read_file(path);
    file_list_take(files, name, &content);
}

static bool try_import(FileList *files, const char *name, ImportedModel *imported, Error *error)
{
    return import_model(name, &(ImportHost){file_list_source(files), &native_codecs}, imported,
                        error);
}

ImportedModel import_listed(FileList *files, const char *name)
{
    ImportedModel imported = {0};
    Error error;
    if (!try_import(files, name, &imported, &error))
        fail_msg("refused: %s", error.message);
    check_model(&imported.model);
    return imported;
}

ImportedModel import_fixture(const char *path)
{
    ImportedModel imported = {0};
    Error error;
    if (!import_from_disk(path, &imported, &error))
        fail_msg("refused: %s", error.message);
    check_model(&imported.model);
    return imported;
}

ImportedModel import_text(const char *name, const char *text)
{
    FileList files = {0};
    add_text(&files, name, text);
    ImportedModel imported = import_listed(&files, name);
    file_list_free(&files); /* a model does not point into text */
    return imported;
}

void assert_listed_refused(FileList *files, const char *name, const char *cause)
{
    ImportedModel imported;
    Error error = {0};
    if (try_import(files, name, &imported, &error))
        fail_msg("accepted, though %s", cause);
    assert_contains(error.message, cause);
}

void assert_text_refused(const char *name, const char *text, const char *cause)
{
    FileList files = {0};
    add_text(&files, name, text);
    assert_listed_refused(&files, name, cause);
    file_list_free(&files);
}

void assert_warns(const Warnings *warnings, const char *part)
{
    Buffer all = {0};
    for (size_t i = 0; i < warnings->count; i++)
        buffer_format(&all, "%s\n", warnings->items[i]);
    assert_contains(buffer_string(&all), part);
    buffer_free(&all);
}

const ModelNode *node_named(const Model *model, const char *name)
{
    for (uint32_t i = 0; i < model->node_count; i++)
        if (strcmp(model->nodes[i].name, name) == 0)
            return &model->nodes[i];
    fatal("no node is called %s", name);
}

const Material *material_named(const Model *model, const char *name)
{
    for (uint32_t i = 0; i < model->material_count; i++)
        if (strcmp(model->materials[i].name, name) == 0)
            return &model->materials[i].values;
    fatal("no material is called %s", name);
}

const Geometry *geometry_of(const Model *model, const char *node_name, uint32_t part)
{
    int32_t mesh = node_named(model, node_name)->mesh;
    ASSERT(mesh != MODEL_NONE && part < model->meshes[mesh].part_count);
    return &model->geometries[model->parts[model->meshes[mesh].first_part + part].geometry];
}

void assert_indices(const Geometry *geometry, const uint32_t *expected, size_t count)
{
    assert_int_equal(geometry->index_count, count);
    assert_memory_equal(geometry->indices, expected, count * sizeof *expected);
}
