/* command_queue.h: a command waits while a scene or model is on its way in, or until an asset that
 * it names has been loaded. Those that wait take effect in the order they were given. */
#pragma once

#include "document/open_scene.h"

/* If `command`, which was parsed from `text`, cannot run yet, queues it and returns true. */
bool command_queue_hold(OpenScene *open, const Json *command, Bytes text);
