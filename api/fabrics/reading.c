// Finding fabrics and their particles by id, and reading them.
#include "api/fabrics/fabrics.h"
#include "api/vectors.h"

tc_status tc_world_find_fabric(const tc_world *world, tc_fabric_id fabric, const tc_fabric **found, tc_error *error) {
    if (fabric.id < 1 || fabric.id > world->fabrics.count) return TC_REFUSE(error, "this world has no such fabric");
    tc_fabric *result;
    TC_TRY(tc_find_fabric(world->sim, fabric.id - 1, &result, error));
    *found = result;
    return TC_OK;
}

tc_status tc_find_index(const char *what, int32_t id, int32_t count, int32_t made, int32_t *index, tc_error *error) {
    if (id == 0 || id > count || id < -made)
        return TC_REFUSE(error, "there is no %s %d: it has %d, which count from 1, or back from -1", what, id, count);
    *index = id < 0 ? made + id : id - 1;
    return TC_OK;
}

tc_status tc_world_find_particle(const tc_world *world, tc_fabric_id fabric, int32_t particle, const tc_fabric **found,
                                 int32_t *index, tc_error *error) {
    TC_TRY(tc_world_find_fabric(world, fabric, found, error));
    return tc_find_index("particle", particle, (*found)->particles.count, (int32_t)(*found)->first_particles, index,
                         error);
}

static double distance(tc_xyz from, tc_xyz to) {
    return tc_vec_length(tc_real_vec(tc_xyz_sub(to, from), TC_LENGTH_BITS));
}

tc_status tc_fabric_get_stats(const tc_world *world, tc_fabric_id fabric, tc_fabric_stats *stats, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    *stats = (tc_fabric_stats){.name = found->name,
                               .kind = tc_fabric_kind_name(found->kind),
                               .particles = found->particles.count,
                               .segments = found->segments.count,
                               .triangles = found->triangles.count,
                               .pieces = (int32_t)found->pieces,
                               .mass = tc_real(found->mass, TC_FABRIC_MASS_BITS),
                               .max_speed = tc_real(found->top_speed, TC_VELOCITY_BITS),
                               .asleep = !found->is_awake,
                               .paused = found->is_frozen || found->settings.is_paused,
                               .contacts = found->touches,
                               .crossings = found->crossings,
                               .min = tc_real_vec(found->lower, TC_LENGTH_BITS),
                               .max = tc_real_vec(found->upper, TC_LENGTH_BITS)};
    TC_EACH(const tc_segment, segment, found->segments) {
        const tc_particle *from = &found->particles.items[segment->ends[0]],
                          *to = &found->particles.items[segment->ends[1]];
        stats->length += distance(from->position, to->position);
        stats->rest_length += distance(from->pose, to->pose);
        stats->max_tension = fmax(stats->max_tension, tc_real(segment->tension, TC_NEWTON_BITS));
    }
    return TC_OK;
}

tc_status tc_particle_get_state(const tc_world *world, tc_fabric_id fabric, int32_t particle, tc_vec *position,
                                tc_vec *velocity, tc_error *error) {
    const tc_fabric *found;
    int32_t index;
    TC_TRY(tc_world_find_particle(world, fabric, particle, &found, &index, error));
    if (position) *position = tc_position_of(found, index);
    if (velocity) *velocity = tc_real_vec(found->particles.items[index].velocity, TC_FABRIC_SPEED_BITS);
    return TC_OK;
}

tc_status tc_fabric_get_positions(const tc_world *world, tc_fabric_id fabric, tc_vec *positions, int capacity,
                                  int *count, tc_error *error) {
    const tc_fabric *found;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    *count = found->particles.count;
    for (int i = 0; i < *count && i < capacity; i++) positions[i] = tc_position_of(found, i);
    return TC_OK;
}

tc_status tc_fabric_find_nearest(const tc_world *world, tc_fabric_id fabric, tc_vec position, int32_t *particle,
                                 tc_error *error) {
    const tc_fabric *found;
    tc_xyz place;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    TC_TRY(tc_quantise_position("the position", position, &place, error));
    double least = INFINITY;
    for (int32_t i = 0; i < found->particles.count; i++) {
        const double gap = distance(place, found->particles.items[i].position);
        if (gap < least) *particle = i + 1;
        least = fmin(least, gap);
    }
    return TC_OK;
}

tc_status tc_segment_get_tension(const tc_world *world, tc_fabric_id fabric, int32_t segment, double *tension,
                                 tc_error *error) {
    const tc_fabric *found;
    int32_t index;
    TC_TRY(tc_world_find_fabric(world, fabric, &found, error));
    TC_TRY(tc_find_index("segment", segment, found->segments.count, found->segments.count, &index, error));
    *tension = tc_real(found->segments.items[index].tension, TC_NEWTON_BITS);
    return TC_OK;
}

bool tc_is_grasping_fabric(const tc_world *world, tc_tool tool) {
    for (int32_t i = 0; i < world->fabrics.count; i++) {
        const tc_fabric *fabric;
        if (tc_world_find_fabric(world, (tc_fabric_id){i + 1}, &fabric, NULL) != TC_OK) continue;
        TC_EACH(const tc_particle, particle, fabric->particles)
            if (particle->is_grasped && particle->tool == tool.id - 1) return true;
    }
    return false;
}
