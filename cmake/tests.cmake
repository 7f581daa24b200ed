# Each tests/unit/NAME_test.c and tests/pixel/NAME_test.c is one cmocka program.
# Only the pixel tests need GL.
enable_testing()
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC ${support_sources} ${library_sources})
target_include_directories(test_support PUBLIC tests)
target_link_libraries(test_support PUBLIC native PkgConfig::cmocka)

# Only so that the linter knows how to compile it. A spec builds it against an installed library.
add_executable(embed EXCLUDE_FROM_ALL examples/embed/main.c)
target_link_libraries(embed PRIVATE test_support)

# Mesa would otherwise grant ES 3.2, and accept what WebGL2 refuses. It also never frees its caches.
set(pixel_environment MESA_GLES_VERSION_OVERRIDE=3.0 ASAN_OPTIONS=detect_leaks=0)

foreach(kind unit pixel)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/${kind}/*_test.c)
  foreach(source ${test_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${kind} ENVIRONMENT "${${kind}_environment}")
  endforeach()
endforeach()

file(GLOB walk_sources CONFIGURE_DEPENDS tests/walk/*.c)
add_executable(walk_test ${walk_sources})
target_link_libraries(walk_test PRIVATE test_support)
add_test(NAME walk_test COMMAND walk_test WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})

foreach(call write fsync mkdirat unlinkat renameat renameat2)
  target_link_options(disk_fault_test PRIVATE LINKER:--wrap=${call})
endforeach()
