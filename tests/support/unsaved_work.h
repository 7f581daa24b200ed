/* unsaved_work.h: where the tests of saving, opening and the journal start from. */
#pragma once

#include "support/fake_host.h"

/* The files of the tab "a". */
#define JOURNAL JOURNAL_FOLDER "a.ffjournal"
#define SCENE "Untitled.ffscene"

/* SCENE is saved, and holds one cube, "Saved". */
void start_with_saved_cube(FakeHost *host);

/* SCENE was saved once, and has unsaved changes of every kind: the prefab "Box" is edited, "Ring"
 * is new, the material "Paint" is now "Lacquer", and "Old" is deleted. There are three objects. */
void start_with_unsaved_work(FakeHost *host);
