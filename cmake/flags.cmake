# Compiler settings that every target shares.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 \"-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=\"") # no builder's paths
set(CMAKE_C_FLAGS_DEBUG "-Og -g1")

add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(DEFINED ENV{CI})
  add_compile_options(-Werror)
endif()

# Nothing reads errno after a maths call, and without it sqrt is one instruction.
add_compile_options(-fno-math-errno)

# A fused multiply-add rounds differently, and would let rays slip between the tracer's triangles.
add_compile_options(-ffp-contract=off)

# Vectors and matrices lie in files, arenas and components at their floats' own alignment.
add_compile_definitions(CGLM_ALL_UNALIGNED CGLM_USE_ANONYMOUS_STRUCT=1
  FIREFLY_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext) # what has the first has the rest
  add_link_options(-msimd128)
endif()

if(FIREFLY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

if(FIREFLY_COVERAGE)
  add_compile_options(--coverage)
  add_link_options(--coverage)
endif()

if(FIREFLY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT EMSCRIPTEN)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
endif()
