// The `elements` and `integrate` passes in float32. It is compiled once for each vector layer, which sets its width.
#include <string.h>

#include "benchmarks/float32/block.h"
#include "kernels/lanes/lanes.h"

typedef float floats __attribute__((vector_size(sizeof(tc_lane))));

// A mode's index has a bit for each axis along which it changes sign, as a corner's has.
enum { X = 1, Y = 2, XY = 3, Z = 4, ZX = 5, YZ = 6, XYZ = 7 };

typedef struct element {
    floats strain[8][3], cofactor[3][3];
    floats stretch, hourglass, volume, shear, pressure;
} element;

TC_INLINE floats load(const float *source) {
    floats value;
    memcpy(&value, source, sizeof value);
    return value;
}

TC_INLINE void store(float *target, floats value) { memcpy(target, &value, sizeof value); }

// Floats that are not both negative are in the order of their bits.
TC_INLINE floats larger(floats a, floats b) { return (floats)lane_max((tc_lane)a, (tc_lane)b); }

TC_INLINE floats add_squares(floats sum, const floats a[3]) { return sum + a[0] * a[0] + a[1] * a[1] + a[2] * a[2]; }
TC_INLINE floats squares(const floats a[3]) { return a[0] * a[0] + a[1] * a[1] + a[2] * a[2]; }

TC_INLINE int offset_of(int corner) {
    return (corner & X) + (corner & Y ? FLOAT_SHEET : 0) + (corner & Z ? FLOAT_ROW : 0);
}

TC_INLINE void load_strain(const float_block *block, int node, floats strain[8][3]) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        floats value[8];
        TC_UNROLL
        for (int corner = 0; corner < 8; corner++) value[corner] = load(block->sample[axis] + node + offset_of(corner));
        TC_UNROLL
        for (int i = 0; i < 24; i++) {
            const int bit = 1 << i / 8, low = i % 8;
            if (low & bit) continue;
            const floats sum = value[low | bit] + value[low];
            value[low | bit] -= value[low];
            value[low] = sum;
        }
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++) strain[mode][axis] = value[mode];
    }
}

TC_INLINE void evaluate(const float_block *block, element *e) {
    floats(*mode)[3] = e->strain;
    TC_UNROLL
    for (int i = 0; i < 9; i++) {
        const floats *a = mode[1 << (i / 3 + 1) % 3], *b = mode[1 << (i / 3 + 2) % 3];
        e->cofactor[i / 3][i % 3] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
    e->volume = mode[X][0] * e->cofactor[0][0] + mode[X][1] * e->cofactor[0][1] + mode[X][2] * e->cofactor[0][2];
    e->stretch = add_squares(add_squares(squares(mode[X]), mode[Y]), mode[Z]);
    e->hourglass = add_squares(add_squares(squares(mode[XY]), mode[YZ]), mode[ZX]) + squares(mode[XYZ]) * (1.0F / 3);
    const floats energy = e->stretch - 1 - 2 * e->volume + block->hourglass * e->hourglass;
    e->shear = block->shear + block->stiffening * larger(energy, (floats){0});
    e->pressure = block->bulk * (e->volume - 1) - e->shear;
}

// Positive where a corner might fold.
TC_INLINE floats folding(const element *e) {
    const floats room = larger(e->volume - 0.3F, (floats){0});
    return e->stretch * e->stretch * e->hourglass - 0.5F * room * room;
}

TC_INLINE floats stiffness(const float_block *block, const element *e) {
    const floats cofactors = add_squares(add_squares(squares(e->cofactor[0]), e->cofactor[1]), e->cofactor[2]);
    const floats distortion = e->stretch + cofactors - 6 * e->volume + e->hourglass;
    return block->bulk * cofactors + e->shear + 2 * block->stiffening * distortion +
           larger(e->pressure, -e->pressure) * e->stretch * (1.0F / 3);
}

// The last two stages of the inverse transform, from the modes across a row.
TC_INLINE void add_to_rows(float_block *block, int node, int axis, const floats mode[4]) {
    TC_UNROLL
    for (int above = 0; above < 2; above++) {
        const floats even = above ? mode[0] + mode[1] : mode[0] - mode[1];
        const floats odd = above ? mode[2] + mode[3] : mode[2] - mode[3];
        float *row = block->force[3 * above + axis] + node + above * FLOAT_SHEET;
        store(row, load(row) - (even - odd));
        store(row + FLOAT_ROW, load(row + FLOAT_ROW) - (even + odd));
    }
}

// `carry` is what the last vector left for the corners that it shares with this one.
TC_INLINE void apply_stress(float_block *block, int node, const element *e, floats fill, floats carry[4][3]) {
    const floats shear = e->shear * fill, pressure = e->pressure * fill;
    const floats bend = shear * block->hourglass, twist = bend * (1.0F / 3);
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        floats stress[8], joined[4];
        TC_UNROLL
        for (int mode = 1; mode < 8; mode++)
            stress[mode] = mode == X || mode == Y || mode == Z
                               ? shear * e->strain[mode][axis] + pressure * e->cofactor[mode / 2][axis]
                               : (mode == XYZ ? twist : bend) * e->strain[mode][axis];
        TC_UNROLL
        for (int i = 0; i < 4; i++) {
            const floats ahead = i == 0 ? stress[X] : stress[2 * i] + stress[2 * i + X];
            const floats behind = (floats)lane_previous((tc_lane)carry[i][axis], (tc_lane)ahead);
            joined[i] = (i == 0 ? behind : behind + stress[2 * i]) - stress[2 * i + X];
            carry[i][axis] = ahead;
        }
        add_to_rows(block, node, axis, joined);
    }
}

TC_INLINE void end_row(float_block *block, int node, floats carry[4][3]) {
    TC_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        floats last[4];
        TC_UNROLL
        for (int i = 0; i < 4; i++) last[i] = (floats)lane_previous((tc_lane)carry[i][axis], lane_zero());
        add_to_rows(block, node, axis, last);
    }
}

static void elements(float_block *block, bool surveying) {
    floats stiffest = {0}, worst_folding = {0};
    for (int row = 0; row < FLOAT_HEIGHT * FLOAT_WIDTH; row++) {
        const int first = row / FLOAT_WIDTH * FLOAT_SHEET + row % FLOAT_WIDTH * FLOAT_ROW;
        floats carry[4][3] = {0};
        for (int x = 0; x < FLOAT_WIDTH; x += TC_LANES) {
            element e;
            load_strain(block, first + x, e.strain);
            evaluate(block, &e);
            worst_folding = larger(worst_folding, folding(&e));
            if (surveying) stiffest = larger(stiffest, stiffness(block, &e));
            apply_stress(block, first + x, &e, load(block->fill + row * FLOAT_WIDTH + x), carry);
        }
        end_row(block, first + FLOAT_WIDTH, carry);
    }
    if (surveying) block->stiffness = 0;
    for (int lane = 0; lane < TC_LANES; lane++) {
        if (stiffest[lane] > block->stiffness) block->stiffness = stiffest[lane];
        block->needs_guard |= worst_folding[lane] > 0;
    }
}

static void integrate(float_block *block, float kick, float substep) {
    const float kept = 1 - kick * block->drag, fall = kick * block->gravity;
    for (int node = 0; node < FLOAT_NODES; node += TC_LANES) {
        const floats gain = kick * load(block->inverse_mass + node);
        TC_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            float *below = block->force[axis] + node, *above = block->force[3 + axis] + node;
            floats velocity = kept * load(block->velocity[axis] + node) + gain * (load(below) + load(above));
            if (axis == 1) velocity += fall * load(block->is_free + node);
            const floats position = load(block->position[axis] + node) + substep * velocity;
            store(below, (floats){0});
            store(above, (floats){0});
            store(block->velocity[axis] + node, velocity);
            store(block->position[axis] + node, position);
            store(block->sample[axis] + node, position / 4 + substep / 32 * velocity);
        }
    }
}

const float_loops FLOAT_LOOPS = {elements, integrate};
