# libfirefly, the man page and the completions, and where everything is installed.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The library and the program link the same objects. Without interposition, code that may go into a
# shared library is optimised as fully as a program's.
set_target_properties(engine native PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(engine PUBLIC $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)

set(exports ${CMAKE_SOURCE_DIR}/src/native/library/exports.map)
add_library(library SHARED ${library_sources})
target_link_libraries(library PRIVATE native)
target_include_directories(library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(APPLE)
  target_link_options(library PRIVATE LINKER:-exported_symbol,_firefly_*)
else()
  target_link_options(library PRIVATE LINKER:--version-script=${exports},--no-undefined)
endif()
set_target_properties(library PROPERTIES OUTPUT_NAME firefly EXPORT_NAME Firefly
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})

install(TARGETS firefly)
install(TARGETS library EXPORT Firefly)
install(FILES include/firefly.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Firefly)
write_basic_package_version_file(FireflyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT Firefly NAMESPACE Firefly:: FILE FireflyConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_BINARY_DIR}/FireflyConfigVersion.cmake DESTINATION ${package_folder})

# The prefix is not known until the moment of installing.
install(CODE "
  set(pc_version ${PROJECT_VERSION})
  set(pc_includedir [[\${prefix}/${CMAKE_INSTALL_INCLUDEDIR}]])
  set(pc_libdir [[\${prefix}/${CMAKE_INSTALL_LIBDIR}]])
  string(REPLACE [[ ]] [[\\ ]] pc_prefix \"\${CMAKE_INSTALL_PREFIX}\")
  set(pc_file \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/pkgconfig/firefly.pc\")
  message(STATUS \"Installing: \${pc_file}\")
  configure_file([[${CMAKE_SOURCE_DIR}/packaging/firefly.pc.in]] \"\${pc_file}\" @ONLY NO_SOURCE_PERMISSIONS)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/pkgconfig/firefly.pc\")
")

# Fills in packaging/KIND.in from the subcommands' tables.
function(install_filled_in kind folder name)
  set(template ${CMAKE_SOURCE_DIR}/packaging/${kind}.in)
  add_custom_command(OUTPUT ${name} COMMAND fill_in ${kind} ${template} ${name}
    DEPENDS fill_in ${template} VERBATIM)
  add_custom_target(${kind}_file ALL DEPENDS ${name})
  install(FILES ${CMAKE_BINARY_DIR}/${name} DESTINATION ${folder} ${ARGN})
endfunction()

set(data ${CMAKE_INSTALL_DATADIR})
install_filled_in(man ${CMAKE_INSTALL_MANDIR}/man1 firefly.1)
install_filled_in(bash ${data}/bash-completion/completions firefly.bash RENAME firefly)
install_filled_in(zsh ${data}/zsh/site-functions _firefly)
install_filled_in(fish ${data}/fish/vendor_completions.d firefly.fish)

install(FILES packaging/firefly.desktop DESTINATION ${data}/applications)
install(FILES web/public/icon.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME firefly.svg)
install(FILES README.md LICENSE packaging/third-party-notices.txt TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
