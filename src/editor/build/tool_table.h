/* tool_table.h: choosing a tool, and handing it the keys. */
#pragma once

#include "editor/build/pointer_tool.h"

/* NULL for a tool that selects. */
const PointerTool *pointer_tool_of(const Editor *editor);

/* Ends the present tool and begins another. If that refuses, the Select tool is left. */
bool pointer_tool_choose(Editor *editor, Tool tool, Error *error);

bool pointer_tool_takes_key(const Editor *editor, const char *key);
bool pointer_tool_key(Editor *editor, const char *key, Error *error);
