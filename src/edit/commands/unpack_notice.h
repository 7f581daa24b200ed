/* unpack_notice.h: telling the user that moving a member cuts its instance's link to the prefab. */
#pragma once

#include "edit/command/command.h"

/* Call it before `moving` are moved in the tree. Gives what to tell the user once they have been,
 * in the call's arena; NULL if none of them is a member. */
const char *unpack_notice(Call *call, const EntityArray *moving);

/* objects_reparent and objects_group, with that notice. */
bool call_reparent(Call *call, const EntityArray *entities, Entity parent, Entity before);
Entity call_group(Call *call, const EntityArray *entities, const char *name);
