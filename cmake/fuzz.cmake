# One libFuzzer program for each parser: fuzz_obj and so on. It needs Clang. See scripts/fuzz.
file(GLOB exercises CONFIGURE_DEPENDS tests/support/exercise*.c)
foreach(parser obj mtl gltf glb fbx stl ply 3mf zip image json scene view journal sidecar commit
    typing page light)
  add_executable(fuzz_${parser} tests/fuzz/fuzz.c ${exercises})
  target_include_directories(fuzz_${parser} PRIVATE tests)
  target_compile_definitions(fuzz_${parser} PRIVATE EXERCISE=exercise_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE native -fsanitize=fuzzer)
endforeach()
