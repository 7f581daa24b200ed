# Each folder of src/wasm is one module, build/wasm/NAME.mjs with NAME.wasm beside it. The page
# downloads only `engine` before its first frame; the others load in workers when needed.
file(GLOB shared_sources CONFIGURE_DEPENDS src/wasm/*.c)
file(GLOB entries LIST_DIRECTORIES true CONFIGURE_DEPENDS src/wasm/*)

# Starting emcc takes as long as compiling a file, so ask it once how it calls Clang, and do that.
execute_process(COMMAND ${CMAKE_C_COMPILER} -v -E ${CMAKE_SOURCE_DIR}/src/base/base.c
  -I${CMAKE_SOURCE_DIR}/src OUTPUT_QUIET ERROR_VARIABLE trial)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE clang_flags
  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(clang_flags AND trial MATCHES "(/[^ \"\n]*/clang[-0-9]*)\"? -target wasm32")
  string(REPLACE "<CMAKE_C_COMPILER>" "${CMAKE_MATCH_1} ${clang_flags}" CMAKE_C_COMPILE_OBJECT
    "${CMAKE_C_COMPILE_OBJECT}")
endif()

# Emscripten 4 exports the views of its memory only on request, and 3 does not know them by name.
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
  set(heap_views HEAPU8 HEAPU32)
endif()

configure_file(${font} font.ttf COPYONLY)

set(engine_runtime GL)
set(engine_link_options -Oz --profiling-funcs -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -lGL
  # These leave out the parts of Emscripten's loader that the page does not use.
  -sTEXTDECODER=2 -sGL_TRACK_ERRORS=0 -sINCOMING_MODULE_JS_API=printErr,instantiateWasm)
set(jobs_link_options --js-library ${CMAKE_SOURCE_DIR}/src/wasm/host.js)

# A visitor waits for every byte of the viewer, so it has its own build of the engine's first layers,
# made small as a whole.
set(viewer_sources ${engine_sources})
list(FILTER viewer_sources INCLUDE REGEX
  "/src/(base|math|assets|frame|render|viewer|formats/(gltf|image|side_files|zip))/|/src/formats/[a-z_]+\\.c$")
list(FILTER viewer_sources EXCLUDE REGEX "/write/")
add_library(viewer_engine STATIC ${viewer_sources})
add_dependencies(viewer_engine engine) # which writes the shaders' header
target_include_directories(viewer_engine PUBLIC src)
target_include_directories(viewer_engine SYSTEM PUBLIC ${linked_headers})
target_compile_definitions(viewer_engine PUBLIC FIREFLY_VIEWER)
target_compile_options(viewer_engine PUBLIC -Oz -flto -mno-simd128)
set_source_files_properties(src/wasm/viewer/browser.c PROPERTIES COMPILE_OPTIONS "-fno-lto;-fno-builtin")
set(viewer_runtime GL)
set(viewer_link_options ${engine_link_options} ${jobs_link_options} -flto -sMALLOC=emmalloc
  --js-library=${CMAKE_SOURCE_DIR}/src/wasm/viewer/browser.js
  -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm)
list(REMOVE_ITEM viewer_link_options --profiling-funcs)

foreach(folder ${entries})
  if(IS_DIRECTORY ${folder})
    get_filename_component(name ${folder} NAME)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    set(runtime ${heap_views} ${${name}_runtime})
    list(JOIN runtime , runtime)
    add_executable(${name}_module ${sources} ${shared_sources})
    set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs)
    target_link_libraries(${name}_module PRIVATE $<IF:$<STREQUAL:${name},viewer>,viewer_engine,engine>)
    target_link_options(${name}_module PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6
      -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
      -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=[${runtime}]
      "SHELL:--js-library \"${CMAKE_SOURCE_DIR}/src/wasm/unicode.js\"" ${${name}_link_options})
  endif()
endforeach()

# The engine is linked with its functions' names, by which it is then split.
set_target_properties(engine_module PROPERTIES RUNTIME_OUTPUT_DIRECTORY linked)
find_program(wasm_split wasm-split HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin NO_CMAKE_FIND_ROOT_PATH
  REQUIRED)
# CMAKE_NM may be that of binutils, which cannot read WebAssembly.
find_program(emnm emnm HINTS ${EMSCRIPTEN_ROOT_PATH} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_custom_command(OUTPUT engine.wasm engine-late.wasm engine.mjs
  DEPENDS engine_module scripts/split-engine.mjs
  COMMAND node ${CMAKE_SOURCE_DIR}/scripts/split-engine.mjs ${emnm} ${wasm_split}
    $<TARGET_FILE_DIR:engine_module>/engine.wasm $<TARGET_OBJECTS:engine>
    $<TARGET_OBJECTS:engine_module>
  COMMAND_EXPAND_LISTS)
add_custom_target(split_engine ALL DEPENDS engine.wasm)

# The page waits for every byte of the engine, so all is built for size but the readers of files and
# the tracer. The loops over objects give up less speed for it than the rest.
file(GLOB_RECURSE cold_sources src/edit/*.c src/editor/*.c src/panels/*.c src/io/*.c
  src/workspace/*.c src/document/*.c src/picture/*.c src/app/*.c src/render/*.c src/scene/*.c
  src/assets/*.c src/frame/*.c src/wasm/engine/*.c)
file(GLOB_RECURSE base_sources src/base/*.c src/math/*.c src/ecs/*.c)
list(FILTER base_sources EXCLUDE REGEX "/(json_parse|number|bytes|id_map|arena)\\.c$")
set_source_files_properties(${cold_sources} ${base_sources} PROPERTIES COMPILE_OPTIONS -Os)
set(hot_files tree material_list history motion draw_list instance_table instance_textures frustum
  hierarchy instances members placeholders grouping image systems renderables ray_tree record model_install measure geometry frame library
  curve deform mixer_run skins stamp)
list(JOIN hot_files "|" hot_files)
list(FILTER cold_sources EXCLUDE REGEX "/(${hot_files})\\.c$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)
