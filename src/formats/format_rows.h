/* format_rows.h: the formats of models, one row for each extension.
 *
 * A row has the extension, the Format that reads and writes it, and what the Export dialog calls
 * it, or NULL if it is only read; the flags of ModelFileType may follow. It is a macro so that the
 * editor can know the extensions without linking the readers, which the page downloads only when a
 * file needs one. */
#pragma once

#define FORMAT_ROWS(ROW)                                                                           \
    ROW("glb", gltf_format, "glTF in one file (.glb)", .holds_all = true)                          \
    ROW("gltf", gltf_format, "glTF with side files (.gltf, in a zip)", .holds_all = true)          \
    ROW("obj", obj_format, "OBJ with MTL and textures (.obj, in a zip)", .has_no_unit = true)      \
    ROW("fbx", fbx_format, NULL)                                                                   \
    ROW("stl", stl_format, "STL, shapes alone (.stl)", .has_no_unit = true, .has_no_up = true)     \
    ROW("ply", ply_format, "PLY, one mesh with colours (.ply)", .has_no_unit = true,               \
        .has_no_up = true)                                                                         \
    ROW("3mf", threemf_format, "3MF, for printing (.3mf)")

/* The same for those that are only written. */
#define WRITTEN_FORMAT_ROWS(ROW)                                                                   \
    ROW("usdz", usdz_format, "USDZ, for AR on iPhones (.usdz)", .is_only_written = true)           \
    ROW("html", page_format, "A web page (.html)", .holds_all = true, .is_only_written = true)

/* String literals: ".glb, .gltf, .obj, " and " *.glb *.gltf *.obj". */
#define FORMAT_AS_LISTED(extension, ...) "." extension ", "
#define FORMAT_AS_PATTERN(extension, ...) " *." extension
#define MODEL_EXTENSIONS FORMAT_ROWS(FORMAT_AS_LISTED)
#define MODEL_PATTERNS FORMAT_ROWS(FORMAT_AS_PATTERN)
