#include "engine/fabrics/tuning.h"

#include "engine/fabrics/traits.h"
#include "engine/hash.h"

// Rounding can only add to the neighbourhood. It may wrap, after 4,096 of them.
static uint16_t charted(const tc_weave *weave, int64_t length) {
    return (uint16_t)((length + TC_UNLIMITED) / (weave->neighbourhood / TC_NEIGHBOURHOOD + 1));
}

static void knit_particles(const tc_scene *scene, const tc_fabric *fabric, tc_knit *knits) {
    const tc_weave *weave = fabric->weave;
    const int32_t first = weave->first[TC_PARTICLES];
    int32_t edge = 0;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        const tc_traits *traits = &fabric->traits.items[i];
        const int64_t extent = weave->extents.items[i];
        knits[i] = (tc_knit){
            .fabric = fabric->index, .first_edge = weave->first[TC_EDGES] + edge, .tether = -1, .traits = *traits};
        for (; edge < weave->links.count && weave->links.items[edge].ends[0] == i; edge++)
            scene->edges[weave->first[TC_EDGES] + edge] =
                (tc_edge){{first + i, first + weave->links.items[edge].ends[1]}};
        knits[i].end_edge = weave->first[TC_EDGES] + edge;
        for (int end = 0; end < 2; end++) {
            const int32_t spoke = weave->spokes.items[weave->first_spoke.items[i + end] - end];
            knits[i].guides[end] = first + tc_other_end(&weave->links.items[spoke], i);
        }
        knits[i].area = fabric->triangles.count > 0
                            ? extent
                            : tc_mul_shift(extent, 2 * traits->radius, 2 * TC_LENGTH_BITS - TC_AREA_BITS);
        for (int axis = 0; fabric->triangles.count > 0 && axis < 3; axis++)
            knits[i].chart.e[axis] = charted(weave, fabric->particles.items[i].made.e[axis]);
        knits[i].chart.e[TC_CHART_ENTRIES - 1] = (uint16_t)(fabric->index * 2 * TC_NEIGHBOURHOOD);
        knits[i].has_limits = traits->travel < TC_UNLIMITED || traits->backstop < TC_UNLIMITED || traits->spring > 0 ||
                              traits->tether > 0;
    }
}

// A face is listed with its lowest corner.
static void knit_faces(const tc_scene *scene, const tc_fabric *fabric, tc_knit *knits) {
    const int32_t first = fabric->weave->first[TC_PARTICLES];
    TC_EACH(const tc_triangle, each, fabric->triangles)
        knits[tc_min(each->corners[0], tc_min(each->corners[1], each->corners[2]))].end_face++;
    for (int32_t i = 0, next = fabric->weave->first[TC_FACES]; i < fabric->particles.count; i++) {
        knits[i].first_face = next;
        next += knits[i].end_face;
        knits[i].end_face = knits[i].first_face;
    }
    TC_EACH(const tc_triangle, each, fabric->triangles) {
        const int32_t *c = each->corners;
        const tc_particle *particles = fabric->particles.items;
        const tc_xyz normal = tc_unit(tc_xyz_cross(tc_xyz_sub(particles[c[1]].pose, particles[c[0]].pose),
                                                   tc_xyz_sub(particles[c[2]].pose, particles[c[0]].pose), 26));
        scene->faces[knits[tc_min(c[0], tc_min(c[1], c[2]))].end_face++] =
            (tc_fabric_face){{first + c[0], first + c[1], first + c[2]}};
        for (int i = 0; i < 3; i++) {
            knits[c[i]].normal = tc_xyz_add(knits[c[i]].normal, normal);
            for (int j = 0; j < 2; j++) knits[c[i]].guides[j] = first + c[(i + 1 + j) % 3];
        }
    }
    const tc_xyz usual = tc_rotate_back(&fabric->root.first_frame.rotation, tc_unit(fabric->settings.normal));
    for (int32_t i = 0; i < fabric->particles.count; i++)
        knits[i].normal = fabric->triangles.count > 0 ? tc_unit(knits[i].normal) : usual;
}

// A strand's particles are charted by their places along it as it was made, so that a cut's two ends are neighbours.
static void chart_strand(const tc_fabric *fabric, tc_knit *knits) {
    const tc_particle *particles = fabric->particles.items;
    for (int64_t i = 0, along = 0; i < fabric->particles.count; i++) {
        if (i > 0) along += tc_quick_length(tc_xyz_sub(particles[i].pose, particles[i - 1].pose));
        knits[i].chart.e[0] =
            i < fabric->first_particles ? charted(fabric->weave, along) : knits[particles[i].original].chart.e[0];
    }
}

// Parts of a sheet that were made close together are told apart by the ways to them. A cut would spoil that.
static tc_status chart_sheet(const tc_fabric *fabric, tc_knit *knits, int64_t *distances, tc_error *error) {
    const int32_t count = fabric->particles.count;
    for (int32_t which = 0, from = 0; which < 2 && fabric->pieces == 1 && count == fabric->first_particles; which++) {
        for (int32_t i = 0; i < count; i++) distances[i] = i == from ? 0 : TC_UNREACHED;
        TC_TRY(tc_spread_distances(fabric->weave, distances, NULL, error));
        for (int32_t i = 0; i < count; i++) {
            knits[i].chart.e[3 + which] = charted(fabric->weave, distances[i] / 2);
            if (distances[i] > distances[from]) from = i;
        }
    }
    return TC_OK;
}

static tc_status tie_tethers(const tc_fabric *fabric, tc_knit *knits, int64_t *distances, int32_t *pins,
                             tc_error *error) {
    bool has_tethers = false;
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        distances[i] = fabric->particles.items[i].holder != TC_HELD_BY_NOTHING ? 0 : TC_UNREACHED;
        pins[i] = i;
        has_tethers |= knits[i].traits.tether > 0;
    }
    if (!has_tethers) return TC_OK;
    TC_TRY(tc_spread_distances(fabric->weave, distances, pins, error));
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        if (knits[i].traits.tether == 0 || distances[i] == 0 || distances[i] == TC_UNREACHED) continue;
        knits[i].tether = fabric->weave->first[TC_PARTICLES] + pins[i];
        knits[i].tether_length =
            tc_saturate(tc_shift128((tc_i128)distances[i] * knits[i].traits.tether, 16), TC_UNLIMITED);
    }
    return TC_OK;
}

// Two particles own parts that might touch at rest unless they are further apart than the neighbourhood.
static void measure(tc_fabric *fabric) {
    tc_weave *weave = fabric->weave;
    const tc_particle *particles = fabric->particles.items;
    int64_t longest = 0;
    TC_EACH(tc_link, link, weave->links) {
        link->length =
            tc_max(tc_quick_length(tc_xyz_sub(particles[link->ends[0]].pose, particles[link->ends[1]].pose)), 1);
        const int64_t made = tc_xyz_peak(tc_xyz_sub(particles[link->ends[0]].made, particles[link->ends[1]].made));
        longest = tc_max(longest, link->borders > 0 ? 2 * made : link->length);
    }
    weave->thickest = 0;
    weave->has_partial_inertia = weave->feels_own_wind = false;
    TC_EACH(const tc_traits, traits, fabric->traits) {
        weave->thickest = tc_max(weave->thickest, traits->radius);
        weave->has_partial_inertia |= tc_min(traits->world_inertia, traits->local_inertia) < TC_Q16(1);
        weave->feels_own_wind |= traits->root_drag > 0;
    }
    for (int32_t i = 0; i < fabric->particles.count; i++) weave->masses.items[i] = tc_own_mass(fabric, i);
    weave->neighbourhood = longest + weave->thickest * 13 / 4;
}

tc_status tc_tune_fabric(const tc_sim *sim, tc_fabric *fabric, tc_error *error) {
    const tc_scene *scene = &sim->scene;
    tc_knit *knits = scene->knits + fabric->weave->first[TC_PARTICLES];
    measure(fabric);
    knit_particles(scene, fabric, knits);
    knit_faces(scene, fabric, knits);
    tc_tune_lines(scene, fabric);
    tc_tune_folds(scene, fabric);
    if (fabric->triangles.count == 0) chart_strand(fabric, knits);
    int64_t *distances = malloc((size_t)fabric->particles.count * sizeof *distances);
    int32_t *pins = malloc((size_t)fabric->particles.count * sizeof *pins);
    tc_status status = distances && pins ? tie_tethers(fabric, knits, distances, pins, error) : TC_NO_MEMORY(error);
    if (status == TC_OK && fabric->kind == TC_FABRIC_SHEET) status = chart_sheet(fabric, knits, distances, error);
    free(distances);
    free(pins);
    fabric->traits_hash = tc_hash_bytes(tc_hash_bytes(0, fabric->curves, sizeof fabric->curves), fabric->traits.items,
                                        (size_t)fabric->traits.count * sizeof(tc_traits));
    fabric->is_tuned = status == TC_OK;
    return status;
}
