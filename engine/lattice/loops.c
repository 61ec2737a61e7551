#include "engine/lattice/loops.h"

static int by_ends(const void *first, const void *second) {
    const tc_arc *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

static tc_arc ascending(tc_arc arc) { return arc.from < arc.to ? arc : (tc_arc){arc.to, arc.from}; }

static int by_edge(const void *first, const void *second) {
    const tc_arc a = ascending(*(const tc_arc *)first), b = ascending(*(const tc_arc *)second);
    return by_ends(&a, &b);
}

static void cancel_opposites(tc_arcs *arcs) {
    TC_SORT(*arcs, by_edge);
    int32_t kept = 0;
    TC_EACH(const tc_arc, arc, *arcs) {
        const tc_arc reversed = {arc->to, arc->from};
        if (kept > 0 && by_ends(&arcs->items[kept - 1], &reversed) == 0)
            kept--;
        else if (arc->from != arc->to)
            arcs->items[kept++] = *arc;
    }
    arcs->count = kept;
}

// Takes the first arc from `vertex` that is left, and returns its far end.
static int32_t take_arc(const tc_arcs *arcs, int32_t vertex) {
    int32_t low = 0;
    for (int32_t high = arcs->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        const tc_arc *arc = &arcs->items[middle];
        if (arc->from < vertex || (arc->from == vertex && arc->to < 0))
            low = middle + 1;
        else
            high = middle;
    }
    TC_ASSERT(low < arcs->count && arcs->items[low].from == vertex);
    const int32_t end = arcs->items[low].to;
    arcs->items[low].to = -1;
    return end;
}

tc_status tc_visit_loops(tc_arcs *arcs, tc_loop_visitor *visit, void *context, tc_error *error) {
    cancel_opposites(arcs);
    TC_SORT(*arcs, by_ends);
    int32_t *loop = malloc(((size_t)arcs->count + 1) * sizeof *loop);
    tc_status status = loop ? TC_OK : TC_NO_MEMORY(error);
    for (int32_t i = 0; status == TC_OK && i < arcs->count; i++) {
        if (arcs->items[i].to < 0) continue;
        int32_t count = 0, vertex = arcs->items[i].from;
        do {
            loop[count++] = vertex;
            vertex = take_arc(arcs, vertex);
        } while (vertex != loop[0]);
        status = visit(context, loop, count, error);
    }
    free(loop);
    arcs->count = 0;
    return status;
}
