#include "api/quantise.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 17 };

tc_status tc_check_number(const char *name, double value, double least, double most, tc_error *error) {
    if (isnan(value)) return TC_REFUSE(error, "%s is NaN (not a number)", name);
    if (value < least || value > most)
        return TC_REFUSE(error, "%s must be from %g to %g, not %.10g", name, least, most, value);
    return TC_OK;
}

tc_status tc_quantise(const char *name, double value, double least, double most, int bits, int64_t *result,
                      tc_error *error) {
    TC_TRY(tc_check_number(name, value, least, most, error));
    *result = llround(ldexp(value, bits));
    return TC_OK;
}

tc_status tc_quantise_vec(const char *name, tc_vec value, double least, double most, int bits, tc_xyz *result,
                          tc_error *error) {
    TC_TRY(tc_quantise(name, value.x, least, most, bits, &result->e[0], error));
    TC_TRY(tc_quantise(name, value.y, least, most, bits, &result->e[1], error));
    return tc_quantise(name, value.z, least, most, bits, &result->e[2], error);
}

tc_status tc_quantise_position(const char *name, tc_vec value, tc_xyz *result, tc_error *error) {
    const double edge = tc_real(TC_WORLD_EDGE, TC_LENGTH_BITS);
    if (fabs(value.x) > edge || fabs(value.y) > edge || fabs(value.z) > edge)
        return TC_REFUSE(error,
                         "%s {%g, %g, %g} is outside the world, which ends %g m from the origin along each axis "
                         "(lengths are in metres)",
                         name, value.x, value.y, value.z, edge);
    return tc_quantise_vec(name, value, -edge, edge, TC_LENGTH_BITS, result, error);
}

tc_status tc_quantise_rotation(const char *name, tc_rotation value, tc_quaternion *result, tc_error *error) {
    const double parts[] = {value.w, value.x, value.y, value.z};
    const double length = sqrt(value.w * value.w + value.x * value.x + value.y * value.y + value.z * value.z);
    if (!isnormal(length))
        return TC_REFUSE(error, "%s is no rotation: it has NaN or infinity in it, or its length or axis is zero", name);
    for (int i = 0; i < 4; i++) result->e[i] = llround(ldexp(parts[i] / length, TC_UNIT_BITS));
    return TC_OK;
}

tc_status tc_check_name(const char *what, const char *name, tc_error *error) {
    if (name && name[0] != '\0' && strlen(name) < TC_NAME_SIZE) return TC_OK;
    return TC_REFUSE(error, "%s must have from 1 to %d bytes", what, TC_NAME_SIZE - 1);
}

double tc_real(int64_t value, int bits) { return ldexp((double)value, -bits); }

double tc_shortest_real(int64_t value, int bits) {
    const double exact = tc_real(value, bits);
    for (int digits = 1; digits < MOST_DIGITS; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, exact);
        const double rounded = strtod(text, NULL);
        if (llround(ldexp(rounded, bits)) == value) return rounded;
    }
    return exact;
}

tc_vec tc_real_vec(tc_xyz value, int bits) {
    return (tc_vec){tc_real(value.e[0], bits), tc_real(value.e[1], bits), tc_real(value.e[2], bits)};
}

tc_rotation tc_real_rotation(tc_quaternion value) {
    const tc_vec part = tc_real_vec(tc_xyz_of(value.e[1], value.e[2], value.e[3]), TC_UNIT_BITS);
    return (tc_rotation){tc_real(value.e[0], TC_UNIT_BITS), part.x, part.y, part.z};
}

static const double smallest = 1e-6, largest_radius = 2, longest_side = 8;

tc_status tc_quantise_solid(const tc_shape *shape, tc_solid *solid, int64_t *taper, tc_error *error) {
    static const tc_solid_kind kinds[] = {[TC_SPHERE] = TC_SOLID_SPHERE,
                                          [TC_CAPSULE] = TC_SOLID_CAPSULE,
                                          [TC_BOX] = TC_SOLID_BOX,
                                          [TC_PLANE] = TC_SOLID_PLANE,
                                          [TC_MESH] = TC_SOLID_SPHERE};
    if (shape->kind > TC_MESH) return TC_REFUSE(error, "there is no such shape");
    *solid = (tc_solid){.kind = kinds[shape->kind]};
    if (shape->kind == TC_SPHERE || shape->kind == TC_CAPSULE)
        TC_TRY(
            tc_quantise("the radius", shape->radius, smallest, largest_radius, TC_LENGTH_BITS, &solid->radius, error));
    *taper = 0;
    if (shape->kind == TC_CAPSULE) {
        const double top = shape->top_radius == 0 ? shape->radius : shape->top_radius;
        TC_TRY(tc_quantise("top_radius", top, smallest, largest_radius, TC_LENGTH_BITS, taper, error));
        *taper -= solid->radius;
        TC_TRY(tc_quantise("the length, which includes both caps,", shape->length, shape->radius + top, longest_side,
                           TC_LENGTH_BITS - 1, &solid->half_size.e[1], error));
        solid->half_size.e[1] = tc_max(solid->half_size.e[1] - solid->radius - *taper / 2, 0);
    }
    if (shape->kind == TC_BOX)
        TC_TRY(tc_quantise_vec("each side of box", shape->size, smallest, longest_side, TC_LENGTH_BITS - 1,
                               &solid->half_size, error));
    int64_t margin;
    TC_TRY(tc_quantise("margin", shape->margin, 0, 0.1, TC_LENGTH_BITS, &margin, error));
    solid->radius += margin;
    return TC_OK;
}

tc_status tc_quantise_shape(const tc_shape *shape, tc_solid *solid, tc_placement *placement, tc_error *error) {
    int64_t taper;
    TC_TRY(tc_quantise_solid(shape, solid, &taper, error));
    if (taper != 0 || shape->kind == TC_MESH) return TC_REFUSE(error, "only a probe can be a mesh, or taper");
    TC_TRY(tc_quantise_position("at", shape->at, &placement->position, error));
    return tc_quantise_rotation("rotation", shape->rotation, &placement->rotation, error);
}
