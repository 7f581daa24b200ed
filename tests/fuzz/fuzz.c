/* libFuzzer's entry point. It is built once for each parser, with EXERCISE naming the function. */
#include "support/exercise.h"

#ifndef EXERCISE
#define EXERCISE exercise_obj
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    EXERCISE((Bytes){data, size});
    return 0;
}
