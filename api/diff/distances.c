// Nodes are matched by their place at rest, since their ids depend on the resolution and on the order of the cuts.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/diff/diff.h"
#include "engine/fabrics/fabric.h"
#include "engine/tissue/places.h"
#include "kernels/nodes.h"

static double metres_between(tc_xyz a, tc_xyz b) {
    const tc_xyz gap = tc_xyz_sub(a, b);
    double square = 0;
    for (int axis = 0; axis < 3; axis++) square += (double)gap.e[axis] * (double)gap.e[axis];
    return ldexp(sqrt(square), -TC_LENGTH_BITS);
}

// Among `count` names that `name_at` gives: the one in its own place, or any other that is alike, or else that place.
static int32_t find_twin(const tc_sim *sim, const char *name_at(const tc_sim *, int32_t), int32_t count,
                         const char *name, int32_t place) {
    for (int32_t i = 0; i < count; i++)
        if (strcmp(name_at(sim, (place + i) % count), name) == 0) return (place + i) % count;
    return place < count ? place : -1;
}

static const char *body_name(const tc_sim *sim, int32_t index) { return sim->bodies[index]->name; }
static const char *fabric_name(const tc_sim *sim, int32_t index) { return sim->fabrics[index]->name; }
static const char *tool_name(const tc_sim *sim, int32_t index) { return sim->tools[index].name; }

static tc_xyz position_of(const tc_sim *sim, const tc_body *body, int32_t node) {
    return tc_node_position(&sim->scene, body->layout.slot_of_node.items[node]);
}

// Where the material at `rest` is, going by the voxel nearest to it of those that own the nearest site.
static bool find_material(const tc_sim *sim, const tc_body *body, tc_xyz rest, tc_xyz *position) {
    const tc_topology *topology = &body->topology;
    const tc_xyz site = tc_xyz_scale(rest, 1, TC_LATTICE_BITS);
    tc_incidence around[TC_MAX_INCIDENCES];
    const int count = tc_copies_around(topology, site, around);
    int32_t nearest = -1;
    int64_t least = INT64_MAX;
    for (int i = 0; i < count; i++) {
        const int32_t copy = around[i].copy;
        if (!(topology->copies.items[copy].real >> around[i].corner & 1)) continue;
        const tc_xyz middle =
            tc_xyz_add(tc_cell_origin(tc_cell_of_copy(topology, copy)), tc_xyz_all(TC_VOXEL_SIDE / 2));
        const int64_t gap = tc_xyz_peak(tc_xyz_sub(rest, middle));
        if (gap < least) nearest = copy, least = gap;
    }
    if (nearest >= 0) *position = tc_copy_position(sim, body, nearest, rest);
    return nearest >= 0;
}

void tc_measure_nodes(const tc_sim *first, const tc_body *body, const tc_sim *second, double *metres) {
    const int32_t index = find_twin(second, body_name, second->body_count, body->name, body->index);
    const tc_body *twin = index >= 0 ? second->bodies[index] : NULL;
    const tc_topology *topology = &body->topology;
    const bool shares_ids =
        twin && twin->shape_hash == body->shape_hash && twin->topology.nodes.count == topology->nodes.count;
    for (int32_t id = 0; id < topology->nodes.count; id++) {
        const tc_node *node = &topology->nodes.items[id];
        metres[id] = -1;
        if (!twin || !node->is_real || node->piece == TC_GONE) continue;
        tc_xyz there;
        if (shares_ids && twin->topology.nodes.items[id].piece != TC_GONE) {
            there = position_of(second, twin, id);
        } else {
            const tc_xyz rest = tc_cell_origin(tc_grid_place(&topology->sites, node->site));
            if (!find_material(second, twin, tc_xyz_ratio(rest, body->voxel, twin->voxel), &there)) continue;
        }
        metres[id] = metres_between(position_of(first, body, id), there);
    }
}

typedef struct tally {
    tc_distance *distance;
    double squares;
    int64_t count;
} tally;

static void add(tally *self, double metres, const char *name, const char *element, int32_t id) {
    tc_distance *distance = self->distance;
    self->squares += metres * metres;
    if (self->count++ > 0 && metres <= distance->largest) return;
    distance->largest = metres;
    distance->element = element;
    distance->id = id;
    memcpy(distance->name, name, TC_NAME_SIZE);
}

static void add_fabric(tally *self, const tc_fabric *fabric, const tc_sim *second) {
    const int32_t index = find_twin(second, fabric_name, second->fabric_count, fabric->name, fabric->index);
    const tc_fabric *twin = index >= 0 ? second->fabrics[index] : NULL;
    if (!twin || twin->is_removed || fabric->is_removed || twin->first_particles != fabric->first_particles) return;
    for (int32_t id = 0; id < tc_min(fabric->particles.count, twin->particles.count); id++) {
        const tc_particle *here = &fabric->particles.items[id], *there = &twin->particles.items[id];
        if (here->original == there->original)
            add(self, metres_between(here->position, there->position), fabric->name, "particle", id);
    }
}

tc_status tc_measure_distance(const tc_sim *first, const tc_sim *second, tc_distance *distance, tc_error *error) {
    *distance =
        (tc_distance){.step = first->steps, .time = (double)first->steps / (double)first->settings.rate, .element = ""};
    tally self = {.distance = distance};
    for (int32_t i = 0; i < first->body_count; i++) {
        const tc_body *body = first->bodies[i];
        double *metres = calloc((size_t)body->topology.nodes.count + 1, sizeof *metres);
        if (!metres) return TC_NO_MEMORY(error);
        tc_measure_nodes(first, body, second, metres);
        for (int32_t id = 0; id < body->topology.nodes.count; id++)
            if (metres[id] >= 0) add(&self, metres[id], body->name, "node", id);
        free(metres);
    }
    for (int32_t i = 0; i < first->fabric_count; i++) add_fabric(&self, first->fabrics[i], second);
    for (int32_t i = 0; i < first->tool_count; i++) {
        const tc_tool_state *tool = &first->tools[i];
        const int32_t twin = tc_is_free(tool) ? find_twin(second, tool_name, second->tool_count, tool->name, i) : -1;
        if (twin >= 0 && tc_is_free(&second->tools[twin]))
            add(&self, metres_between(tool->placement.position, second->tools[twin].placement.position), tool->name,
                "tool", i);
    }
    distance->rms = self.count > 0 ? sqrt(self.squares / (double)self.count) : 0;
    return TC_OK;
}
