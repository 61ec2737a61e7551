#include "engine/fabrics/tracks.h"

#include "engine/contact/ties.h"

#define ONE_LINK TC_ONE(TC_ALONG_BITS)

tc_status tc_lock_thread(tc_sim *sim, const tc_lock_thread_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    tc_eyelet *newest = NULL;
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets) {
        if (eyelet->particle < 0) newest = eyelet;
        if (!command->is_locked) eyelet->is_locked = false;
    }
    if (command->is_locked && !newest)
        return TC_REFUSE(error, "the thread of '%s' runs through no tissue, so there is nowhere to lock it",
                         fabric->name);
    if (newest) newest->is_locked = command->is_locked;
    tc_fabric_wake(sim, fabric);
    return TC_OK;
}

// The piece of thread that it is on.
static const tc_path *path_of(const tc_weave *weave, const tc_eyelet *eyelet) {
    const tc_path *path = weave->paths.items;
    while (path + 1 < weave->paths.items + weave->paths.count && path[1].first_segment * ONE_LINK <= eyelet->along)
        path++;
    return path;
}

tc_status tc_draft_eyelets(tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    tc_weave *weave = fabric->weave;
    weave->first[TC_EYELETS] = sim->eyelets.count;
    TC_EACH(tc_eyelet, eyelet, fabric->eyelets) {
        tc_eyelet_start start = {.fabric = fabric->index, .particle = -1, .is_locked = (int32_t)eyelet->is_locked};
        TC_TRY(tc_draft_tie_end(sim, &eyelet->point, &start.point, error));
        if (eyelet->particle >= 0) {
            const tc_xyz miss = tc_xyz_sub(tc_tie_end_position(sim, &eyelet->point),
                                           fabric->particles.items[eyelet->particle].position);
            start.particle = weave->first[TC_PARTICLES] + (int32_t)eyelet->particle;
            start.slack = eyelet->slack = tc_min(eyelet->slack, tc_quick_length(miss));
        } else {
            const tc_path *path = path_of(weave, eyelet);
            start.line = weave->first[TC_LINES] + (int32_t)(path - weave->paths.items);
            start.along = eyelet->along - path->first_segment * ONE_LINK;
            start.grip = tc_saturate(
                tc_shift128((tc_i128)fabric->settings.track_grip * eyelet->length, 16 + TC_LENGTH_BITS - TC_PULL_BITS),
                TC_MOST_PULL);
            start.has_stopper = fabric->settings.has_stopper &&
                                path->first_segment + path->links == fabric->segments.count &&
                                fabric->first_particles > fabric->needle.rigid;
        }
        TC_APPEND(sim->eyelets, error, start);
    }
    return TC_OK;
}

// It reaches past the track by as far as the thread might slide in the step.
static void bury_span(const tc_fabric *fabric, const tc_eyelet *eyelet, int64_t other, tc_particle_start *starts) {
    const int64_t margin = ONE_LINK / 2 + 2 * tc_abs(eyelet->slide), count = fabric->segments.count;
    const int64_t first = tc_max((tc_min(eyelet->along, other) - margin + ONE_LINK - 1) >> TC_ALONG_BITS, 0);
    for (int64_t stop = first; stop <= count && stop * ONE_LINK <= tc_max(eyelet->along, other) + margin; stop++) {
        if (stop > 0) starts[fabric->segments.items[stop - 1].ends[1]].is_buried = true;
        if (stop < count) starts[fabric->segments.items[stop].ends[0]].is_buried = true;
    }
}

void tc_bury_particles(const tc_fabric *fabric, tc_particle_start *starts) {
    const tc_eyelet *last = NULL;
    TC_EACH(const tc_eyelet, eyelet, fabric->eyelets) {
        if (eyelet->particle >= 0) {
            starts[eyelet->particle].is_buried = true;
            continue;
        }
        bury_span(fabric, eyelet, last && last->bite == eyelet->bite ? last->along : eyelet->along, starts);
        last = eyelet;
    }
    if (last && fabric->needle.is_inside) bury_span(fabric, last, 0, starts);
    // A tip that has come out must meet what is ahead of it.
    if (last && !fabric->needle.is_inside && last->along > ONE_LINK / 16) starts[0].is_buried = false;
}

void tc_read_eyelets(const tc_sim *sim, tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    const tc_eyelet_result *result = sim->scene.eyelet_results + weave->first[TC_EYELETS];
    const tc_eyelet_start *start = sim->scene.eyelets + weave->first[TC_EYELETS];
    int32_t kept = 0;
    for (int32_t i = 0; i < fabric->eyelets.count; i++) {
        tc_eyelet eyelet = fabric->eyelets.items[i];
        eyelet.force = tc_xyz_ratio(result[i].pull, TC_ONE(TC_NEWTON_BITS - TC_PULL_BITS), sim->substeps);
        eyelet.slack = tc_max(eyelet.slack - sim->scene.clock->release * sim->substeps, 0);
        if (eyelet.particle < 0) {
            const tc_path *path = path_of(weave, &eyelet);
            const int64_t least = path->first_segment == 0 ? -ONE_LINK / 4 : 0;
            if (result[i].along < least || (result[i].along >= path->links * ONE_LINK && !start[i].has_stopper))
                continue;
            eyelet.slide = result[i].along - start[i].along;
            eyelet.along = result[i].along + path->first_segment * ONE_LINK;
        }
        fabric->eyelets.items[kept++] = eyelet;
    }
    fabric->eyelets.count = kept;
}
