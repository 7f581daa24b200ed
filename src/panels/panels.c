#include "panels/panels.h"

#include "panels/material_list.h"
#include "panels/tree.h"

struct Panels {
    Tree tree;
    MaterialList materials;
};

Panels *panels_create(Commands *commands)
{
    Panels *panels = NEW(Panels, 1);
    COMMANDS_ADD(commands, tree_commands, &panels->tree);
    COMMANDS_ADD(commands, material_list_commands, &panels->materials);
    COMMANDS_ADD(commands, inspector_commands, NULL);
    COMMANDS_ADD(commands, size_commands, NULL);
    COMMANDS_ADD(commands, dope_sheet_commands, NULL);
    COMMANDS_ADD(commands, number_commands, NULL);
    COMMANDS_ADD(commands, color_commands, NULL);
    COMMANDS_ADD(commands, palette_commands, NULL);
    return panels;
}

void panels_destroy(Panels *panels)
{
    tree_free(&panels->tree);
    material_list_free(&panels->materials);
    memory_free(panels);
}
