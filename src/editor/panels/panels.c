#include "editor/panels/panels.h"

#include "editor/panels/tree.h"

struct Panels {
    Tree tree;
};

Panels *panels_create(Commands *commands)
{
    Panels *panels = NEW(Panels, 1);
    commands_register(commands, &tree_commands, &panels->tree);
    return panels;
}

void panels_destroy(Panels *panels)
{
    tree_free(&panels->tree);
    memory_free(panels);
}
