/* texture_budget.h: keeps the decoded pictures of a page within a budget, by halving the largest.
 *
 * Forty pictures of 4096 x 4096 take 2.7 GB, and the GPU a third more than that again. Their files
 * stay whole, and so do exports. Skies of high dynamic range are not counted. */
#pragma once

#include "workspace/workspace.h"

enum { TEXTURE_BUDGET_IN_A_PAGE = 768 << 20 };

/* The longest side that fits, for all the images that the library has now. */
uint32_t texture_budget_side(const Workspace *workspace);

/* library_set_pixels, after which this image or others may be halved. The user is told of that. */
void texture_budget_admit(Workspace *workspace, Id image, Pixels pixels);
