// What the passes are told of each fabric and each particle, for one attempt at a step.
#include <string.h>

#include "engine/fabrics/ballast.h"
#include "engine/fabrics/flows.h"
#include "engine/fabrics/stepping.h"
#include "engine/fabrics/tracks.h"
#include "kernels/passes/parts.h"

// More damping, a second, just after a reset. Crossings are sought once in so many steps while none is known.
enum { SETTLING_DAMPING = 100, CROSSING_PERIOD = 8 };

static void choose_grip(const tc_sim *sim, const tc_fabric *fabric, int32_t index, tc_particle_start *start) {
    const tc_particle *particle = &fabric->particles.items[index];
    static const int32_t grips[] = {[TC_HELD_BY_NOTHING] = TC_GRIP_NONE,
                                    [TC_HELD_BY_ROOT] = TC_GRIP_POSE,
                                    [TC_HELD_BY_WORLD] = TC_GRIP_WORLD,
                                    [TC_HELD_BY_TOOL] = TC_GRIP_TOOL};
    start->grip = grips[particle->holder];
    start->tool = (int32_t)(start->grip == TC_GRIP_POSE ? fabric->root.tool : particle->tool);
    if (start->grip == TC_GRIP_POSE && fabric->traits.items[index].spring > 0 && fabric->kind != TC_FABRIC_MESH &&
        index >= fabric->needle.rigid)
        start->grip = TC_GRIP_SPRING;
    if (start->grip != TC_GRIP_TOOL || !fabric->root.has_jumped || particle->tool != fabric->root.tool) return;
    const tc_frame frame = tc_frame_of(&sim->tools[particle->tool].target);
    start->grip = TC_GRIP_WORLD;
    start->offset = tc_to_world(&frame, particle->offset);
}

// All of a needle's steel is equally heavy.
static void weigh_particle(const tc_fabric *fabric, int32_t index, int64_t squared_rate, tc_particle_start *start) {
    const bool is_steel = index < fabric->needle.rigid;
    const int32_t first = is_steel ? 0 : index, count = is_steel ? (int32_t)fabric->needle.rigid : 1;
    int64_t own = 0, strain = 0;
    for (int32_t i = first; i < first + count; i++) {
        own += fabric->weave->masses.items[i] / count;
        strain = tc_max(strain, fabric->particles.items[i].strain);
    }
    const bool is_free = start->grip == TC_GRIP_NONE || start->grip == TC_GRIP_SPRING;
    start->mass = is_free ? tc_laden_mass(own, strain, squared_rate) : own;
    const tc_reciprocal inverse = tc_reciprocal_of(start->mass);
    start->weight = start->mass == own ? TC_ONE(TC_UNIT_BITS) : tc_over(own, inverse, TC_UNIT_BITS);
    if (is_free)
        start->mobility = tc_clamp(tc_over(1, inverse, TC_PARTICLE_MASS_BITS + TC_PER_KILO_BITS), 1, TC_MOST_PER_KILO);
}

// A particle that a free body holds stands in for that body.
static void stand_in(const tc_sim *sim, const tc_fabric *fabric, tc_particle_start *starts) {
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        const tc_tool_motion *motion = &sim->scene.tools[tool];
        if (!motion->is_free || !motion->free.feels_tissue) continue;
        int64_t crowd = 0;
        for (int32_t i = 0; i < fabric->particles.count; i++) crowd += starts[i].tool == tool;
        const tc_frame frame = tc_frame_of(&sim->tools[tool].placement);
        for (int32_t i = 0; crowd > 0 && i < fabric->particles.count; i++)
            if (starts[i].tool == tool && starts[i].grip != TC_GRIP_SPRING)
                starts[i].mobility = free_mobility(&motion->free, tc_to_local(&frame, starts[i].position), crowd);
    }
}

static void start_particles(const tc_sim *sim, const tc_fabric *fabric, const tc_fabric_constants *constants) {
    const tc_weave *weave = fabric->weave;
    tc_particle_start *starts = sim->scene.particle_starts + weave->first[TC_PARTICLES];
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_particle *particle = &fabric->particles.items[i];
        starts[i] = (tc_particle_start){.position = particle->position,
                                        .way = tc_xyz_scale(particle->velocity, constants->duration,
                                                            TC_FABRIC_SPEED_BITS + TC_DURATION_BITS - TC_LENGTH_BITS),
                                        .pose = {particle->pose, particle->next_pose},
                                        .offset = particle->offset,
                                        .sunk = particle->sunk,
                                        .leaning = particle->leaning,
                                        .is_stray = (int32_t)particle->is_stray};
        choose_grip(sim, fabric, i, &starts[i]);
        starts[i].is_buried = fabric->is_sunken && i >= fabric->needle.rigid;
        weigh_particle(fabric, i, constants->squared_rate, &starts[i]);
    }
    stand_in(sim, fabric, starts);
    tc_bury_particles(fabric, starts);
    for (int32_t i = 0; i < weave->paths.count; i++) {
        const tc_stop *stops = weave->stops.items + weave->paths.items[i].first_stop;
        int64_t all = 0;
        for (int32_t j = 0; j <= weave->paths.items[i].links; j++) all |= starts[stops[j].particle].mobility;
        sim->scene.lines[weave->first[TC_LINES] + i].shift =
            (int32_t)tc_max(tc_bit_length((uint64_t)all) - TC_LINE_BITS, 0);
    }
}

// Damping stands for losses within a piece, so it is against what holds that, or else against its own free fall.
// Whatever else the fabric touches is taken to be still.
static void find_stillness(const tc_fabric *fabric, const tc_fabric_constants *constants, const int32_t *first,
                           const int32_t *end, tc_particle_start *starts) {
    tc_i128 sums[2][3] = {0}, totals[2] = {0};
    bool is_rooted = constants->is_carried;
    for (const int32_t *member = first; member < end; member++) {
        const tc_particle_start *start = &starts[*member];
        const int is_held = start->grip != TC_GRIP_NONE;
        const int64_t mass = is_held ? 1 : fabric->weave->masses.items[*member];
        for (int axis = 0; axis < 3; axis++) sums[is_held][axis] += (tc_i128)mass * start->way.e[axis];
        totals[is_held] += mass;
        is_rooted |= start->grip == TC_GRIP_POSE || start->grip == TC_GRIP_SPRING;
    }
    const bool is_held = totals[1] > 0, is_alone = !is_rooted && fabric->touches == 0 && fabric->eyelets.count == 0;
    tc_xyz stillness = is_rooted ? constants->root_way : tc_xyz_all(0);
    for (int axis = 0; is_alone && axis < 3; axis++)
        stillness.e[axis] = (int64_t)tc_divide(sums[is_held][axis], totals[is_held] > 0 ? totals[is_held] : 1);
    for (const int32_t *member = first; member < end; member++) {
        starts[*member].stillness = stillness;
        starts[*member].is_falling = is_alone && !is_held;
    }
}

// New ballast is picked up at rest. If it came with the particle's speed, a jerk would feed on itself.
static void pick_up_ballast(const tc_sim *sim, const tc_fabric *fabric) {
    tc_particle_start *starts = sim->scene.particle_starts + fabric->weave->first[TC_PARTICLES];
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const int64_t before = fabric->weave->masses.items[i] + fabric->particles.items[i].ballast;
        if (starts[i].weight < TC_ONE(TC_UNIT_BITS) && starts[i].mass > before)
            starts[i].way = tc_between(starts[i].stillness, starts[i].way,
                                       tc_over(before, tc_reciprocal_of(starts[i].mass), TC_UNIT_BITS), TC_UNIT_BITS);
    }
}

static void describe_root(const tc_sim *sim, const tc_fabric *fabric, tc_fabric_constants *constants) {
    const tc_fabric_root *root = &fabric->root;
    const int64_t substeps = sim->scene.clock->substeps, to_q40 = TC_ONE(40 - TC_UNIT_BITS);
    constants->root_tool = root->has_jumped ? -1 : (int32_t)root->tool;
    constants->root = root->frame;
    for (int i = 0; i < 2; i++) {
        constants->moved[i] = (tc_sweep){tc_xyz_ratio(root->moved[i].way, 1, substeps),
                                         tc_xyz_ratio(root->moved[i].turn, to_q40, substeps)};
        constants->felt[i] = (tc_sweep){tc_xyz_ratio(root->felt[i].way, 1, substeps),
                                        tc_xyz_ratio(root->felt[i].turn, to_q40, substeps)};
    }
    constants->root_way = tc_xyz_add(constants->moved[0].way, constants->moved[1].way);
    constants->is_carried =
        fabric->weave->has_partial_inertia || memcmp(root->moved, root->felt, sizeof root->felt) != 0;
    const tc_xyz down = tc_unit(sim->settings.gravity);
    const int64_t cosine = tc_xyz_dot(tc_rotate_back(&root->frame.rotation, down),
                                      tc_rotate_back(&root->first_frame.rotation, down), 2 * TC_UNIT_BITS - 16);
    constants->uprightness = tc_clamp(cosine, 0, TC_Q16(1));
}

static int64_t settling_of(const tc_sim *sim, const tc_fabric *fabric) {
    const int64_t whole = fabric->settings.settling_time * sim->settings.rate,
                  left = whole - fabric->settling * fabric->settings.time_scale;
    if (left <= 0) return 0;
    const int64_t share = tc_mul_div(left, TC_Q16(1), whole);
    return SETTLING_DAMPING * tc_shift(share * share, 16);
}

static tc_fabric_constants describe(const tc_sim *sim, const tc_fabric *fabric) {
    const tc_fabric_settings *settings = &fabric->settings;
    const tc_weave *weave = fabric->weave;
    const tc_clock *clock = sim->scene.clock;
    const bool is_sheet = fabric->triangles.count > 0;
    const int64_t duration =
        tc_mul_div(settings->time_scale, TC_ONE(TC_DURATION_BITS - 16), clock->substeps_per_second);
    tc_fabric_constants constants = {
        .awake = true,
        .is_sheet = is_sheet,
        .meets_fabrics = (int32_t)settings->meets_fabrics,
        .meets_itself = settings->meets_itself && fabric->kind != TC_FABRIC_MESH,
        .by_edge = (int32_t)settings->by_edge,
        .layer = (uint32_t)1 << settings->layer,
        .mask = ~(uint32_t)settings->passes,
        .tip = fabric->kind == TC_FABRIC_NEEDLE ? weave->first[TC_PARTICLES] : -1,
        .feels_flows = weave->feels_own_wind || tc_flows_reach(sim, fabric, weave->travel, false),
        .lower = weave->facets_lower,
        .upper = weave->facets_upper,
        .duration = duration,
        .squared_rate = tc_squared_rate(fabric, clock->substeps_per_second),
        .release = clock->release,
        .allowance = fabric->allowance,
        .spacing = weave->spacing,
        .sampling = is_sheet ? weave->voxel : weave->voxel / 2,
        .can_crease = is_sheet && 6 * weave->thickest < weave->spacing,
        .settling = settling_of(sim, fabric),
        .kept = tc_max(TC_ONE(32) - tc_mul_shift(clock->drag, duration, 16 + TC_DURATION_BITS - 32), 0),
        .fall = tc_xyz_scale(tc_xyz_scale(sim->settings.gravity, duration, TC_DURATION_BITS - 20), duration,
                             TC_DURATION_BITS + 20 + TC_GRAVITY_BITS - TC_LENGTH_BITS)};
    memcpy(constants.bodies, weave->bodies, sizeof constants.bodies);
    memcpy(constants.tools, weave->tools, sizeof constants.tools);
    describe_root(sim, fabric, &constants);
    return constants;
}

// The side of a cell that holds any of its patches. It also sets how long its longest link is.
static int64_t measure_patches(const tc_sim *sim, const tc_fabric *fabric, tc_fabric_constants *constants) {
    const tc_particle *particles = fabric->particles.items;
    const tc_weave *weave = fabric->weave;
    tc_xyz lower = tc_xyz_all(0), upper = lower;
    int64_t widest = 0;
    TC_EACH(const tc_link, link, weave->links) {
        const tc_xyz way = tc_xyz_sub(particles[link->ends[1]].position, particles[link->ends[0]].position);
        if (link > weave->links.items && link[-1].ends[0] != link->ends[0]) lower = upper = tc_xyz_all(0);
        lower = tc_xyz_min(lower, way);
        upper = tc_xyz_max(upper, way);
        widest = tc_max(widest, tc_xyz_peak(tc_xyz_sub(upper, lower)));
        constants->longest = tc_max(constants->longest, tc_xyz_sum(way));
    }
    const int64_t rounds =
        tc_max(sim->fabric_rounds, (sim->scene.clock->substeps + TC_ROUND_SUBSTEPS - 1) / TC_ROUND_SUBSTEPS);
    return widest + 2 * weave->thickest + weave->spacing / (constants->is_sheet ? 4 : 1) +
           tc_max(weave->shear_travel, weave->travel / 8) / rounds;
}

static int32_t level_of(int64_t side, int64_t finest) {
    return (int32_t)tc_min(tc_bit_length((uint64_t)((side - 1) / finest)), TC_TOP_LEVEL);
}

static void set_fabric_clock(const tc_sim *sim, const int64_t *sides) {
    tc_fabric_clock clock = {.eyelets = sim->eyelets.count};
    int64_t finest = TC_UNLIMITED, for_facets = 1, count = 0;
    bool has_sheets = false;
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        const tc_weave *weave = fabric->weave;
        finest = tc_min(finest, sides[fabric->index]);
        for (int32_t i = 0; i < sim->body_count; i++)
            if (tc_might_touch_body(weave, i))
                for_facets = tc_max(for_facets, sim->bodies[i]->voxel * 5 / 4 + weave->thickest +
                                                    weave->travel / sim->fabric_rounds / 2);
        const tc_particle_start *starts = sim->scene.particle_starts + weave->first[TC_PARTICLES];
        for (int32_t i = 0; i < fabric->particles.count; i += 8, count++)
            clock.common_way = tc_xyz_add(clock.common_way, starts[i].way);
        has_sheets |= fabric->triangles.count > 0;
        clock.seeks_crossings |= fabric->crossings > 0 || fabric->settling % CROSSING_PERIOD == 0;
    }
    finest = tc_max(finest, TC_MIN_VOXEL);
    clock.seeks_crossings &= has_sheets;
    clock.common_way = tc_xyz_ratio(clock.common_way, 1, tc_max(count, 1));
    clock.inverse_cell = TC_ONE(40 + TC_LENGTH_BITS - TC_POSITION_BITS) / finest;
    clock.facet_level = level_of(for_facets, finest);
    TC_EACH_FABRIC(fabric, sim) {
        tc_fabric_constants *constants = &sim->scene.fabrics[fabric->index];
        if (!constants->awake) continue;
        constants->level = level_of(sides[fabric->index], finest);
        clock.levels |= (uint32_t)1 << constants->level;
    }
    *sim->scene.fabric_clock = clock;
}

void tc_start_fabrics(const tc_sim *sim) {
    if (sim->fabric_count == 0) return;
    int64_t sides[TC_MAX_FABRICS] = {0};
    memset(sim->scene.fabrics, 0, tc_scene_array_bytes(&sim->scene, TC_ARRAY_fabrics));
    tc_load_flows(sim);
    TC_EACH_FABRIC(fabric, sim) {
        if (!tc_fabric_runs(fabric)) continue;
        tc_fabric_constants *constants = &sim->scene.fabrics[fabric->index];
        *constants = describe(sim, fabric);
        start_particles(sim, fabric, constants);
        const tc_weave *weave = fabric->weave;
        for (int32_t piece = 0; piece < fabric->pieces; piece++)
            find_stillness(fabric, constants, weave->members.items + weave->first_member.items[piece],
                           weave->members.items + weave->first_member.items[piece + 1],
                           sim->scene.particle_starts + weave->first[TC_PARTICLES]);
        pick_up_ballast(sim, fabric);
        sides[fabric->index] = measure_patches(sim, fabric, constants);
    }
    set_fabric_clock(sim, sides);
}
