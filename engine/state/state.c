#include "engine/state/state.h"

#include "engine/hash.h"
#include "engine/state/transfer.h"

#define RECORD tc_sim
TC_RECORD_KIND(world_kind, "world", "world", TC_CONFIGURE_FIELDS(TC_AS_COMMANDED, settings) TC_COUNTER(age),
               TC_RANGED(copy_limit, int64_t, 0, TC_MAX_COPIES),
               TC_RANGED(push_out, int64_t, 1, 10 * TC_ONE(TC_LENGTH_BITS)), TC_WORDS(claims_hash),
               TC_RANGED(substeps, int32_t, 0, TC_MAX_SUBSTEP_RATE));
// What a rewind leaves as it is.
TC_RECORD_KIND(history_kind, "history", "world", TC_COUNTER(steps), TC_COUNTER(restores), TC_WORDS(run_hash));
#undef RECORD

typedef struct census {
    int32_t bodies, tools, fabrics, flows;
} census;

#define RECORD census
TC_RECORD_KIND(census_kind, "counts", "world", TC_RANGED(bodies, int32_t, 0, TC_MAX_BODIES),
               TC_RANGED(tools, int32_t, 0, TC_MAX_TOOLS), TC_RANGED(fabrics, int32_t, 0, TC_MAX_FABRICS),
               TC_RANGED(flows, int32_t, 0, TC_MAX_FLOWS));
#undef RECORD
#define RECORD tc_set_flow_command
#define FLOW_FIELD(unused, type, name, least, most) TC_RANGED(name, int64_t, least, most),
TC_RECORD_KIND(flow_kind, "flows", "flow", TC_SET_FLOW_FIELDS(FLOW_FIELD, unused));
#undef RECORD

static tc_status transfer_world(tc_transfer *self) {
    tc_sim *sim = self->sim;
    census counts = {sim->body_count, sim->tool_count, sim->fabric_count, sim->flow_count};
    self->owner = TC_NO_OWNER;
    TC_TRY(tc_transfer_records(self, &census_kind, &counts, 1));
    self->bounds[TC_OF_BODIES] = counts.bodies;
    self->bounds[TC_OF_TOOLS] = sim->tool_count = counts.tools;
    self->bounds[TC_OF_FABRICS] = counts.fabrics;
    sim->flow_count = counts.flows;
    TC_TRY(tc_transfer_records(self, &world_kind, sim, 1));
    TC_TRY(tc_transfer_records(self, &history_kind, sim, 1));
    TC_TRY(tc_transfer_records(self, &flow_kind, sim->flows, sim->flow_count));
    for (int32_t i = 0; i < sim->flow_count; i++)
        if (sim->flows[i].tool >= sim->tool_count) return tc_impossible(self, "flows");
    TC_TRY(tc_transfer_tools(self));
    TC_TRY(tc_transfer_bodies(self));
    TC_TRY(tc_transfer_holds(self));
    TC_TRY(tc_transfer_strokes(self));
    return tc_transfer_fabrics(self);
}

tc_status tc_save_state(const tc_sim *sim, tc_state_image *image, tc_error *error) {
    *image = (tc_state_image){0};
    return transfer_world(&(tc_transfer){.sim = (tc_sim *)sim, .saved = image, .error = error});
}

// The world takes on the state of `loaded`, and leaves it the old one to free.
static void adopt(tc_sim *sim, tc_sim *loaded) {
    loaded->listener = sim->listener;
    loaded->listener_context = sim->listener_context;
    loaded->observer = sim->observer;
    loaded->observer_context = sim->observer_context;
    loaded->snapshots = sim->snapshots;
    loaded->hashing_nanoseconds = sim->hashing_nanoseconds;
    sim->snapshots = (tc_snapshots){0};
    const tc_sim old = *sim;
    *sim = *loaded;
    *loaded = old;
}

typedef struct moment {
    int64_t step;
    uint64_t state_hash;
} moment;

// With no moment that it must be of, it is a rewind.
static tc_status fill(const tc_sim *sim, const tc_state_image *image, const moment *expected, tc_sim *loaded,
                      tc_error *error) {
    TC_TRY(transfer_world(&(tc_transfer){.sim = loaded, .source = image, .error = error}));
    tc_hash_state(loaded);
    if (expected && (loaded->steps != expected->step || loaded->state_hash != expected->state_hash))
        return TC_FAIL(error, TC_DAMAGED, "the saved state does not have the hash of its step");
    if (expected) return TC_OK;
    if (sim->steps > 0 && loaded->settings.rate != sim->settings.rate)
        return TC_REFUSE(error, "that snapshot has another rate, which cannot change after the first step");
    loaded->steps = sim->steps;
    loaded->run_hash = sim->run_hash;
    loaded->restores = sim->restores + 1;
    return TC_OK;
}

static tc_status replace(tc_sim *sim, const tc_state_image *image, const moment *expected, tc_error *error) {
    tc_sim *loaded;
    TC_TRY(tc_sim_create(NULL, &loaded, error));
    loaded->backend = sim->backend;
    const tc_status status = fill(sim, image, expected, loaded, error);
    if (status == TC_OK) adopt(sim, loaded);
    loaded->backend = NULL;
    tc_sim_destroy(loaded);
    return status;
}

tc_status tc_load_state(tc_sim *sim, const tc_state_image *image, int64_t step, uint64_t state_hash, tc_error *error) {
    return replace(sim, image, &(moment){step, state_hash}, error);
}

tc_status tc_rewind_state(tc_sim *sim, const tc_state_image *image, tc_error *error) {
    return replace(sim, image, NULL, error);
}
