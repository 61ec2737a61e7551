// How long the tissue between two material points is with no stress in it: a stitch's length, unless it is given one.
#pragma once

#include "api/world.h"

double tc_unstressed_length(const tc_world *world, const tc_material_point *from, const tc_material_point *to);
