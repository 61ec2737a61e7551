// Eyelets: the material points that a fabric is tied to, and the track that a needle leaves for its thread.
#pragma once

#include "engine/fabrics/weave.h"

tc_status tc_lock_thread(tc_sim *sim, const tc_lock_thread_command *command, tc_error *error);
// Adds its eyelets to those of the step.
tc_status tc_draft_eyelets(tc_sim *sim, tc_fabric *fabric, tc_error *error);
// Marks its particles that are in tissue, and so do not collide with it.
void tc_bury_particles(const tc_fabric *fabric, tc_particle_start *starts);
// After a step. A thread that has slid out of an eyelet loses it.
void tc_read_eyelets(const tc_sim *sim, tc_fabric *fabric);
