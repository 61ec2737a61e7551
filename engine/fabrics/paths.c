#include "engine/fabrics/paths.h"

// The cosine of the sharpest turn in a path that is not a chain.
enum { STRAIGHT = (1 << TC_UNIT_BITS) / 4 * 3 };

typedef struct tracer {
    const tc_fabric *fabric;
    tc_weave *weave;
    int32_t *colour_of_particle; // The last that reached it, plus one.
    bool *is_used;               // For each link.
    int32_t used;
} tracer;

static int32_t link_of_segment(const tc_weave *weave, const tc_segment *segment) {
    TC_EACH_LINK(link, weave, segment->ends[0]) {
        if (tc_other_end(&weave->links.items[*link], (int32_t)segment->ends[0]) == segment->ends[1]) return *link;
    }
    return -1;
}

// Adds a stop to the last path.
static tc_status go_along(tracer *self, int32_t link, tc_error *error) {
    tc_weave *weave = self->weave;
    tc_stop *last = &weave->stops.items[weave->stops.count - 1];
    const int32_t next = tc_other_end(&weave->links.items[link], last->particle);
    last->link = link;
    self->is_used[link] = true;
    self->used++;
    self->colour_of_particle[next] = weave->colours + 1;
    weave->paths.items[weave->paths.count - 1].links++;
    TC_APPEND(weave->stops, error, (tc_stop){next, -1});
    return TC_OK;
}

static tc_status begin_path(tracer *self, int32_t particle, int32_t first_segment, tc_error *error) {
    tc_weave *weave = self->weave;
    self->colour_of_particle[particle] = weave->colours + 1;
    TC_APPEND(weave->paths, error, (tc_path){weave->stops.count, 0, weave->colours, first_segment});
    TC_APPEND(weave->stops, error, (tc_stop){particle, -1});
    return TC_OK;
}

static tc_status trace_chains(tracer *self, tc_error *error) {
    const tc_segment *segments = self->fabric->segments.items;
    for (int32_t i = 0; i < self->fabric->segments.count; i++) {
        if (i == 0 || segments[i].ends[0] != segments[i - 1].ends[1])
            TC_TRY(begin_path(self, (int32_t)segments[i].ends[0], i, error));
        TC_TRY(go_along(self, link_of_segment(self->weave, &segments[i]), error));
    }
    self->weave->colours += self->used > 0;
    return TC_OK;
}

static tc_xyz heading(const tracer *self, int32_t link, int32_t from) {
    const tc_particle *particles = self->fabric->particles.items;
    return tc_unit(
        tc_xyz_sub(particles[tc_other_end(&self->weave->links.items[link], from)].made, particles[from].made));
}

static bool is_open(const tracer *self, int32_t particle) {
    return self->colour_of_particle[particle] <= self->weave->colours;
}

// The link of the same sort that best carries on from `last`, or -1.
static int32_t next_link(const tracer *self, int32_t last, int32_t particle) {
    const tc_link *links = self->weave->links.items;
    const tc_xyz back = heading(self, last, particle);
    int32_t best = -1;
    int64_t straightest = STRAIGHT;
    TC_EACH_LINK(link, self->weave, particle) {
        if (self->is_used[*link] || links[*link].is_diagonal != links[last].is_diagonal ||
            !is_open(self, tc_other_end(&links[*link], particle)))
            continue;
        const int64_t cosine = -tc_xyz_dot(back, heading(self, *link, particle), TC_UNIT_BITS);
        if (cosine <= straightest) continue;
        straightest = cosine;
        best = *link;
    }
    return best;
}

// It first walks back to where the row starts, which in a ring is anywhere.
static tc_status trace_row(tracer *self, int32_t link, tc_error *error) {
    tc_weave *weave = self->weave;
    int32_t start = weave->links.items[link].ends[0];
    for (int32_t back, steps = 0; steps < 4096 && (back = next_link(self, link, start)) >= 0; steps++) {
        link = back;
        start = tc_other_end(&weave->links.items[link], start);
    }
    TC_TRY(begin_path(self, start, -1, error));
    for (; link >= 0; link = next_link(self, link, weave->stops.items[weave->stops.count - 1].particle))
        TC_TRY(go_along(self, link, error));
    return TC_OK;
}

// Diagonals are soft, so they take what colours are left.
static tc_status trace_all(tracer *self, tc_error *error) {
    tc_weave *weave = self->weave;
    TC_TRY(trace_chains(self, error));
    for (; self->used < weave->links.count; weave->colours++)
        for (int is_diagonal = 0; is_diagonal < 2; is_diagonal++)
            for (int32_t i = 0; i < weave->links.count; i++) {
                const tc_link *link = &weave->links.items[i];
                if (!self->is_used[i] && link->is_diagonal == is_diagonal && is_open(self, link->ends[0]) &&
                    is_open(self, link->ends[1]))
                    TC_TRY(trace_row(self, i, error));
            }
    return TC_OK;
}

tc_status tc_find_paths(const tc_fabric *fabric, tc_weave *weave, tc_error *error) {
    tracer self = {fabric, weave, calloc((size_t)fabric->particles.count, sizeof(int32_t)),
                   calloc((size_t)weave->links.count, sizeof(bool)), 0};
    const tc_status status = self.colour_of_particle && self.is_used ? trace_all(&self, error) : TC_NO_MEMORY(error);
    free(self.colour_of_particle);
    free(self.is_used);
    return status;
}
