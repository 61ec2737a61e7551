// Ear clipping, in the plane of the two axes that a loop has most area in.
#include "engine/surfaces/polygons.h"

#include <string.h>

#include "engine/lattice/piercing.h"

typedef struct polygon {
    tc_body_surface *surface;
    bool is_wall;
    int across, hand; // The third axis, and the sign of the loop's area about it.
} polygon;

static int64_t turn(const polygon *self, tc_xyz a, tc_xyz b, tc_xyz c) {
    return self->hand * tc_small_normal((tc_xyz[]){a, b, c}).e[self->across];
}

// The two sides of a slit are in the same place, so a vertex on one of the ear's own does not spoil it.
static bool is_ear(const polygon *self, const int32_t *loop, int32_t count, int32_t tip) {
    tc_xyz ear[3];
    for (int i = 0; i < 3; i++) ear[i] = tc_vertex_place(self->surface, loop[(tip + count - 1 + i) % count]);
    if (turn(self, ear[0], ear[1], ear[2]) <= 0) return false;
    for (int32_t i = 2; i < count - 1; i++) {
        const tc_xyz place = tc_vertex_place(self->surface, loop[(tip + i) % count]);
        int inside = 0;
        for (int j = 0; j < 3; j++)
            inside += turn(self, ear[j], ear[(j + 1) % 3], place) >= 0 && memcmp(&place, &ear[j], sizeof place) != 0;
        if (inside == 3) return false;
    }
    return true;
}

// With no true ear, the flattest corner goes.
static int32_t choose_ear(const polygon *self, const int32_t *loop, int32_t count) {
    int32_t flattest = 0;
    int64_t least = INT64_MAX;
    for (int32_t tip = 0; count > 3 && tip < count; tip++) {
        if (is_ear(self, loop, count, tip)) return tip;
        const int64_t area = tc_abs(turn(self, tc_vertex_place(self->surface, loop[(tip + count - 1) % count]),
                                         tc_vertex_place(self->surface, loop[tip]),
                                         tc_vertex_place(self->surface, loop[(tip + 1) % count])));
        if (area >= least) continue;
        least = area;
        flattest = tip;
    }
    return flattest;
}

static tc_status clip_ears(void *context, int32_t *loop, int32_t count, tc_error *error) {
    polygon *self = context;
    tc_xyz normal = {0};
    for (int32_t i = 1; i + 1 < count; i++)
        normal = tc_xyz_add(normal, tc_small_normal((tc_xyz[]){tc_vertex_place(self->surface, loop[0]),
                                                               tc_vertex_place(self->surface, loop[i]),
                                                               tc_vertex_place(self->surface, loop[i + 1])}));
    for (self->across = 0; tc_abs(normal.e[self->across]) < tc_xyz_peak(normal);) self->across++;
    self->hand = normal.e[self->across] < 0 ? -1 : 1;
    for (; count > 2; count--) {
        const int32_t tip = choose_ear(self, loop, count), before = loop[(tip + count - 1) % count],
                      after = loop[(tip + 1) % count];
        if (before != after && before != loop[tip] && after != loop[tip])
            TC_APPEND(self->surface->faces, error, (tc_surface_face){{before, loop[tip], after}, self->is_wall});
        memmove(loop + tip, loop + tip + 1, (size_t)(count - tip - 1) * sizeof *loop);
    }
    return TC_OK;
}

tc_status tc_fill_loops(tc_body_surface *surface, tc_arcs *arcs, bool is_wall, tc_error *error) {
    return tc_visit_loops(arcs, clip_ears, &(polygon){.surface = surface, .is_wall = is_wall}, error);
}
