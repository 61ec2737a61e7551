#include "render/figures/fields.h"

#include "engine/materials/grains.h"
#include "kernels/nodes.h"

static const float least_counted_fill = 1; // In voxels, of the eight round a node.

typedef struct matrix {
    double e[3][3];
} matrix;

static double real(int64_t value, int bits) { return ldexp((double)value, -bits); }

static double determinant(const matrix *m) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += m->e[0][i] * (m->e[1][(i + 1) % 3] * m->e[2][(i + 2) % 3] - m->e[1][(i + 2) % 3] * m->e[2][(i + 1) % 3]);
    return sum;
}

static matrix elastic_gradient(const tc_sim *sim, const tc_body *body, int32_t copy) {
    tc_xyz columns[3] = {0};
    for (int corner = 0; corner < 8; corner++) {
        const int32_t node = body->topology.copies.items[copy].node[corner];
        const tc_xyz position = tc_node_position(&sim->scene, body->layout.slot_of_node.items[node]);
        for (int axis = 0; axis < 3; axis++)
            columns[axis] = (corner >> axis & 1 ? tc_xyz_add : tc_xyz_sub)(columns[axis], position);
    }
    const tc_matrix prestretch = tc_copy_prestretch(sim, body, copy);
    const double scale = real(1, TC_UNIT_BITS) / (4 * (double)body->voxel);
    matrix gradient = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                gradient.e[i][j] += (double)columns[k].e[i] * (double)prestretch.row[k].e[j] * scale;
    return gradient;
}

// F Fᵀ.
static matrix square_of(const matrix *gradient) {
    matrix square = {0};
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 3; k++) square.e[i / 3][i % 3] += gradient->e[i / 3][k] * gradient->e[i % 3][k];
    return square;
}

// Its eigenvalues, from the roots of its cubic: the largest, the smallest and the other.
static void find_squared_stretches(const matrix *square, double squares[3]) {
    matrix deviator = *square;
    const double mean = (deviator.e[0][0] + deviator.e[1][1] + deviator.e[2][2]) / 3;
    double norm = 0;
    for (int i = 0; i < 3; i++) deviator.e[i][i] -= mean;
    for (int i = 0; i < 9; i++) norm += deviator.e[i / 3][i % 3] * deviator.e[i / 3][i % 3];
    const double size = sqrt(norm / 6);
    const double angle = size > 1e-12 ? acos(fmax(-1, fmin(determinant(&deviator) / (2 * size * size * size), 1))) : 0;
    for (int i = 0; i < 3; i++) squares[i] = fmax(mean + 2 * size * cos((angle + 2 * M_PI * i) / 3), 1e-6);
}

static double von_mises(double a, double b, double c) {
    return sqrt(((a - b) * (a - b) + (b - c) * (b - c) + (c - a) * (c - a)) / 2);
}

static double slope_of_log(double from, double to) {
    return from == to ? 1 / from : log1p((to - from) / from) / (to - from);
}

// Half the logarithm of F Fᵀ. That is the parabola through the logarithms of its eigenvalues, taken at the matrix.
static matrix log_strain(const matrix *square, const double squares[3]) {
    const double least = squares[1], middle = squares[2], most = squares[0];
    const double start = log(least), slope = slope_of_log(least, middle);
    const double bend =
        most - least > 1e-6 * least ? (slope_of_log(middle, most) - slope) / (most - least) : -0.5 / (least * least);
    matrix strain;
    for (int at = 0; at < 9; at++) {
        const int i = at / 3, j = at % 3;
        double product = 0;
        for (int k = 0; k < 3; k++)
            product += (square->e[i][k] - least * (i == k)) * (square->e[k][j] - middle * (k == j));
        strain.e[i][j] = (start * (i == j) + slope * (square->e[i][j] - least * (i == j)) + bend * product) / 2;
    }
    return strain;
}

// The energy's Cauchy stress is μ (1 + β z) (F Fᵀ / J - I) + (λ + μ) (J - 1) I.
tc_voxel_load tc_measure_voxel(const tc_sim *sim, const tc_body *body, int32_t copy) {
    const matrix gradient = elastic_gradient(sim, body, copy), square = square_of(&gradient);
    double squares[3];
    find_squared_stretches(&square, squares);
    const double volume = determinant(&gradient), z = squares[0] + squares[1] + squares[2] - 2 * volume - 1;
    const double poisson = real(body->material.poisson, TC_UNIT_BITS);
    const double shear = real(tc_copy_young(body, copy), TC_PARAMETER_BITS) / (2 * (1 + poisson));
    const double stiffened = shear * (1 + real(body->material.stiffening, TC_PARAMETER_BITS) * fmax(z, 0));
    const double all_round = shear / (1 - 2 * poisson) * (volume - 1) - stiffened;
    tc_voxel_load load = {.strain = von_mises(log(squares[0]), log(squares[1]), log(squares[2])) / 3,
                          .stress = stiffened * von_mises(squares[0], squares[1], squares[2]) / fmax(volume, 0.1)};
    const matrix strain = log_strain(&square, squares);
    for (int part = 0; part < 6; part++) {
        const int i = part % 3, j = (part + part / 3) % 3;
        load.strain_tensor[part] = strain.e[i][j];
        load.stress_tensor[part] = stiffened * square.e[i][j] / fmax(volume, 0.1) + all_round * (i == j);
    }
    return load;
}

static double measure_copy(const tc_sim *sim, const tc_body *body, int32_t copy, tc_colouring colouring) {
    if (colouring == TC_COLOUR_FILL) return real(body->topology.copies.items[copy].fill, TC_FILL_BITS);
    const tc_voxel_load load = tc_measure_voxel(sim, body, copy);
    return colouring == TC_COLOUR_STRAIN ? load.strain : load.stress;
}

tc_status tc_measure_field(const tc_sim *sim, const tc_body *body, tc_colouring colouring, tc_field *field,
                           tc_error *error) {
    const tc_topology *topology = &body->topology;
    *field = (tc_field){.of_node = calloc(2 * (size_t)topology->nodes.count + 1, sizeof *field->of_node)};
    if (!field->of_node) return TC_NO_MEMORY(error);
    float *fills = field->of_node + topology->nodes.count;
    for (int32_t i = 0; i < topology->copies.count; i++) {
        const tc_copy *copy = &topology->copies.items[i];
        if (!copy->real) continue;
        const float fill = tc_float_of(tc_max(copy->fill, 1), TC_FILL_BITS);
        const float value = colouring == TC_COLOUR_SPEED ? 0 : (float)measure_copy(sim, body, i, colouring);
        for (int corner = 0; corner < 8; corner++) {
            field->of_node[copy->node[corner]] += fill * value;
            fills[copy->node[corner]] += fill;
        }
    }
    for (int32_t node = 0; node < topology->nodes.count; node++) {
        if (fills[node] == 0) continue;
        const tc_xyz velocity = tc_node_velocity(&sim->scene, body->layout.slot_of_node.items[node]);
        field->of_node[node] = colouring == TC_COLOUR_SPEED ? tc_length(tc_float3_of(velocity, TC_VELOCITY_BITS))
                                                            : field->of_node[node] / fills[node];
        if (fills[node] >= least_counted_fill) field->peak = tc_most(field->of_node[node], field->peak);
    }
    return TC_OK;
}

float tc_field_at(const tc_field *field, const tc_body *body, int32_t copy, tc_float3 rest) {
    const tc_copy *voxel = &body->topology.copies.items[copy];
    const tc_float3 local = rest - tc_float3_of(tc_grid_place(&body->topology.cells, voxel->cell), 0);
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        float weight = 1;
        for (int axis = 0; axis < 3; axis++)
            weight *= corner >> axis & 1 ? tc_unit_clamp(local[axis]) : 1 - tc_unit_clamp(local[axis]);
        sum += weight * field->of_node[voxel->node[corner]];
    }
    return sum;
}
