# Programs that only the docs need. None is built unless it is asked for by name.

# The figure generator. omissions.c stands between the engine and each function wrapped here.
file(GLOB figure_sources CONFIGURE_DEPENDS docs/figures/*.c)
add_executable(figures EXCLUDE_FROM_ALL ${figure_sources})
target_link_libraries(figures PRIVATE native)
foreach(wrapped compass_draw glCullFace resources_run_filter emitters_sample emitters_pdf bsdf_evaluate)
  target_link_options(figures PRIVATE LINKER:--wrap=${wrapped})
endforeach()

# `firefly` as docs/add-a-component.md leaves it. The patch goes onto copies of its three files, and
# all that can see a component is compiled again, unoptimised, and linked ahead of the libraries.
set(patch ${CMAKE_SOURCE_DIR}/examples/light-ring.patch)
set(patched_root ${CMAKE_BINARY_DIR}/light_ring)
set(originals src/scene/components.h src/scene/components.c src/scene/systems.c)
list(TRANSFORM originals PREPEND ${patched_root}/ OUTPUT_VARIABLE patched)
add_custom_command(OUTPUT ${patched} DEPENDS ${originals} ${patch} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${patched_root}/src/scene
  COMMAND ${CMAKE_COMMAND} -E copy ${originals} ${patched_root}/src/scene
  COMMAND patch --quiet --force -p1 -d ${patched_root} -i ${patch}
  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})

file(GLOB_RECURSE users RELATIVE ${CMAKE_SOURCE_DIR} CONFIGURE_DEPENDS
  src/scene/*.c src/edit/*.c src/editor/*.c src/panels/*.c src/workspace/*.c src/document/*.c
  src/picture/*.c src/app/*.c src/native/*.c)
list(REMOVE_ITEM users ${originals})
list(FILTER users EXCLUDE REGEX "^src/native/(server/|library/|render/render_raster)")
add_executable(firefly_light_ring EXCLUDE_FROM_ALL ${users} ${patched})
target_include_directories(firefly_light_ring BEFORE PRIVATE ${patched_root}/src)
target_compile_options(firefly_light_ring PRIVATE -O0)
# Most of the time would go into parsing cglm. A header that comes first needs the feature macro too.
target_precompile_headers(firefly_light_ring PRIVATE src/math/linear.h)
target_compile_definitions(firefly_light_ring PRIVATE _GNU_SOURCE=)
target_link_libraries(firefly_light_ring PRIVATE native)
set_target_properties(firefly_light_ring PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# `firefly` as docs/add-a-format.md leaves it: two new files, and a patch that adds their two rows.
set(patch ${CMAKE_SOURCE_DIR}/examples/extending/rows.patch)
set(patched_root ${CMAKE_BINARY_DIR}/extended)
set(originals src/formats/format_rows.h src/edit/commands/edit_commands.c)
list(TRANSFORM originals PREPEND ${patched_root}/ OUTPUT_VARIABLE patched)
add_custom_command(OUTPUT ${patched} DEPENDS ${originals} ${patch} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${patched_root}
  COMMAND cp --parents ${originals} ${patched_root}
  COMMAND patch --quiet --force -p1 -d ${patched_root} -i ${patch}
  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
add_library(extensions OBJECT EXCLUDE_FROM_ALL examples/extending/tri_format.c
  examples/extending/lift_commands.c)
target_link_libraries(extensions PRIVATE engine)
add_executable(firefly_extended EXCLUDE_FROM_ALL ${patched} src/formats/format.c
  src/formats/file_types.c src/native/cli/main.c)
target_include_directories(firefly_extended BEFORE PRIVATE ${patched_root}/src)
target_link_libraries(firefly_extended PRIVATE extensions native)
set_target_properties(firefly_extended PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
