#include "app/commands/app_commands.h"

void app_commands_register(Commands *commands, OpenScene *open)
{
    COMMANDS_ADD(commands, open_commands, open);
    COMMANDS_ADD(commands, save_commands, open);
    COMMANDS_ADD(commands, import_commands, open);
    COMMANDS_ADD(commands, import_supersede_commands, open->workspace);
    COMMANDS_ADD(commands, archive_commands, open->workspace);
    COMMANDS_ADD(commands, asset_list_commands, open->workspace);
    COMMANDS_ADD(commands, items_commands, open->workspace);
    COMMANDS_ADD(commands, filing_commands, open->workspace);
    COMMANDS_ADD(commands, asset_commands, open->workspace);
    COMMANDS_ADD(commands, trash_delete_commands, open->workspace);
    COMMANDS_ADD(commands, trash_restore_commands, open->workspace);
    COMMANDS_ADD(commands, trash_commands, open->workspace);
    COMMANDS_ADD(commands, refresh_commands, open);
    COMMANDS_ADD(commands, report_commands, open->workspace);
    COMMANDS_ADD(commands, model_commands, open->workspace);
    COMMANDS_ADD(commands, export_commands, open->workspace);
    COMMANDS_ADD(commands, status_commands, open);
    COMMANDS_ADD(commands, render_commands, open);
    COMMANDS_ADD(commands, task_commands, open->tasks);
    COMMANDS_ADD(commands, conflict_list_commands, open);
    COMMANDS_ADD(commands, conflict_commands, open);
}
