#include "app/commands/app_commands.h"

void app_commands_register(Commands *commands, OpenScene *open)
{
    COMMANDS_ADD(commands, open_commands, open);
    COMMANDS_ADD(commands, save_commands, open);
    COMMANDS_ADD(commands, import_commands, open);
    COMMANDS_ADD(commands, asset_commands, open->workspace);
    COMMANDS_ADD(commands, report_commands, open->workspace);
    COMMANDS_ADD(commands, status_commands, open);
    COMMANDS_ADD(commands, render_commands, open);
    COMMANDS_ADD(commands, task_commands, open->tasks);
    COMMANDS_ADD(commands, conflict_commands, open);
}
