#include "formats/format.h"
#include "formats/obj/obj.h"
#include "formats/obj/obj_twins.h"
#include "formats/obj/obj_write.h"

static bool parse(Reading *reading, FileContent content, Error *error)
{
    return obj_read_geometry(content, reading->path, reading->host, reading->out, reading->state,
                             error);
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    (void)error;
    obj_read_materials(reading->state, side);
    obj_part_twins(&reading->out->model);
    return true;
}

static void free_state(void *references)
{
    obj_references_free(references);
}

const Format obj_format = {parse, resolve, sizeof(ObjReferences), free_state, obj_write};
