#include "engine/fabrics/tangles.h"

typedef struct part {
    int32_t size; // Of a root's part. One that is held counts as endless.
    bool is_astray;
} part;

static void mark_strays(tc_fabric *fabric, const int64_t *marks, int32_t *parent, part *parts) {
    const tc_link *links = fabric->weave->links.items;
    const int32_t count = fabric->particles.count, link_count = fabric->weave->links.count;
    tc_particle *particles = fabric->particles.items;
    for (int32_t i = 0; i < count; i++) parent[i] = i;
    for (int32_t i = 0; i < link_count; i++)
        if (marks[i] == 0) tc_join_roots(parent, links[i].ends[0], links[i].ends[1]);
    for (int32_t i = 0; i < count; i++) {
        int32_t *size = &parts[tc_find_root(parent, i)].size;
        *size = particles[i].holder != TC_HELD_BY_NOTHING ? INT32_MAX : *size + (*size < INT32_MAX);
    }
    TC_EACH(const tc_eyelet, eyelet, fabric->eyelets)
        if (eyelet->particle >= 0) parts[tc_find_root(parent, (int32_t)eyelet->particle)].size = INT32_MAX;
    for (int32_t i = 0; i < link_count; i++) {
        if (marks[i] == 0) continue;
        part *first = &parts[tc_find_root(parent, links[i].ends[0])],
             *second = &parts[tc_find_root(parent, links[i].ends[1])];
        part *lesser = first->size < second->size ? first : second;
        tc_particle *nearer = &particles[links[i].ends[marks[i] - 1]];
        if (first == second)
            nearer->is_stray = nearer->holder == TC_HELD_BY_NOTHING;
        else
            lesser->is_astray = lesser->size < INT32_MAX;
    }
    for (int32_t i = 0; i < link_count; i++)
        for (int end = 0; marks[i] != 0 && end < 2; end++)
            particles[links[i].ends[end]].is_stray |= parts[tc_find_root(parent, links[i].ends[end])].is_astray;
    // The rest of a strand must not rest on the sheet either, or it would be drawn through in a loop.
    for (int32_t i = 0; fabric->triangles.count == 0 && i < count; i++)
        particles[i].is_stray |= parts[tc_find_root(parent, i)].is_astray;
}

tc_status tc_find_strays(const tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    const int64_t *marks = sim->scene.edge_marks + fabric->weave->first[TC_EDGES];
    fabric->crossings = 0;
    for (int32_t i = 0; i < fabric->weave->links.count; i++) fabric->crossings += marks[i] != 0;
    TC_EACH(tc_particle, particle, fabric->particles) particle->is_stray = false;
    // A stray has no other contacts, so in a commotion it would only go further astray.
    if (fabric->crossings == 0 || fabric->weave->shear_travel > 2 * fabric->weave->spacing) return TC_OK;
    int32_t *parent = malloc((size_t)fabric->particles.count * sizeof *parent);
    part *parts = calloc((size_t)fabric->particles.count, sizeof *parts);
    const tc_status status = parent && parts ? TC_OK : TC_NO_MEMORY(error);
    if (status == TC_OK) mark_strays(fabric, marks, parent, parts);
    free(parent);
    free(parts);
    return status;
}
