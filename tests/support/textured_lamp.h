/* textured_lamp.h: where the tests of folders, dependencies and the trash start from. */
#pragma once

#include "support/fake_host.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
#define PICTURE "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nabcd"

/* Imports and places lamp.obj, whose lamp.mtl has the material "Silk" with the map weave.hdr. */
void import_lamp(FakeHost *host);

/* Room.ffscene is saved and open, and holds that lamp. */
void start_with_lamp(FakeHost *host);

/* Whether the lamp is loaded, with its texture. */
bool lamp_is_textured(FakeHost *host);

/* One member of the only row of `assets` with this kind and name. */
const char *row_text(FakeHost *host, const char *kind, const char *name, const char *key);

/* What the panel shows, as "folder:name" for each row, with spaces between. */
const char *shown_rows(FakeHost *host);

/* The names of all files outside .firefly, sorted, with spaces between. */
const char *stored_names(FakeHost *host);
