#include "render/light/textures.h"

typedef int32_t int3 __attribute__((vector_size(16)));
typedef uint32_t bytes __attribute__((vector_size(16)));

// Four numbers from -1 to 1 for a corner of a grid.
static tc_float3 random_at(int3 corner) {
    uint32_t hash =
        (uint32_t)corner[0] * 0x8DA6B343U + (uint32_t)corner[1] * 0xD8163841U + (uint32_t)corner[2] * 0xCB1AB31FU;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 13) * 0x297A2D39U;
    const int3 parts = (int3)(bytes){hash, hash << 8, hash << 16, (hash ^ hash >> 16) << 24};
    return __builtin_convertvector(parts, tc_float3) * 0x1p-31F;
}

static int3 floor_of(tc_float3 place) {
    const int3 whole = __builtin_convertvector(place, int3);
    return whole + (__builtin_convertvector(whole, tc_float3) > place);
}

// So that no face of a box, and no straight cut, lies along the grid.
static tc_float3 askew(tc_float3 place) {
    static const tc_axes axes = {.x = {0.36F, 0.48F, -0.8F}, .y = {-0.8F, 0.6F, 0}, .z = {0.48F, 0.64F, 0.6F}};
    return tc_along_axes(&axes, place);
}

// Four smooth fields with features of about `size`: the first three make a bump, and the last a shade.
static tc_float3 noise(tc_float3 rest, float size, float pixel) {
    const float visibility = tc_ease(1.5F, 4, size / pixel);
    if (visibility == 0) return tc_all(0);
    const tc_float3 place = askew(rest / size);
    const int3 cell = floor_of(place);
    const tc_float3 part = place - __builtin_convertvector(cell, tc_float3), eased = part * part * (3 - 2 * part);
    tc_float3 rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] =
            tc_mix(random_at(cell + (int3){0, i & 1, i >> 1}), random_at(cell + (int3){1, i & 1, i >> 1}), eased[0]);
    return tc_mix(tc_mix(rows[0], rows[1], eased[1]), tc_mix(rows[2], rows[3], eased[1]), eased[2]) * visibility;
}

// Packed cells of about `size`: the way out from the middle of this one, and last, how near a seam is, from 0 to 1.
static tc_float3 lobules(tc_float3 rest, float size, float pixel) {
    const tc_float3 place = askew(rest / size);
    const int3 cell = floor_of(place);
    float nearest = INFINITY, second = INFINITY;
    tc_float3 outward = {0};
    for (int i = 0; i < 8; i++) {
        const int3 corner = cell + (int3){i & 1, i >> 1 & 1, i >> 2};
        const tc_float3 offset = place - __builtin_convertvector(corner, tc_float3) - random_at(corner) * 0.3F;
        const float square = tc_dot(offset, offset);
        second = tc_least(tc_most(square, nearest), second);
        if (square < nearest) nearest = square, outward = offset;
    }
    const float seam = 1 - tc_ease(0, 0.3F, second - nearest);
    outward = (tc_float3){tc_dot(outward, askew((tc_float3){1, 0, 0})), tc_dot(outward, askew((tc_float3){0, 1, 0})),
                          tc_dot(outward, askew((tc_float3){0, 0, 1}))} *
              (1 - seam * seam);
    outward[3] = seam;
    return outward * tc_ease(2, 6, size / pixel);
}

// Darker and redder as `amount` grows, as where there is more blood.
static tc_float3 flush(tc_float3 colour, float amount) {
    return colour * (1 - (tc_float3){0.6F, 1, 0.95F} * tc_least(amount, 0.9F));
}

tc_coat tc_tissue_coat(const tc_look *look, bool is_wall, tc_float3 rest, float pixel) {
    const tc_float3 broad = noise(rest, 0.011F, pixel), middle = noise(rest, 0.003F, pixel);
    const tc_float3 fine = noise(rest, 0.0008F, pixel) + noise(rest, 0.00025F, pixel) * 0.6F;
    if (look->texture == TC_TEXTURE_FAT) {
        const tc_float3 cells = lobules(rest + middle * 0.0007F, 0.0028F, pixel);
        return (tc_coat){flush(look->colour, 0.2F * cells[3] * cells[3] + 0.12F * middle[3] + 0.1F * broad[3]),
                         cells * 0.5F + fine * 0.05F, 1};
    }
    if (look->texture == TC_TEXTURE_MUSCLE) {
        const tc_float3 along = (rest + broad * 0.0006F) * (tc_float3){0.07F, 1, 1};
        const tc_float3 fibres = noise(along, 0.0012F, pixel) + noise(along, 0.0004F, pixel) * 0.7F;
        return (tc_coat){flush(look->colour, 0.42F * fibres[3] + 0.15F * broad[3]),
                         fibres * (tc_float3){0.03F, 0.16F, 0.16F} + middle * 0.05F, 1};
    }
    if (look->texture == TC_TEXTURE_SKIN && is_wall)
        return (tc_coat){flush(look->colour * (tc_float3){1.08F, 1, 1.2F}, 0.14F + 0.2F * fine[3] + 0.15F * middle[3]),
                         fine * 0.1F, 0.8F};
    if (look->texture == TC_TEXTURE_SKIN)
        return (tc_coat){flush(look->colour, 0.07F * broad[3] + 0.04F * middle[3] + 0.05F * fine[3]),
                         fine * 0.06F + middle * 0.015F, 0.1F};
    const tc_float3 cells = lobules(rest + fine * 0.0002F, 0.0014F, pixel);
    if (!is_wall)
        return (tc_coat){flush(look->colour, 0.2F * broad[3] + 0.12F * middle[3] + 0.08F * fine[3] - 0.1F * cells[3]),
                         broad * 0.06F + middle * 0.05F + fine * 0.03F, 1};
    // Under its capsule an organ is brighter and granular.
    const tc_float3 raw = look->colour * (tc_float3){1.6F, 1.2F, 1.3F};
    return (tc_coat){
        flush(raw / tc_most(raw[0], 1), 0.25F * fine[3] + 0.15F * broad[3] - 0.14F * cells[3] + 0.12F * middle[3]),
        cells * 0.05F + broad * 0.08F + middle * 0.11F + fine * 0.09F, 0.6F};
}
