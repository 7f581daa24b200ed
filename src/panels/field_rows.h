/* field_rows.h: a component's field table as rows of controls, for one entity or for many. */
#pragma once

#include "edit/command/command.h"
#include "edit/command/field_access.h"

/* Writes a list with a row for each field that applies. The first of `holders`, which must all have
 * the component, gives the values, and a value that they do not all share is null.
 * web/panels/inspector/types.ts has the shapes of the rows. */
void field_rows_write(Call *call, const EntityArray *holders, Component component);

/* One field of `component` in a few words. It lives in the call's arena or the scene. */
const char *field_rows_text(Call *call, const Field *field, const void *component);
