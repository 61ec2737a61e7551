#include "engine/fabrics/stepping.h"

#include <inttypes.h>
#include <string.h>

#include "engine/fabrics/ballast.h"
#include "engine/fabrics/flows.h"
#include "engine/fabrics/grasping.h"
#include "engine/fabrics/holding.h"
#include "engine/fabrics/insides.h"
#include "engine/fabrics/needles.h"
#include "engine/fabrics/roots.h"
#include "engine/fabrics/snipping.h"
#include "engine/fabrics/surroundings.h"
#include "engine/fabrics/tangles.h"
#include "engine/fabrics/tracks.h"
#include "engine/fabrics/traits.h"
#include "engine/fabrics/tuning.h"
#include "engine/tools/wrenches.h"

static const tc_domain woven_domains[] = {TC_PARTICLES, TC_LINES, TC_STAYS,     TC_EDGES,
                                          TC_FACES,     TC_FOLDS, TC_FOLD_TERMS};

static tc_status lay_out(tc_sim *sim, tc_error *error) {
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_FABRICS] = sim->fabric_count;
    for (size_t i = 0; i < TC_COUNT_OF(woven_domains); i++) count[woven_domains[i]] = 0;
    TC_EACH_FABRIC(fabric, sim) {
        tc_weave *weave = fabric->weave;
        const int32_t sizes[] = {fabric->particles.count, weave->paths.count, weave->stops.count, weave->links.count,
                                 fabric->triangles.count, weave->folds,       4 * weave->folds};
        for (size_t i = 0; i < TC_COUNT_OF(woven_domains); i++) {
            weave->first[woven_domains[i]] = count[woven_domains[i]];
            count[woven_domains[i]] += sizes[i];
        }
        fabric->is_tuned = false;
    }
    TC_TRY(tc_sim_resize(sim, count, error));
    sim->has_new_weave = false;
    return TC_OK;
}

static tc_status tune_all(tc_sim *sim, tc_error *error) {
    TC_EACH_FABRIC(fabric, sim) {
        if (fabric->is_tuned && !sim->has_new_weave) continue;
        if (fabric->segments.count == 0 && fabric->traits_hash == 0) TC_TRY(tc_find_particle_depths(fabric, error));
        int32_t folds = 0;
        TC_EACH(const tc_traits, traits, fabric->traits)
            if (traits->folding > 0 && fabric->kind == TC_FABRIC_SHEET) folds = fabric->weave->hinges;
        sim->has_new_weave |= folds != fabric->weave->folds;
        fabric->weave->folds = folds;
    }
    if (sim->has_new_weave) TC_TRY(lay_out(sim, error));
    TC_EACH_FABRIC(fabric, sim)
        if (!fabric->is_tuned) TC_TRY(tc_tune_fabric(sim, fabric, error));
    return TC_OK;
}

tc_status tc_prepare_fabrics(tc_sim *sim, tc_error *error) {
    TC_TRY(tune_all(sim, error));
    TC_EACH_FABRIC(fabric, sim) {
        tc_plan_root(sim, fabric);
        tc_work_graspers(sim, fabric);
        if (!fabric->is_frozen) tc_survey_fabric(sim, fabric);
    }
    tc_join_fabrics(sim);
    return tune_all(sim, error);
}

tc_status tc_draft_for_fabrics(tc_sim *sim, tc_error *error) {
    sim->eyelets.count = 0;
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        TC_TRY(tc_check_if_sunken(sim, fabric, error));
        TC_TRY(tc_draft_cushions(sim, fabric, error));
        TC_TRY(tc_draft_eyelets(sim, fabric, error));
    }
    return TC_OK;
}

tc_status tc_load_fabrics(tc_sim *sim, tc_error *error) {
    tc_scene *scene = &sim->scene;
    if (sim->fabric_count == 0) return TC_OK;
    if (sim->eyelets.count > TC_MAX_FABRIC_CONTACTS)
        return TC_REFUSE(error, "fabrics are tied to tissue, or run through it, at more than the limit of %d places",
                         TC_MAX_FABRIC_CONTACTS);
    int32_t count[TC_DOMAINS];
    memcpy(count, scene->count, sizeof count);
    count[TC_FLOWS] = sim->flow_count;
    count[TC_BINS] =
        (int32_t)tc_max(tc_max(4 * (count[TC_PARTICLES] + count[TC_FACETS]), count[TC_BOND_NODES]), TC_MAX_TOOLS);
    count[TC_GRAZES] = (int32_t)tc_max(count[TC_GRAZES], 64);
    tc_fit_count(&count[TC_EYELETS], sim->eyelets.count);
    if (memcmp(count, scene->count, sizeof count) != 0) TC_TRY(tc_sim_resize(sim, count, error));
    for (int32_t i = 0; i < sim->eyelets.count; i++) scene->eyelets[i] = sim->eyelets.items[i];
    return TC_OK;
}

void tc_plan_fabrics(tc_sim *sim, tc_plan *plan) {
    plan->has_fabrics = plan->line_colours = plan->has_folds = plan->has_breezes = plan->has_cushions = 0;
    plan->has_eyelets = sim->eyelets.count > 0;
    TC_EACH_FABRIC(fabric, sim) {
        const tc_weave *weave = fabric->weave;
        if (!tc_fabric_runs(fabric)) continue;
        plan->has_fabrics = true;
        plan->line_colours = (int32_t)tc_max(plan->line_colours, weave->colours);
        plan->has_folds |= weave->folds > 0;
        plan->has_breezes |= weave->feels_own_wind || sim->flow_count > 0;
        plan->has_cushions |= weave->voxel > 0;
    }
    tc_pace_fabrics(sim);
}

tc_status tc_make_room_for_grazes(tc_sim *sim, tc_error *error) {
    const int64_t needed = sim->scene.graze_count->excess;
    if (needed > TC_MAX_FABRIC_CONTACTS)
        return TC_REFUSE(error,
                         "in step %" PRId64 ", fabrics had more than the limit of %d contacts at once: use fewer or "
                         "thinner particles, or switch off self_contact or fabric_contact",
                         sim->steps + 1, TC_MAX_FABRIC_CONTACTS);
    int32_t count[TC_DOMAINS];
    memcpy(count, sim->scene.count, sizeof count);
    count[TC_GRAZES] = (int32_t)tc_min(2 * needed, TC_MAX_FABRIC_CONTACTS);
    return tc_sim_resize(sim, count, error);
}

static void read_particles(const tc_sim *sim, tc_fabric *fabric) {
    const int32_t first = fabric->weave->first[TC_PARTICLES];
    const tc_reciprocal per_second = tc_reciprocal_of(sim->scene.fabrics[fabric->index].duration);
    tc_xyz furthest = tc_xyz_all(0);
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        tc_particle *particle = &fabric->particles.items[i];
        const tc_mote *mote = &sim->scene.motes[first + i];
        const tc_xyz way = tc_xyz_sub(sim->scene.spots[first + i].position, particle->position);
        if (tc_xyz_dot(way, way, 24) > tc_xyz_dot(furthest, furthest, 24)) furthest = way;
        particle->position = sim->scene.spots[first + i].position;
        for (int axis = 0; axis < 3; axis++)
            particle->velocity.e[axis] = tc_saturate(
                tc_over(mote->way.e[axis], per_second, TC_FABRIC_SPEED_BITS + TC_DURATION_BITS - TC_LENGTH_BITS),
                64 * TC_ONE(TC_FABRIC_SPEED_BITS));
        particle->sunk = mote->sunk;
        particle->ballast = sim->scene.particle_starts[first + i].mass - fabric->weave->masses.items[i];
        particle->leaning = mote->last_leaning;
    }
    fabric->top_speed = tc_mul_div(tc_quick_length(furthest), sim->settings.rate, fabric->settings.time_scale);
    tc_find_fabric_bounds(fabric);
}

static void read_forces(const tc_sim *sim, tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    for (int32_t i = 0; i < weave->stops.count; i++) {
        const int32_t link = weave->stops.items[i].link, segment = link < 0 ? -1 : weave->links.items[link].segment;
        if (segment >= 0)
            fabric->segments.items[segment].tension = tc_mul_div(sim->scene.tensions[weave->first[TC_STAYS] + i],
                                                                 TC_ONE(TC_NEWTON_BITS - TC_PULL_BITS), sim->substeps);
    }
    const tc_scaled to_newtons = tc_scaled_div(tc_scaled_of(1, TC_PULL_BITS), tc_scaled_of(sim->substeps, 0));
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_load *tug = &sim->scene.tugs[fabric->index * sim->tool_count + tool];
        fabric->couplings[tool] = (tc_coupling){.allowance = fabric->couplings[tool].allowance,
                                                .is_loaded = tc_total_value(&tug->weight) > 0};
        if (fabric->couplings[tool].is_loaded) fabric->couplings[tool].wrench = tc_wrench_of(tug, to_newtons);
    }
}

// Nothing else can give way when holders draw apart the ends of something that does not stretch.
static bool is_overstretched(const tc_sim *sim, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    const tc_spot *spots = sim->scene.spots;
    TC_EACH(const tc_path, path, weave->paths) {
        const tc_stay *stays = sim->scene.stays + weave->first[TC_STAYS] + path->first_stop;
        int64_t rest = 0, length = 0;
        for (int32_t i = 0; path->first_segment >= 0 && stays[i].give == 0 && i < path->links; i++) {
            rest += stays[i].length + stays[i].growth;
            length +=
                tc_quick_length(tc_xyz_sub(spots[stays[i + 1].particle].position, spots[stays[i].particle].position));
        }
        if (length > rest + rest / 10) return true;
    }
    return false;
}

static void warn_of_limits(const tc_sim *sim, tc_fabric *fabric) {
    const int64_t patience = 2 * sim->settings.rate;
    if (fabric->tangled_steps <= patience)
        fabric->tangled_steps = fabric->crossings > 0 ? fabric->tangled_steps + 1 : 0;
    if (fabric->tangled_steps == patience)
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "in step %" PRId64 ", '%s' has passed through a sheet for 2 s, and could not be untangled",
                      sim->steps, fabric->name);
    const int64_t needed = tc_substeps_for_folds(sim, fabric), taken = sim->substeps;
    if (!fabric->warned_of_folds && (fabric->warned_of_folds = needed > 2 * taken))
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "'%s' folds up to %" PRId64 " times too easily at %" PRId64
                      " substeps a step: its folding needs world{ substeps = %" PRId64 " }, or fewer particles",
                      fabric->name, needed * needed / (taken * taken), taken, needed);
    if (!fabric->warned_of_edge && (fabric->warned_of_edge = sim->scene.fabric_reports[fabric->index].has_hit_edge))
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "in step %" PRId64
                      ", '%s' reached the edge of the world, 2 m from the origin, and was held to that limit",
                      sim->steps, fabric->name);
    if (!fabric->warned_of_stretch && sim->age % 4 == 3 && (fabric->warned_of_stretch = is_overstretched(sim, fabric)))
        tc_sim_notify(sim, TC_EVENT_WARNING, -1,
                      "in step %" PRId64 ", '%s' was pulled a tenth past its length, though it cannot stretch, so its "
                      "forces mean little: give it a young",
                      sim->steps, fabric->name);
}

tc_status tc_read_fabrics(tc_sim *sim, tc_error *error) {
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        const tc_fabric_report *report = &sim->scene.fabric_reports[fabric->index];
        const tc_xyz tip = fabric->particles.items[0].position;
        read_particles(sim, fabric);
        read_forces(sim, fabric);
        tc_read_strains(sim, fabric);
        tc_read_eyelets(sim, fabric);
        warn_of_limits(sim, fabric);
        fabric->touches = report->touches;
        fabric->allowance = tc_min(fabric->allowance, report->depth > TC_MIN_VOXEL ? report->depth : 0);
        fabric->settling += fabric->settling < (int64_t)TC_MAX_RATE * 10000;
        if (sim->scene.fabric_clock->seeks_crossings) TC_TRY(tc_find_strays(sim, fabric, error));
        if (fabric->kind == TC_FABRIC_NEEDLE) TC_TRY(tc_drive_needle(sim, fabric, tip, error));
    }
    return TC_OK;
}

tc_status tc_finish_fabrics(tc_sim *sim, tc_error *error) {
    TC_EACH_FABRIC(fabric, sim) {
        tc_follow_tissue(sim, fabric, -1);
        tc_follow_root(sim, fabric);
        TC_TRY(tc_snip_fabric(sim, fabric, error));
    }
    return TC_OK;
}
