# The engine: every folder of src/ but the two hosts. It does no I/O.
set(engine_folders base math ecs assets formats frame render trace scene edit editor app)
list(TRANSFORM engine_folders REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE engine_patterns)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${engine_patterns})

# Header-only libraries come through a folder of links, because Emscripten must not see the rest of
# the system's headers.
set(linked_headers ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${linked_headers})
foreach(library cglm stb)
  find_path(${library}_parent ${library} PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_parent}/${library} ${linked_headers}/${library} SYMBOLIC)
endforeach()

add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_include_directories(engine SYSTEM PUBLIC ${linked_headers})
