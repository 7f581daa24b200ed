/* example.h: the scene that an empty workspace opens with. */
#pragma once

#include "document/open_scene.h"
#include "workspace/workspace.h"

/* Runs examples/welcome.jsonl, which the build embeds, and leaves nothing to undo or to save. */
void example_build(OpenScene *open);
