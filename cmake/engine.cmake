# The engine: every folder of src/ but the two hosts. It does no I/O.
set(engine_folders base math ecs assets formats frame render viewer trace scene edit editor panels
  io workspace document picture app)
list(TRANSFORM engine_folders REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE engine_patterns)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${engine_patterns})
if(EMSCRIPTEN)
  list(FILTER engine_sources EXCLUDE REGEX "_native\\.c$")
else()
  find_package(PkgConfig REQUIRED)
  if(FIREFLY_GL)
    pkg_check_modules(gl IMPORTED_TARGET egl glesv2)
  else()
    set(gl_FOUND OFF)
  endif()
  if(NOT gl_FOUND)
    list(FILTER engine_sources EXCLUDE REGEX "/src/render/")
  endif()
endif()

# Header-only libraries come through a folder of links, because Emscripten must not see the rest of
# the system's headers.
set(linked_headers ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${linked_headers})
foreach(library cglm stb)
  find_path(${library}_parent ${library} PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_parent}/${library} ${linked_headers}/${library} SYMBOLIC)
endforeach()

# The letters of 3D text. The program reads them from here, and the page gets a copy.
find_file(font DejaVuSans-Bold.ttf PATHS /usr/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
  PATH_SUFFIXES truetype/dejavu TTF dejavu-sans-fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED)

add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_include_directories(engine SYSTEM PUBLIC ${linked_headers})

# The shaders are written when configuring, so that the linter finds them without a build, and again
# whenever one changes.
file(GLOB shaders CONFIGURE_DEPENDS src/render/shaders/*.glsl)
set(shader_header ${linked_headers}/shader_sources.h)
set(embed_shaders ${CMAKE_COMMAND} -DFOLDER=${CMAKE_SOURCE_DIR}/src/render/shaders
  -DOUTPUT=${shader_header} -P ${CMAKE_SOURCE_DIR}/cmake/embed_shaders.cmake)
execute_process(COMMAND ${embed_shaders} COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(OUTPUT ${shader_header} COMMAND ${embed_shaders}
  DEPENDS ${shaders} cmake/embed_shaders.cmake VERBATIM)
target_sources(engine PRIVATE ${shader_header})

# The example scene's script, as a list of bytes for src/document/example.c.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/welcome.jsonl)
file(READ examples/welcome.jsonl example HEX)
string(REGEX REPLACE "(..)" "0x\\1," example "${example}")
file(CONFIGURE OUTPUT ${linked_headers}/example_script.inc CONTENT "${example}")
