// The point of a mesh that is nearest to a site, of those found so far, in lattice coordinates.
#pragma once

#include "engine/lattice/piercing.h"

typedef struct tc_nearest {
    int32_t place[3];
    int32_t triangle; // Plus one, so zero until one is found.
} tc_nearest;

static inline tc_nearest tc_nearest_at(tc_xyz place, int32_t triangle) {
    return (tc_nearest){{(int32_t)place.e[0], (int32_t)place.e[1], (int32_t)place.e[2]}, triangle};
}

static inline tc_xyz tc_nearest_place(const tc_nearest *nearest) {
    return tc_xyz_of(nearest->place[0], nearest->place[1], nearest->place[2]);
}

static inline int64_t tc_squared_reach(const tc_nearest *nearest, tc_xyz from) {
    const tc_xyz way = tc_xyz_sub(tc_nearest_place(nearest), from);
    return nearest->triangle == 0 ? INT64_MAX : tc_small_dot(way, way);
}
