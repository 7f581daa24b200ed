/* map_names.h: what a picture is for, by the names that texture libraries give their files, such as
 * Wood049_1K_NormalGL.jpg or metal_plate_diff_2k.png. */
#pragma once

#include "assets/material.h"

typedef struct {
    uint32_t maps;   /* a bit for each MapKind that it serves as; 0 for none that Firefly has */
    bool is_directx; /* a normal map whose green points down */
    Bytes set;       /* what comes before the telling word; it borrows from the name */
} MapName;

MapName map_name_read(const char *file_name);
