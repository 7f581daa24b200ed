#include "app/example.h"

Bytes example_script(void)
{
    static const uint8_t script[] = {
#include <example_script.inc>
    };
    return (Bytes){script, sizeof script};
}
