/* How web/engine learns which of the requests that it is working on have been given up. */
#include "wasm/engine/instance.h"
#include "wasm/export.h"

WASM_EXPORT(uint32_t engine_cancel_count(void))
{
    return engine_app()->tasks.cancel_count;
}

WASM_EXPORT(bool engine_is_cancelled(const Request *request))
{
    return request_is_cancelled(request);
}
