// In a build with TC_AUDIT, what the interval proof starts from is checked as the program runs.
#pragma once

#include "kernels/scene.h"

#ifdef TC_AUDIT
// Ends the program if a count, or an array with one of those roles, is outside its stated range. Zero always passes,
// because records that are not in use are left at that.
void tc_audit_scene(const tc_scene *scene, unsigned roles);
#else
#define tc_audit_scene(scene, roles) ((void)(scene), (void)(roles))
#endif
