#include "engine/fabrics/traits.h"

#include "engine/fabrics/weave.h"

#define DESCRIBE(name, bits, least, most, usual) {#name, bits, least, most, usual},
const tc_trait_info tc_trait_kinds[TC_TRAIT_COUNT] = {TC_TRAITS(DESCRIBE)};

// From about 0.1 µg to 256 kg.
#define LEAST_MASS TC_ONE(19)
#define MOST_MASS TC_ONE(60)

int64_t tc_own_mass(const tc_fabric *fabric, int32_t particle) {
    const tc_traits *traits = &fabric->traits.items[particle];
    const int64_t extent = fabric->weave->extents.items[particle];
    const tc_scaled volume =
        fabric->triangles.count > 0
            ? tc_scaled_of((tc_i128)extent * 2 * traits->radius, TC_AREA_BITS + TC_LENGTH_BITS)
            : tc_scaled_mul(tc_scaled_of((tc_i128)extent * traits->radius, 2 * TC_LENGTH_BITS),
                            tc_scaled_of((tc_i128)TC_PI_Q30 * traits->radius, 30 + TC_LENGTH_BITS));
    return tc_clamp(tc_scale_by(traits->density, volume, TC_PARTICLE_MASS_BITS - TC_PARAMETER_BITS) +
                        traits->mass * TC_ONE(TC_PARTICLE_MASS_BITS - TC_KILOGRAM_BITS),
                    LEAST_MASS, MOST_MASS);
}

static void sample_curve(tc_fabric *fabric, int64_t trait) {
    const int64_t *samples = fabric->curves[trait].e;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_particle *particle = &fabric->particles.items[i];
        if (particle->own_traits >> trait & 1) continue;
        const int64_t place = particle->depth * (TC_CURVE_SAMPLES - 1),
                      before = tc_min(place >> TC_DEPTH_BITS, TC_CURVE_SAMPLES - 2);
        *tc_trait_of(&fabric->traits.items[i], trait) =
            samples[before] +
            tc_mul_shift(samples[before + 1] - samples[before], place - (before << TC_DEPTH_BITS), TC_DEPTH_BITS);
    }
}

static void weigh(tc_fabric *fabric) {
    tc_i128 total = 0;
    for (int32_t i = 0; i < fabric->particles.count; i++) total += tc_own_mass(fabric, i);
    fabric->mass = tc_saturate(total, TC_ONE(62));
    fabric->is_tuned = false;
}

void tc_sample_curves(tc_fabric *fabric) {
    for (int64_t trait = 0; trait < TC_TRAIT_COUNT; trait++) sample_curve(fabric, trait);
    weigh(fabric);
}

tc_status tc_set_trait(tc_sim *sim, const tc_set_trait_command *command, tc_error *error) {
    tc_fabric *fabric;
    TC_TRY(tc_find_fabric(sim, command->fabric, &fabric, error));
    const tc_trait_info *info = &tc_trait_kinds[command->trait];
    for (int i = 0; i < TC_CURVE_SAMPLES; i++)
        if (command->curve.e[i] < info->least || command->curve.e[i] > info->most)
            return TC_REFUSE(error, "%s is out of range", info->name);
    if (command->particle < 0) {
        fabric->curves[command->trait] = command->curve;
        sample_curve(fabric, command->trait);
        weigh(fabric);
    } else {
        TC_TRY(tc_check_particle(fabric, command->particle, error));
        const int32_t index = (int32_t)command->particle;
        const int64_t before = tc_own_mass(fabric, index);
        fabric->particles.items[index].own_traits |= TC_ONE(command->trait);
        *tc_trait_of(&fabric->traits.items[index], command->trait) = command->curve.e[0];
        fabric->mass = tc_clamp(fabric->mass - before + tc_own_mass(fabric, index), 0, TC_ONE(62));
        fabric->is_tuned = false;
    }
    tc_fabric_unsettle(sim, fabric);
    return TC_OK;
}

static void find_chain_depths(tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    TC_EACH(const tc_path, path, weave->paths) {
        const tc_stop *stops = weave->stops.items + path->first_stop;
        int64_t total = 0, along = 0;
        for (int32_t i = 0; i < path->links; i++) total += weave->links.items[stops[i].link].length;
        for (int32_t i = 0; path->first_segment >= 0 && i < path->links; i++) {
            along += weave->links.items[stops[i].link].length;
            fabric->particles.items[stops[i + 1].particle].depth = tc_mul_div(along, TC_ONE(TC_DEPTH_BITS), total);
        }
    }
}

// With nothing held, it is from the first particle.
static tc_status find_mesh_depths(tc_fabric *fabric, int64_t *distances, tc_error *error) {
    bool has_root = false;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        distances[i] =
            fabric->particles.items[i].holder == TC_HELD_BY_ROOT && fabric->kind != TC_FABRIC_MESH ? 0 : TC_UNREACHED;
        has_root |= distances[i] == 0;
    }
    if (!has_root) distances[0] = 0;
    TC_TRY(tc_spread_distances(fabric->weave, distances, NULL, error));
    int64_t furthest = 1;
    for (int32_t i = 0; i < fabric->particles.count; i++)
        if (distances[i] != TC_UNREACHED) furthest = tc_max(furthest, distances[i]);
    for (int32_t i = 0; i < fabric->particles.count; i++)
        fabric->particles.items[i].depth = tc_mul_div(tc_min(distances[i], furthest), TC_ONE(TC_DEPTH_BITS), furthest);
    return TC_OK;
}

tc_status tc_find_particle_depths(tc_fabric *fabric, tc_error *error) {
    tc_status status = TC_OK;
    if (fabric->segments.count > 0) {
        find_chain_depths(fabric);
    } else {
        int64_t *distances = malloc((size_t)fabric->particles.count * sizeof *distances);
        status = distances ? find_mesh_depths(fabric, distances, error) : TC_NO_MEMORY(error);
        free(distances);
    }
    tc_sample_curves(fabric);
    return status;
}
