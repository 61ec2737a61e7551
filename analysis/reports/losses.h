// The criteria that an attempt missed, the worst first.
#pragma once

#include "analysis/grades/grade.h"

// Gives their indices, and returns how many. Critical errors come first, and then the rest by the points lost.
int tc_rank_losses(const tc_rubric *rubric, const tc_grade *grade, int ranked[TC_MAX_CRITERIA]);
