/* field_path.h: the dotted names by which commands and keys address a value, such as "name",
 * "transform.position.y" or "material.base_color_map.image". */
#pragma once

#include "scene/components.h"

typedef struct {
    Component component;
    FieldMask rows; /* of the component's table that the path lies in; what an override covers */
    Field leaf;     /* the value named, with its offset counted from the start of the component */
    Field whole;    /* the same, or the vector or colour that the leaf is one number of */
    bool is_angles; /* it lies in transform.angles */

    /* The rest of the text after a FIELD_JSON, as "Smile" in "mesh.weights.Smile", or NULL. */
    const char *member;
} FieldPath;

/* A component's key alone names all of it, as a group. */
bool field_path_parse(const char *text, FieldPath *path, Error *error);

/* Fails, with a list of the keys that the table does have. */
bool fields_report_unknown(const FieldTable *table, Bytes key, Error *error);
