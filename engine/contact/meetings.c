#include "engine/contact/meetings.h"

#include "engine/contact/contact.h"
#include "engine/contact/search.h"

typedef struct tally {
    tc_meeting meeting;
    tc_i128 moment[3], weight; // For the centre.
} tally;

typedef struct census {
    tc_sim *sim;
    TC_LIST(tally) tallies;
    tc_map tally_of_pair;
} census;

static uint64_t pair_key(int32_t first, int32_t second) { return (uint64_t)first * TC_MAX_PARTIES + (uint64_t)second; }

// `force` is on the first. A meeting has the higher-numbered party first, so a tool comes before a body.
static tc_status count(census *self, int32_t first, int32_t second, tc_xyz force, tc_xyz position, tc_error *error) {
    if (first < second) return count(self, second, first, tc_xyz_scale(force, -1, 0), position, error);
    int32_t index = tc_map_find(&self->tally_of_pair, pair_key(first, second));
    if (index < 0) {
        index = self->tallies.count;
        TC_APPEND(self->tallies, error, (tally){.meeting = {.parties = {first, second}}});
        TC_TRY(tc_map_set(&self->tally_of_pair, pair_key(first, second), index, error));
    }
    TC_ASSERT(self->tallies.items);
    tally *own = &self->tallies.items[index];
    force = tc_xyz_saturate(force, TC_MAX_FORCE);
    const int64_t weight = tc_xyz_peak(force) + 1;
    own->meeting.force = tc_xyz_saturate(tc_xyz_add(own->meeting.force, force), TC_MAX_FORCE);
    for (int axis = 0; axis < 3; axis++) own->moment[axis] += (tc_i128)weight * position.e[axis];
    own->weight += weight;
    return TC_OK;
}

static tc_status count_tissue(census *self, tc_error *error) {
    const tc_sim *sim = self->sim;
    TC_EACH(const tc_meeting, old, sim->meetings) {
        if (old->parties[0] < TC_MAX_BODIES && !sim->bodies[old->parties[0]]->is_awake)
            TC_TRY(count(self, old->parties[0], old->parties[1], old->force, old->centre, error));
    }
    for (int32_t i = 0; i < sim->search->bonds.count; i++) {
        const tc_bond *bond = &sim->search->bonds.items[i];
        const tc_bond_result *result = &sim->scene.bond_results[i];
        if (bond->kind != TC_BOND_TOUCH || result->partner == 0) continue;
        const int32_t piece = bond->ends[0].cell.piece, own = sim->scene.pieces[piece].body,
                      other = sim->scene.pieces[result->partner - 1].body;
        if (own == other) continue;
        const int32_t point = sim->bodies[own]->layout.points.first + (int32_t)sim->search->keys.items[i];
        TC_TRY(count(self, own, other, tc_bond_force(sim, piece, result->impulse),
                     tc_point_position(&sim->scene, &sim->scene.points[point]), error));
    }
    return TC_OK;
}

static tc_status count_tool(census *self, int32_t index, tc_error *error) {
    const tc_sim *sim = self->sim;
    const tc_tool_state *tool = &sim->tools[index];
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_coupling *coupling = &sim->bodies[i]->couplings[index];
        if (coupling->is_loaded && tc_tool_collides(tool, sim->bodies[i]))
            TC_TRY(count(self, tc_party_of_tool(index), i, coupling->wrench.force,
                         tc_xyz_add(tool->target.position, coupling->wrench.lever), error));
    }
    for (int32_t other = 0; tool->collider.knocks && other < sim->tool_count; other++) {
        const tc_coupling *knock = &tool->collider.knocks[other];
        if (knock->is_loaded)
            TC_TRY(count(self, tc_party_of_tool(index), tc_party_of_tool(other), knock->wrench.force,
                         tc_xyz_add(tool->target.position, knock->wrench.lever), error));
    }
    return TC_OK;
}

static void announce(const tc_sim *sim, tc_event_kind kind, const tc_meeting *meeting) {
    tc_sim_tell(sim, (tc_sim_event){.kind = kind,
                                    .body = meeting->parties[1] < TC_MAX_BODIES ? meeting->parties[1] : -1,
                                    .meeting = *meeting});
}

static tc_status take_census(census *self, tc_error *error) {
    tc_sim *sim = self->sim;
    TC_TRY(count_tissue(self, error));
    for (int32_t tool = 0; tool < sim->tool_count; tool++) TC_TRY(count_tool(self, tool, error));
    TC_EACH(const tc_meeting, old, sim->meetings) {
        const int32_t index = tc_map_find(&self->tally_of_pair, pair_key(old->parties[0], old->parties[1]));
        if (index < 0) {
            announce(sim, TC_EVENT_CONTACT_ENDED, old);
            continue;
        }
        TC_ASSERT(self->tallies.items);
        self->tallies.items[index].meeting.first_step = old->first_step;
        self->tallies.items[index].meeting.peak = old->peak;
    }
    sim->meetings.count = 0;
    TC_EACH(const tally, each, self->tallies) {
        tc_meeting meeting = each->meeting;
        for (int axis = 0; axis < 3; axis++)
            meeting.centre.e[axis] = (int64_t)tc_divide(each->moment[axis], each->weight);
        meeting.peak = tc_max(meeting.peak, tc_xyz_length(meeting.force));
        if (meeting.first_step == 0) meeting.first_step = sim->steps;
        if (meeting.first_step == sim->steps) announce(sim, TC_EVENT_CONTACT_BEGAN, &meeting);
        TC_APPEND(sim->meetings, error, meeting);
    }
    return TC_OK;
}

tc_status tc_find_meetings(tc_sim *sim, tc_error *error) {
    census self = {.sim = sim};
    const tc_status status = take_census(&self, error);
    free(self.tallies.items);
    tc_map_free(&self.tally_of_pair);
    return status;
}
