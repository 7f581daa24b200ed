#include "wasm/export.h"

WASM_EXPORT(const char *engine_version(void))
{
    return FIREFLY_VERSION;
}
