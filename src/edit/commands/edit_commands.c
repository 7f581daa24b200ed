#include "edit/commands/edit_commands.h"

void edit_commands_register(Commands *commands)
{
    COMMANDS_ADD(commands, object_commands, NULL);
    COMMANDS_ADD(commands, field_commands, NULL);
    COMMANDS_ADD(commands, arrange_commands, NULL);
    COMMANDS_ADD(commands, array_commands, NULL);
    COMMANDS_ADD(commands, measure_commands, NULL);
    COMMANDS_ADD(commands, room_commands, NULL);
    COMMANDS_ADD(commands, level_commands, NULL);
    COMMANDS_ADD(commands, repair_commands, NULL);
    COMMANDS_ADD(commands, clipboard_commands, NULL);
    COMMANDS_ADD(commands, material_commands, NULL);
    COMMANDS_ADD(commands, variant_commands, NULL);
    COMMANDS_ADD(commands, lighting_commands, NULL);
    COMMANDS_ADD(commands, prefab_commands, NULL);
    COMMANDS_ADD(commands, difference_commands, NULL);
    COMMANDS_ADD(commands, key_commands, NULL);
    COMMANDS_ADD(commands, timeline_commands, NULL);
    COMMANDS_ADD(commands, borrow_commands, NULL);
    COMMANDS_ADD(commands, history_commands, NULL);
    COMMANDS_ADD(commands, help_commands, commands);
}
