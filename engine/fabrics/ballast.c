#include "engine/fabrics/ballast.h"

#include "engine/fabrics/stepping.h"
#include "engine/tools/colliders.h"

// Substeps a second. Between the bounds, they are so many particle-substeps a second over the particles.
enum {
    LEAST_USUAL = 600,
    MOST_USUAL = 3840,
    USUAL_WORK = 750000,
    LEAST_CAP = 720,
    MOST_CAP = 15360,
    CAPPED_WORK = 3000000
};
// Ballast is worth more substeps while it is over one part in this many of the fabrics' mass.
enum { BALLAST_SHARE = 100 };
// A particle is stable if its mass is over half its strain times the square of the substep.
enum { MARGIN = 4 };
// A line that is too light zigzags, which hides its true tension. So a retake gives it this much more than it showed.
enum { OVERSHOOT = 8 };
#define MOST_STRAIN TC_Q16(1 << 24)

int64_t tc_squared_rate(const tc_fabric *fabric, int64_t substeps_per_second) {
    const int64_t rate = substeps_per_second * TC_ONE(24) / fabric->settings.time_scale;
    return tc_clamp(tc_mul_shift(rate, rate, 16), 1, TC_ONE(50));
}

int64_t tc_laden_mass(int64_t own_mass, int64_t strain, int64_t squared_rate) {
    const tc_i128 need = (tc_i128)MARGIN * strain << (TC_PARTICLE_MASS_BITS - 16);
    if (need <= (tc_i128)own_mass * squared_rate) return own_mass;
    return tc_max(own_mass, tc_over(need, tc_reciprocal_of(squared_rate), 0));
}

static bool has_much_ballast(const tc_sim *sim, int64_t substeps) {
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        const int64_t squared_rate = tc_squared_rate(fabric, substeps * sim->settings.rate);
        tc_i128 ballast = 0;
        for (int32_t i = 0; i < fabric->particles.count; i++) {
            const int64_t own = fabric->weave->masses.items[i];
            ballast += tc_laden_mass(own, fabric->particles.items[i].strain, squared_rate) - own;
        }
        if (BALLAST_SHARE * ballast > fabric->mass) return true;
    }
    return false;
}

// The stiffest folds, which are those across squares, need more than a typical one.
int64_t tc_substeps_for_folds(const tc_sim *sim, const tc_fabric *fabric) {
    return fabric->weave->fold_rate * fabric->settings.time_scale * 3 / 2 / TC_Q16(sim->settings.rate);
}

// In a substep, nothing should gain half a link on its neighbours. In a round a strand may gain as much, and a sheet,
// which has more to search, three times that.
void tc_pace_fabrics(tc_sim *sim) {
    const int64_t rate = sim->settings.rate;
    int64_t for_speed = 1;
    int64_t particles = 0, scale = TC_Q16(1), for_folds = 0;
    sim->fabric_substeps = sim->fabric_rounds = 1;
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric) || fabric->kind == TC_FABRIC_MESH) continue;
        particles += fabric->particles.count;
        scale = tc_max(scale, fabric->settings.time_scale);
        for_folds = tc_max(for_folds, tc_substeps_for_folds(sim, fabric));
        const int64_t half_links = 2 * fabric->weave->shear_travel / fabric->weave->grain;
        const bool is_loose_sheet = fabric->kind == TC_FABRIC_SHEET && fabric->weave->voxel == 0;
        for_speed = tc_max(for_speed, tc_max(half_links + 1, fabric->haste));
        if (fabric->triangles.count == 0) sim->fabric_rounds = tc_max(sim->fabric_rounds, fabric->haste / 2);
        sim->fabric_rounds = tc_max(sim->fabric_rounds, half_links / (is_loose_sheet ? 3 : 1) + 1);
    }
    if (particles == 0) return;
    const int64_t usual =
        tc_clamp(USUAL_WORK / particles, LEAST_USUAL, MOST_USUAL) * scale / TC_Q16(rate) + (rate > 60);
    const int64_t cap = tc_max(tc_clamp(CAPPED_WORK / particles, LEAST_CAP, MOST_CAP) * scale / TC_Q16(rate), usual);
    int64_t substeps =
        tc_max(tc_clamp(tc_max(2 * sim->fabric_rounds, for_folds), usual, cap), tc_min(for_speed, MOST_CAP / rate));
    while (substeps < cap && has_much_ballast(sim, substeps)) substeps = tc_min(2 * substeps, cap);
    sim->fabric_substeps = substeps;
    sim->fabric_rounds = tc_clamp(substeps / 2, 1, sim->fabric_rounds);
}

// Sets the weave's `strains`.
static void measure_strains(const tc_sim *sim, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    int64_t *strains = weave->strains.items;
    const int64_t *tensions = sim->scene.tensions + weave->first[TC_STAYS];
    for (int32_t i = 0; i < fabric->particles.count; i++) strains[i] = 0;
    for (int32_t i = 0; i < weave->stops.count; i++) {
        if (tensions[i] <= 0) continue;
        const tc_link *link = &weave->links.items[weave->stops.items[i].link];
        const int64_t strain = tc_over(tensions[i], tc_reciprocal_of(link->length * sim->scene.clock->substeps),
                                       16 + TC_LENGTH_BITS - TC_PULL_BITS);
        for (int end = 0; end < 2; end++)
            strains[link->ends[end]] = tc_min(strains[link->ends[end]] + strain, MOST_STRAIN);
    }
    // A contact gives way by a share of a link, and in a knot that must be small beside the thread's radius.
    for (int32_t i = 0; fabric->triangles.count == 0 && i < fabric->particles.count; i++) {
        const tc_mote *mote = &sim->scene.motes[weave->first[TC_PARTICLES] + i];
        if (mote->is_knotted)
            strains[i] = tc_min(strains[i] * tc_clamp(3 * weave->spacing / mote->radius, 4, 256), MOST_STRAIN);
    }
}

// Tension can run along a thread within a step, so a particle's neighbours get some of its strain.
static void spread_strains(const tc_fabric *fabric) {
    int64_t *strains = fabric->weave->strains.items;
    for (int32_t i = 0, count = fabric->triangles.count > 0 ? 0 : fabric->segments.count; i < 2 * count; i++) {
        const int is_back = i >= count;
        const int64_t *ends = fabric->segments.items[is_back ? 2 * count - 1 - i : i].ends;
        strains[ends[!is_back]] = tc_max(strains[ends[!is_back]], strains[ends[is_back]] * 3 / 4);
    }
}

// The strain that a particle's mass was enough for.
static int64_t capacity_of(const tc_particle_start *start, int64_t squared_rate) {
    return tc_saturate((tc_i128)start->mass * squared_rate / MARGIN >> (TC_PARTICLE_MASS_BITS - 16), MOST_STRAIN);
}

// A knot that is squashed may have slipped before its tension showed, so it is taken to have had more.
static bool is_too_light(const tc_sim *sim, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    const int64_t squared_rate = sim->scene.fabrics[fabric->index].squared_rate;
    const int64_t tolerance = fabric->triangles.count > 0 ? 4 : 2; // A sheet's rows steady each other.
    bool is_light = false;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_particle_start *start = &sim->scene.particle_starts[weave->first[TC_PARTICLES] + i];
        const tc_mote *mote = &sim->scene.motes[weave->first[TC_PARTICLES] + i];
        const int64_t capacity = capacity_of(start, squared_rate) + 1;
        int64_t *strain = &weave->strains.items[i];
        if (mote->is_knotted && mote->is_squashed && capacity < 64 * *strain)
            *strain = tc_max(*strain, tolerance * capacity + 1);
        is_light |= start->grip == TC_GRIP_NONE && *strain > tolerance * capacity;
    }
    return is_light;
}

// Fabrics that are driven together faster than their contacts can part them would pass through each other.
static bool hasten(const tc_sim *sim, tc_fabric *fabric) {
    const int64_t substeps = sim->scene.clock->substeps,
                  most = MOST_CAP / (fabric->triangles.count > 0 ? 2 : 1) / sim->settings.rate;
    if (!sim->scene.fabric_reports[fabric->index].has_nearly_crossed || fabric->crossings > 0) return false;
    fabric->haste = tc_min(2 * substeps, most);
    return substeps < most && sim->settings.substeps == 0;
}

bool tc_steady_fabrics(tc_sim *sim) {
    bool has_changed = false;
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        has_changed |= hasten(sim, fabric);
        measure_strains(sim, fabric);
        if (!is_too_light(sim, fabric)) continue;
        spread_strains(fabric);
        for (int32_t i = 0; i < fabric->particles.count; i++) {
            int64_t *strain = &fabric->particles.items[i].strain;
            *strain = tc_clamp(OVERSHOOT * fabric->weave->strains.items[i], *strain, MOST_STRAIN);
        }
        has_changed = true;
    }
    return has_changed;
}

// Unless it is far too much, ballast is shed slowly. It stiffens contacts, so if it kept time with a vibration it would
// feed it.
void tc_read_strains(const tc_sim *sim, tc_fabric *fabric) {
    fabric->haste = fabric->haste * 3 / 4;
    measure_strains(sim, fabric);
    spread_strains(fabric);
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        int64_t *strain = &fabric->particles.items[i].strain;
        const int64_t measured = fabric->weave->strains.items[i];
        *strain = tc_max(*strain > 16 * measured ? *strain * 3 / 4 : *strain * 63 / 64, measured);
    }
}
