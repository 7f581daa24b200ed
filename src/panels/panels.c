#include "panels/panels.h"

#include "panels/colors.h"
#include "panels/inspector.h"
#include "panels/material_list.h"
#include "panels/numbers.h"
#include "panels/palette.h"
#include "panels/tree.h"

struct Panels {
    Tree tree;
    MaterialList materials;
};

Panels *panels_create(Commands *commands)
{
    Panels *panels = NEW(Panels, 1);
    commands_register(commands, &tree_commands, &panels->tree);
    commands_register(commands, &material_list_commands, &panels->materials);
    commands_register(commands, &inspector_commands, NULL);
    commands_register(commands, &number_commands, NULL);
    commands_register(commands, &color_commands, NULL);
    commands_register(commands, &palette_commands, NULL);
    return panels;
}

void panels_destroy(Panels *panels)
{
    tree_free(&panels->tree);
    material_list_free(&panels->materials);
    memory_free(panels);
}
