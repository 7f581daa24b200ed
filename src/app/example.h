/* example.h: the scene that an empty workspace opens with. */
#pragma once

#include "base/bytes.h"

/* The text of examples/welcome.jsonl, which the build embeds. */
Bytes example_script(void);
