#include "engine/forms/field.h"

enum {
    SLICES = 512,
    SLICE_BITS = 20,                           // Of a slice's area, as a share of the widest.
    WEIGHT_BITS = 56,                          // Of the sum of all the triangles' weights.
    LEAST_MOMENT = (1 << TC_UNIT_BITS) / 1000, // Over mass × radius².
    MAX_INVERSE = 1024
};

// The centre of mass, and the mean products of offsets from it.
typedef struct mass_spread {
    tc_xyz centre;
    tc_i128 products[3][3];
} mass_spread;

static tc_i128 square(int64_t value) { return (tc_i128)value * value; }

// The rounded box is taken for a plain one, whose sides go in as the rounding takes over, as far as matches a ball.
static mass_spread box_spread(const tc_solid *box) {
    mass_spread spread = {0};
    for (int i = 0; i < 3; i++) {
        int64_t half = box->half_size.e[i] + box->radius;
        for (int other = 1; other < 3 && box->radius > 0; other++)
            half -=
                tc_mul_div(box->radius, box->radius, box->radius + box->half_size.e[(i + other) % 3]) * 1127 / 10000;
        spread.products[i][i] = square(half) / 3;
    }
    return spread;
}

static tc_i128 squared_slice_radius(const tc_form *form, int64_t y) {
    int64_t sine, cosine;
    tc_taper_slope(form, &sine, &cosine);
    const int64_t half = form->solid.half_size.e[1], low = form->solid.radius, high = low + form->taper;
    if (cosine > 0 && y > -half - tc_mul_shift(low, sine, TC_UNIT_BITS) &&
        y < half - tc_mul_shift(high, sine, TC_UNIT_BITS))
        return square(tc_mul_div(low + tc_mul_shift(y + half, sine, TC_UNIT_BITS), TC_ONE(TC_UNIT_BITS), cosine));
    const tc_i128 lower = square(low) - square(y + half), upper = square(high) - square(y - half);
    return lower > upper ? lower : upper;
}

// A sphere or a capsule, as a stack of discs.
static mass_spread round_spread(const tc_form *form) {
    const int64_t height = form->upper.e[1] - form->lower.e[1];
    const tc_i128 widest = square(form->upper.e[0]) + 1;
    tc_i128 mass = 0, first = 0, second = 0, across = 0;
    for (int i = 0; i < SLICES; i++) {
        const int64_t y = form->lower.e[1] + height * (2 * i + 1) / (2 * (int64_t)SLICES);
        const tc_i128 squared = squared_slice_radius(form, y);
        const int64_t weight = tc_max((int64_t)(squared * TC_ONE(SLICE_BITS) / widest), 1);
        mass += weight;
        first += (tc_i128)weight * y;
        second += weight * square(y);
        across += weight * squared / 4;
    }
    mass_spread spread = {.centre = tc_xyz_of(0, form->taper == 0 ? 0 : (int64_t)(first / mass), 0)};
    spread.products[0][0] = spread.products[2][2] = across / mass;
    spread.products[1][1] = second / mass - square(spread.centre.e[1]);
    // A ball that is given no bias among its axes does not wobble as it spins.
    if (form->solid.half_size.e[1] == 0) spread.products[1][1] = spread.products[0][0];
    return spread;
}

static tc_i128 weigh_triangle(const tc_mesh *mesh, int32_t triangle, tc_xyz apex, bool is_solid, tc_xyz corners[3]) {
    tc_mesh_corners(mesh, triangle, corners);
    for (int i = 0; i < 3; i++) corners[i] = tc_xyz_sub(corners[i], apex);
    return is_solid ? tc_six_volumes(corners) : tc_two_areas(corners);
}

// In mesh units: of the tetrahedra from `apex` to the triangles, or else of the triangles themselves. False if holes
// have left it no mass, or put the centre or the spread beyond any mesh's.
static bool integrate(const tc_mesh *mesh, tc_xyz apex, bool is_solid, mass_spread *spread) {
    tc_xyz corners[3];
    tc_i128 bulk = 0, mass = 0, first[3] = {0}, second[3][3] = {{0}};
    for (int32_t i = 0; i < mesh->triangle_count; i++)
        bulk += tc_abs128(weigh_triangle(mesh, i, apex, is_solid, corners));
    const int shift = tc_bit_length128((tc_u128)bulk) - WEIGHT_BITS, points = is_solid ? 4 : 3;
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const tc_i128 weight = tc_shift128(weigh_triangle(mesh, triangle, apex, is_solid, corners), shift);
        const tc_xyz sum = tc_xyz_add(corners[0], tc_xyz_add(corners[1], corners[2]));
        mass += weight;
        for (int i = 0; i < 3; i++) {
            first[i] += weight * sum.e[i];
            for (int j = 0; j < 3; j++) {
                tc_i128 product = (tc_i128)sum.e[i] * sum.e[j];
                for (int corner = 0; corner < 3; corner++)
                    product += (tc_i128)corners[corner].e[i] * corners[corner].e[j];
                second[i][j] += weight * product;
            }
        }
    }
    if (mass <= 0) return false;
    tc_xyz offset;
    for (int i = 0; i < 3; i++) offset.e[i] = tc_saturate(tc_divide(first[i], points * mass), INT32_MAX);
    spread->centre = tc_xyz_add(apex, offset);
    bool is_in_range = tc_xyz_peak(offset) < INT32_MAX;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            spread->products[i][j] = second[i][j] / (mass * points * (points + 1)) - (tc_i128)offset.e[i] * offset.e[j];
            is_in_range = is_in_range && tc_abs128(spread->products[i][j]) < TC_ONE(62);
        }
    return is_in_range;
}

static tc_i128 trace_of(const mass_spread *spread) {
    return spread->products[0][0] + spread->products[1][1] + spread->products[2][2];
}

// The holes in a thin mesh can outweigh it. Then its skin, which is much like a thin solid, is the better guide.
static bool is_like_skin(const mass_spread *solid, const mass_spread *skin) {
    const tc_i128 trace = trace_of(skin);
    if (4 * square(tc_xyz_length(tc_xyz_sub(solid->centre, skin->centre))) > trace) return false;
    for (int i = 0; i < 3; i++)
        if (8 * solid->products[i][i] < skin->products[i][i] || solid->products[i][i] > 2 * skin->products[i][i])
            return false;
    return true;
}

static mass_spread mesh_spread(const tc_tool_form *form) {
    mass_spread skin = {0}, solid = {0};
    integrate(&form->mesh, tc_mesh_vertex(&form->mesh, 0), false, &skin);
    const bool is_sound =
        integrate(&form->mesh, skin.centre, true, &solid) && (form->health.is_closed || is_like_skin(&solid, &skin));
    mass_spread spread = is_sound ? solid : skin;
    spread.centre = tc_form_point(form, spread.centre);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) spread.products[i][j] *= square(TC_MESH_UNIT);
        spread.products[i][i] += square(form->form.solid.radius) / 5;
    }
    return spread;
}

// Of a symmetric matrix in Q30. Returns the determinant.
static int64_t find_cofactors(const tc_matrix *m, tc_matrix *cofactors) {
    for (int i = 0; i < 3; i++)
        cofactors->row[i] = tc_xyz_cross(m->row[(i + 1) % 3], m->row[(i + 2) % 3], TC_UNIT_BITS);
    return tc_xyz_dot(m->row[0], cofactors->row[0], TC_UNIT_BITS);
}

// The three principal moments sum to 2 and none passes 1, so a small one is about equal to the determinant. Only a
// needle's is raised.
static tc_matrix invert(tc_matrix moments) {
    tc_matrix cofactors, inverse;
    const int64_t shortfall = tc_clamp(LEAST_MOMENT - find_cofactors(&moments, &cofactors), 0, TC_ONE(TC_UNIT_BITS));
    for (int i = 0; i < 3; i++) moments.row[i].e[i] += shortfall;
    const int64_t determinant = tc_max(find_cofactors(&moments, &cofactors), 1);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.row[i].e[j] =
                tc_saturate(tc_divide((tc_i128)cofactors.row[i].e[j] * TC_ONE(TC_INERTIA_BITS), determinant),
                            MAX_INVERSE * TC_ONE(TC_INERTIA_BITS) - 1);
    return inverse;
}

tc_inertia tc_form_inertia(const tc_tool_form *form) {
    const tc_solid *solid = &form->form.solid;
    TC_ASSERT(solid->kind != TC_SOLID_PLANE);
    const mass_spread spread = form->distances               ? mesh_spread(form)
                               : solid->kind == TC_SOLID_BOX ? box_spread(solid)
                                                             : round_spread(&form->form);
    const tc_i128 trace = trace_of(&spread) > 0 ? trace_of(&spread) : 1;
    tc_matrix moments;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            const tc_i128 share = tc_divide(spread.products[i][j] * TC_ONE(TC_UNIT_BITS), trace);
            moments.row[i].e[j] = (i == j) * TC_ONE(TC_UNIT_BITS) - tc_saturate(share, TC_ONE(TC_UNIT_BITS));
        }
    return (tc_inertia){spread.centre, tc_wide_root((tc_u128)trace), invert(moments)};
}
