/* instance.h: the page's one App. */
#pragma once

#include "app/app.h"

App *engine_app(void);
