#include "formats/format.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/write/gltf_write.h"

typedef struct {
    GltfDocument document;
    FileContent text; /* a main file that only the document points into */
} GltfState;

static bool parse(Reading *reading, FileContent content, Error *error)
{
    GltfState *state = reading->state;
    bool ok = gltf_parse(content.bytes, &state->document, error);
    if (state->document.binary_chunk.data)
        array_push(&reading->out->contents, content);
    else
        state->text = content;
    return ok;
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    return gltf_read_model(&((GltfState *)reading->state)->document, reading->host, side, error);
}

static void free_state(void *pointer)
{
    GltfState *state = pointer;
    gltf_document_free(&state->document);
    file_content_release(&state->text);
}

const Format gltf_format = {parse, resolve, sizeof(GltfState), free_state, gltf_write};
