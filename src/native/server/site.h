/* site.h: the files of the web editor, as replies. */
#pragma once

#include "native/server/http.h"

#define SITE_PAGE "index.html"

/* The site's file called `name`, compressed if the browser accepts that, or a 404. */
Reply site_reply(Connection *connection, const char *name);
