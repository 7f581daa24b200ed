# One libFuzzer program for each parser: fuzz_obj and so on. It needs Clang. See scripts/fuzz.
foreach(parser obj mtl gltf glb zip image json scene)
  add_executable(fuzz_${parser} tests/fuzz/fuzz.c tests/support/exercise.c)
  target_include_directories(fuzz_${parser} PRIVATE tests)
  target_compile_definitions(fuzz_${parser} PRIVATE EXERCISE=exercise_${parser})
  target_link_libraries(fuzz_${parser} PRIVATE native -fsanitize=fuzzer)
endforeach()
