// The solid textures of tissue, after render/light/textures.c. They are fixed in the material, so a cut runs through
// them. Each fades out before it is finer than a pixel.
uniform highp sampler3D grain;

const int ORGAN = 0, SKIN = 1, FAT = 2, MUSCLE = 3;
// So that no face of a box, and no straight cut, lies along the grid.
const mat3 ASKEW = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0, 0.48, 0.64, 0.6);

struct Coat {
    vec3 colour, bump;
    float wetness;
};

// Four smooth fields with features of about `size`: the first three make a bump, and the last a shade.
vec4 noise(vec3 rest, float size, float pixel) {
    vec3 place = ASKEW * rest / size, part = fract(place);
    vec3 eased = floor(place) + part * part * (3.0 - 2.0 * part) + 0.5;
    return (2.0 * textureLod(grain, eased / 32.0, 0.0) - 1.0) * smoothstep(1.5, 4.0, size / pixel);
}

vec3 randomAt(vec3 corner) {
    uvec3 whole = uvec3(ivec3(corner));
    uint hash = whole.x * 0x8DA6B343u + whole.y * 0xD8163841u + whole.z * 0xCB1AB31Fu;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    return vec3(ivec3(uvec3(hash, hash << 8, hash << 16))) / 2147483648.0;
}

// Packed cells of about `size`: the way out from the middle of this one, and last, how near a seam is, from 0 to 1.
vec4 lobules(vec3 rest, float size, float pixel) {
    vec3 place = ASKEW * rest / size, cell = floor(place), outward = vec3(0);
    float nearest = 9.0, second = 9.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = cell + vec3(i & 1, i >> 1 & 1, i >> 2), offset = place - corner - 0.3 * randomAt(corner);
        float square = dot(offset, offset);
        second = min(max(square, nearest), second);
        outward = square < nearest ? offset : outward;
        nearest = min(square, nearest);
    }
    float seam = 1.0 - smoothstep(0.0, 0.3, second - nearest);
    return vec4(outward * ASKEW * (1.0 - seam * seam), seam) * smoothstep(2.0, 6.0, size / pixel);
}

// Darker and redder as `amount` grows, as where there is more blood.
vec3 flush(vec3 colour, float amount) {
    return colour * (1.0 - vec3(0.6, 1, 0.95) * min(amount, 0.9));
}

// The patterns share their few costly calls, because a renderer in software runs every branch.
Coat coatAt(Look look, bool isWall, vec3 rest, float pixel) {
    bool isFat = look.pattern == FAT, isMuscle = look.pattern == MUSCLE;
    vec4 broad = noise(rest, 0.011, pixel), middle = noise(rest, 0.003, pixel);
    vec3 along = isMuscle ? (rest + broad.xyz * 0.0006) * vec3(0.07, 1, 1) : rest;
    vec4 fine = noise(along, isMuscle ? 0.0012 : 0.0008, pixel) + 0.6 * noise(along, isMuscle ? 4e-4 : 2.5e-4, pixel);
    vec4 cells = lobules(rest + (isFat ? middle.xyz * 0.0007 : fine.xyz * 0.0002), isFat ? 0.0028 : 0.0014, pixel);
    if (isFat)
        return Coat(flush(look.colour, 0.26 * cells.w * cells.w + 0.12 * middle.w + 0.1 * broad.w),
                    cells.xyz * 0.55 + fine.xyz * 0.07, 1.0);
    if (isMuscle)
        return Coat(flush(look.colour, 0.42 * fine.w + 0.15 * broad.w),
                    fine.xyz * vec3(0.05, 0.2, 0.2) + middle.xyz * 0.06 + cells.xyz * 0.09, 1.0);
    if (look.pattern == SKIN && isWall)
        return Coat(flush(look.colour * vec3(1.08, 1, 1.2), 0.3 + 0.2 * fine.w + 0.18 * middle.w),
                    fine.xyz * 0.16, 0.8);
    if (look.pattern == SKIN)
        return Coat(flush(look.colour, 0.08 * broad.w + 0.05 * middle.w + 0.05 * fine.w),
                    fine.xyz * 0.07 + middle.xyz * 0.02, 0.1);
    if (!isWall)
        return Coat(flush(look.colour, 0.2 * broad.w + 0.12 * middle.w + 0.08 * fine.w - 0.1 * cells.w),
                    broad.xyz * 0.06 + middle.xyz * 0.045 + fine.xyz * 0.035, 1.0);
    // Under its capsule an organ is brighter and granular.
    vec3 raw = look.colour * vec3(1.6, 1.2, 1.3);
    return Coat(flush(raw / max(raw.r, 1.0), 0.25 * fine.w + 0.15 * broad.w - 0.14 * cells.w + 0.12 * middle.w),
                cells.xyz * 0.05 + broad.xyz * 0.08 + middle.xyz * 0.11 + fine.xyz * 0.11, 0.8);
}
