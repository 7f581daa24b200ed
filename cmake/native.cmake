# The native host as a library, which the tests link too, and the `firefly` program around it.
enable_language(CXX) # for the interfaces of Draco, OpenEXR and libsquish
set(CMAKE_CXX_STANDARD 17)

find_package(Threads REQUIRED)
pkg_check_modules(system REQUIRED IMPORTED_TARGET libmicrohttpd libpng libjpeg libwebp zlib expat
  stb libtiff-4 OpenEXR)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
target_link_libraries(engine PRIVATE PkgConfig::utf8proc)
find_library(draco draco REQUIRED) # Debian 13's draco.pc has relative paths, which CMake refuses
find_library(squish squish REQUIRED)
find_library(meshoptimizer meshoptimizer REQUIRED)

file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS src/native/*.c src/native/*.cpp)
file(GLOB library_sources CONFIGURE_DEPENDS src/native/library/*.c)
list(REMOVE_ITEM native_sources ${CMAKE_SOURCE_DIR}/src/native/cli/main.c ${library_sources})

# Without OpenGL, all works but the rasteriser.
set(no_raster ${CMAKE_SOURCE_DIR}/src/native/render/render_raster_none.c)
if(gl_FOUND)
  list(REMOVE_ITEM native_sources ${no_raster})
else()
  list(FILTER native_sources EXCLUDE REGEX "/(gl_context|render_raster)\\.c$")
endif()

add_library(native STATIC ${native_sources})
target_include_directories(native PUBLIC include)
target_link_options(native PUBLIC LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip_dylibs,--as-needed>)
target_compile_definitions(native PUBLIC _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_link_libraries(native PUBLIC engine PkgConfig::system ${draco} ${meshoptimizer} ${squish}
  $<TARGET_NAME_IF_EXISTS:PkgConfig::gl> $<$<PLATFORM_ID:Darwin>:iconv> Threads::Threads m)

set_source_files_properties(src/native/codecs/codecs_font.c PROPERTIES
  COMPILE_DEFINITIONS FONT_PATH="${font}")

add_executable(firefly src/native/cli/main.c)
target_link_libraries(firefly PRIVATE native)

# For the tests: the program as such a build has it.
add_executable(firefly_without_gl EXCLUDE_FROM_ALL src/native/cli/main.c ${no_raster})
target_link_libraries(firefly_without_gl PRIVATE native)

add_executable(fill_in EXCLUDE_FROM_ALL packaging/fill_in.c)
target_link_libraries(fill_in PRIVATE native)
set_target_properties(fill_in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

add_executable(bench_prefabs EXCLUDE_FROM_ALL bench/prefabs.c)
target_link_libraries(bench_prefabs PRIVATE native)
add_executable(bench_rays EXCLUDE_FROM_ALL bench/rays.c)
target_link_libraries(bench_rays PRIVATE native embree3)

# The web editor, which `make web` packs. A build for the C tests alone gets by with an empty one.
set(site_pack ${CMAKE_SOURCE_DIR}/build/web.pack)
if(NOT EXISTS ${site_pack})
  file(WRITE ${site_pack} "")
endif()
set_source_files_properties(src/native/site_pack.c PROPERTIES
  OBJECT_DEPENDS ${site_pack} COMPILE_DEFINITIONS SITE_PACK_PATH="${site_pack}")
