/* models.h: importing models from text and fixtures, for the tests of formats. */
#pragma once

#include "formats/export.h"
#include "formats/import.h"
#include "support/exercise.h"
#include "support/test.h"

#define FEATURES "tests/fixtures/features/"
#define IMAGES "tests/fixtures/images/"

void add_text(FileList *files, const char *name, const char *text);
void add_fixture(FileList *files, const char *name, const char *path);

/* These fail the test if the file is refused. Free `files` after the model. */
ImportedModel import_listed(FileList *files, const char *name);
ImportedModel import_fixture(const char *path);
ImportedModel import_text(const char *name, const char *text);

/* These fail the test unless the file is refused, with a message that holds `cause`. */
void assert_listed_refused(FileList *files, const char *name, const char *cause);
void assert_text_refused(const char *name, const char *text, const char *cause);

/* The same for two models with the same content. */
uint64_t model_hash(const Model *model);

void assert_warns(const Warnings *warnings, const char *part);

/* These fail the test if there is none of that name. */
const ModelNode *node_named(const Model *model, const char *name);
const Material *material_named(const Model *model, const char *name);
const Geometry *geometry_of(const Model *model, const char *node_name, uint32_t part);

void assert_indices(const Geometry *geometry, const uint32_t *expected, size_t count);

#define ASSERT_INDICES(geometry, ...)                                                              \
    assert_indices(geometry, (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))
