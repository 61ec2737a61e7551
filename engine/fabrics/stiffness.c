// From moduli to the compliance of each link, joint and fold.
#include "engine/fabrics/traits.h"
#include "engine/fabrics/tuning.h"

// Less than this is rounding: in the turn at a joint, and in a fold's height over its length.
enum { LEAST_TURN = 1 << 18, FLATNESS_BITS = 12 };

static tc_scaled metres(int64_t length) { return tc_scaled_of(length, TC_LENGTH_BITS); }
static tc_scaled squared(tc_scaled a) { return tc_scaled_mul(a, a); }
static tc_scaled pascals(int64_t modulus) { return tc_scaled_of(modulus, 8); }

static int64_t give_of(tc_scaled numerator, tc_scaled denominator) {
    if (denominator.mantissa == 0) return TC_LIMP;
    return tc_min(tc_scaled_fixed(tc_scaled_div(numerator, denominator), TC_GIVE_BITS), TC_LIMP);
}

// A sheet's links are sized so that a grid of squares, or of equal triangles, has its moduli.
static int64_t link_give(const tc_fabric *fabric, const tc_link *link) {
    const tc_traits *a = &fabric->traits.items[link->ends[0]], *b = &fabric->traits.items[link->ends[1]];
    const int64_t modulus = link->is_diagonal ? 2 * (a->shear + b->shear) : (a->young + b->young) / 2;
    if (modulus == 0 || link->ends[1] < fabric->needle.rigid) return 0;
    const tc_scaled length = metres(link->length), thickness = metres(a->radius + b->radius);
    if (link->borders == 0)
        return give_of(length,
                       tc_scaled_mul(tc_scaled_of((tc_i128)modulus * TC_PI_Q30, 8 + 30 + 2), squared(thickness)));
    return give_of(squared(length),
                   tc_scaled_mul(tc_scaled_of((tc_i128)modulus * link->area, 8 + TC_AREA_BITS), thickness));
}

// `before` is zero at a clamp.
static void tune_joint(const tc_traits *traits, int64_t before, int64_t after, tc_joint *joint) {
    const int64_t shorter = before == 0 ? after : tc_min(before, after);
    const tc_scaled rigidity = tc_scaled_mul(tc_scaled_of((tc_i128)traits->bending * TC_PI_Q30, 8 + 30 + 2),
                                             squared(squared(metres(traits->radius))));
    joint->give = give_of(tc_scaled_mul(metres((before + after) / 2), squared(metres(shorter))), rigidity);
    joint->weights[0] = before == 0 ? 0 : tc_mul_div(shorter, TC_ONE(TC_UNIT_BITS), before);
    joint->weights[1] = tc_mul_div(shorter, TC_ONE(TC_UNIT_BITS), after);
    if (traits->angle_limit < TC_Q16(180)) joint->chord = 2 * tc_sine(traits->angle_limit * TC_ONE(16) / 720);
}

static tc_xyz posed_way(const tc_fabric *fabric, int32_t from, int32_t to) {
    return tc_xyz_sub(fabric->particles.items[to].next_pose, fabric->particles.items[from].next_pose);
}

// The furthest from the first stop, and the furthest from the line to that.
static void find_landmarks(const tc_fabric *fabric, const tc_stop *stops, tc_fabric_line *line) {
    tc_xyz ways[2] = {0};
    for (int which = 0; which < 2; which++) {
        int64_t furthest = -1;
        for (int32_t i = 1; line->rigid == 0 && i <= line->links; i++) {
            const tc_xyz way = posed_way(fabric, stops[0].particle, stops[i].particle);
            const int64_t distance = tc_quick_length(which == 0 ? way : tc_xyz_across(way, tc_unit(ways[0])));
            if (distance > furthest) line->landmarks[which] = i;
            furthest = tc_max(furthest, distance);
        }
        if (line->rigid > 0) line->landmarks[which] = which == 0 ? line->rigid - 1 : line->rigid / 2;
        ways[which] = posed_way(fabric, stops[0].particle, stops[line->landmarks[which]].particle);
    }
    line->triad = tc_triad(ways[0], ways[1]);
}

static void tune_chain(const tc_fabric *fabric, const tc_stop *stops, tc_fabric_line *line, tc_joint *joints) {
    const tc_link *links = fabric->weave->links.items;
    line->rigid = stops[0].particle == 0 ? (int32_t)fabric->needle.rigid : 0;
    line->is_clamped = line->rigid == 0 && fabric->particles.items[stops[0].particle].holder == TC_HELD_BY_ROOT;
    for (int32_t i = 0; i < line->links; i++) {
        tc_joint *joint = &joints[i];
        joint->direction = tc_unit(posed_way(fabric, stops[i].particle, stops[i + 1].particle));
        if (i == 0 ? !line->is_clamped : i + 1 < line->rigid) continue;
        const tc_traits *traits = &fabric->traits.items[stops[i + (i + 1 == line->rigid)].particle];
        tune_joint(traits, i == 0 ? 0 : links[stops[i - 1].link].length, links[stops[i].link].length, joint);
        line->bends |= joint->give != TC_LIMP || traits->angle_limit < TC_Q16(180);
        line->is_curved |= i > 0 && !fabric->settings.is_straight &&
                           tc_xyz_peak(tc_xyz_sub(joint->direction, joint[-1].direction)) > LEAST_TURN;
    }
    find_landmarks(fabric, stops, line);
    tc_xyz centre = tc_xyz_all(0);
    for (int32_t i = 0; i < line->rigid; i++) centre = tc_xyz_add(centre, posed_way(fabric, 0, i));
    for (int32_t i = 0; i < line->rigid; i++)
        joints[i].steel =
            tc_rotate(&line->triad, tc_xyz_sub(posed_way(fabric, 0, i), tc_xyz_ratio(centre, 1, line->rigid)));
}

void tc_tune_lines(const tc_scene *scene, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    tc_fabric_line *line = scene->lines + weave->first[TC_LINES];
    TC_EACH(const tc_path, path, weave->paths) {
        const tc_stop *stops = weave->stops.items + path->first_stop;
        *line = (tc_fabric_line){.first = weave->first[TC_STAYS] + path->first_stop,
                                 .links = path->links,
                                 .fabric = fabric->index,
                                 .colour = path->colour};
        for (int32_t i = 0; i <= path->links; i++) {
            tc_stay *stay = &scene->stays[line->first + i];
            *stay = (tc_stay){.particle = weave->first[TC_PARTICLES] + stops[i].particle};
            scene->joints[line->first + i] = (tc_joint){.give = TC_LIMP, .chord = 2 * TC_ONE(TC_UNIT_BITS)};
            if (i == path->links) continue;
            const tc_link *link = &weave->links.items[stops[i].link];
            stay->length = link->length;
            stay->give = link_give(fabric, link);
            if (fabric->is_posing)
                stay->growth = tc_quick_length(posed_way(fabric, link->ends[0], link->ends[1])) - link->length;
        }
        if (path->first_segment >= 0) tune_chain(fabric, stops, line, scene->joints + line->first);
        line++;
    }
}

// The sum is the distance between the hinge and the line from one far corner to the other.
static tc_fold make_fold(const tc_fabric *fabric, const tc_link *link) {
    tc_fold fold = {.particles = {link->ends[0], link->ends[1]}, .fabric = fabric->index};
    tc_xyz arms[3] = {posed_way(fabric, link->ends[0], link->ends[1])}, axis, sum = tc_xyz_all(0);
    const int64_t length = tc_max(tc_quick_split(arms[0], &axis), 1), one = TC_ONE(TC_TERM_BITS);
    int64_t heights[2], feet[2];
    for (int i = 0; i < 2; i++) {
        const tc_triangle *triangle = &fabric->triangles.items[link->triangles[i]];
        fold.particles[2 + i] = triangle->corners[(tc_side_of(triangle, link) + 2) % 3];
        arms[1 + i] = posed_way(fabric, link->ends[0], fold.particles[2 + i]);
        heights[i] = tc_max(tc_quick_length(tc_xyz_across(arms[1 + i], axis)), 1);
        feet[i] = tc_saturate(tc_divide((tc_i128)tc_xyz_dot(arms[1 + i], axis, TC_UNIT_BITS) * one, length), 8 * one);
    }
    fold.weights[2] = (int32_t)tc_mul_div(heights[1], one, heights[0] + heights[1]);
    fold.weights[3] = (int32_t)one - fold.weights[2];
    fold.weights[1] = (int32_t)-tc_shift(fold.weights[2] * feet[0] + fold.weights[3] * feet[1], TC_TERM_BITS);
    fold.weights[0] = (int32_t)-one - fold.weights[1];
    for (int i = 0; i < 3; i++) sum = tc_xyz_add(sum, tc_xyz_scale(arms[i], fold.weights[1 + i], TC_TERM_BITS));
    fold.height = tc_xyz_dot(sum, tc_unit(tc_xyz_cross(arms[0], tc_xyz_sub(arms[1], arms[2]), 26)), TC_UNIT_BITS);
    if (tc_abs(fold.height) < length >> FLATNESS_BITS) fold.height = 0;

    const tc_traits *a = &fabric->traits.items[link->ends[0]], *b = &fabric->traits.items[link->ends[1]];
    const tc_scaled thickness = metres(a->radius + b->radius);
    const tc_scaled twelve_rigidities =
        tc_scaled_mul(pascals((a->folding + b->folding) / 2), tc_scaled_mul(thickness, squared(thickness)));
    fold.give = give_of(
        squared(tc_scaled_mul(metres(heights[0]), metres(heights[1]))),
        tc_scaled_mul(twelve_rigidities, tc_scaled_mul(metres(length), metres((heights[0] + heights[1] + 5) / 6))));
    return fold;
}

// As weigh_fold has it. It is the root of the mean square, so that a few slivers do not set it.
static int64_t find_fold_rate(const tc_scene *scene, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    const tc_fold *folds = scene->folds + weave->first[TC_FOLDS];
    tc_i128 sum = 0;
    for (const tc_fold *fold = folds; fold < folds + weave->folds; fold++)
        for (int i = 0; i < 4; i++) {
            const int32_t particle = fold->particles[i];
            const tc_i128 lightness =
                tc_over((tc_i128)tc_abs(fold->weights[i]) * scene->knits[particle].fold_leaning,
                        tc_reciprocal_of(weave->masses.items[particle - weave->first[TC_PARTICLES]]),
                        TC_PARTICLE_MASS_BITS - 2 * TC_TERM_BITS);
            sum += tc_min(tc_over(lightness, tc_reciprocal_of(fold->give + 1), TC_GIVE_BITS), TC_ONE(46));
        }
    return (int64_t)tc_square_root((uint64_t)tc_divide(sum, tc_max(weave->folds, 1)));
}

void tc_tune_folds(const tc_scene *scene, const tc_fabric *fabric) {
    const tc_weave *weave = fabric->weave;
    tc_knit *knits = scene->knits;
    tc_fold *folds = scene->folds + weave->first[TC_FOLDS], *fold = folds;
    TC_EACH(const tc_link, link, weave->links) {
        if (weave->folds == 0 || !tc_is_hinge(fabric->triangles.items, link)) continue;
        *fold = make_fold(fabric, link);
        for (int i = 0; i < 4; i++) {
            tc_knit *knit = &knits[fold->particles[i] += weave->first[TC_PARTICLES]];
            knit->end_fold++;
            knit->fold_leaning += tc_abs(fold->weights[i]);
        }
        fold++;
    }
    int32_t next = weave->first[TC_FOLD_TERMS];
    for (int32_t i = 0; i < fabric->particles.count; i++) {
        tc_knit *knit = &knits[weave->first[TC_PARTICLES] + i];
        knit->first_fold = next;
        next += knit->end_fold;
        knit->end_fold = knit->first_fold;
    }
    for (int32_t term = 0; term < 4 * weave->folds; term++)
        scene->fold_terms[knits[folds[term / 4].particles[term % 4]].end_fold++] = 4 * weave->first[TC_FOLDS] + term;
    fabric->weave->fold_rate = find_fold_rate(scene, fabric);
}
