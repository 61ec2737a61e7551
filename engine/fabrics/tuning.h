// Writes into the scene what follows from a fabric's traits, its pose and its holders.
#pragma once

#include "engine/fabrics/weave.h"

tc_status tc_tune_fabric(const tc_sim *sim, tc_fabric *fabric, tc_error *error);
// stiffness.c
void tc_tune_lines(const tc_scene *scene, const tc_fabric *fabric);
void tc_tune_folds(const tc_scene *scene, const tc_fabric *fabric);
