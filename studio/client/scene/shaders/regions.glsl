// Which layer or inclusion a pixel shows. protocol.ts describes a region, which is a row of six texels here.
uniform highp sampler2D regions;
uniform highp usampler3D nearby;
uniform int lastLayer;
uniform vec3 gridCorner, gridScale;

struct Look {
    vec3 colour;
    int pattern;
};

vec4 partOf(int region, int part) {
    return texelFetch(regions, ivec2(part, region), 0);
}

// Colours blend across the pixel that an edge runs through.
void cover(inout Look look, int region, vec4 head, float share) {
    look.colour = mix(look.colour, partOf(region, 1).rgb, share);
    if (share > 0.5) look.pattern = int(head.y);
}

float distanceTo(int region, vec4 head, vec3 rest) {
    vec3 offset = rest - partOf(region, 2).xyz, halfSize = partOf(region, 3).xyz;
    vec3 x = partOf(region, 4).xyz, y = partOf(region, 5).xyz;
    vec3 local = offset * mat3(x, y, cross(x, y));
    if (head.x > 2.5) {
        vec3 radii = halfSize + head.w + 1e-9, scaled = local / radii;
        float level = max(length(scaled), 1e-3);
        return (level - 1.0) * level / max(length(scaled / radii), 1e-3);
    }
    vec3 beyond = abs(local) - halfSize;
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - head.w;
}

Look lookAt(vec3 rest, float depth, float pixel) {
    Look look = Look(partOf(0, 1).rgb, int(partOf(0, 0).y));
    float depthOfPixel = max(fwidth(depth), 1e-7);
    for (int region = lastLayer; region > 0; region--) {
        vec4 head = partOf(region, 0);
        float share = clamp(0.5 + (min(head.z, 1e3) - depth) / depthOfPixel, 0.0, 1.0);
        cover(look, region, head, head.x == 1.0 ? share : 0.0);
    }
    uvec2 mask = textureLod(nearby, (rest - gridCorner) * gridScale, 0.0).xy;
    while (mask != uvec2(0)) {
        bool isLow = mask.x != 0u;
        uint word = isLow ? mask.x : mask.y, bit = word & (~word + 1u);
        mask ^= isLow ? uvec2(bit, 0) : uvec2(0, bit);
        // The exponent of a power of two is the number of its bit.
        int region = (floatBitsToInt(float(bit)) >> 23) - 127 + (isLow ? 0 : 32);
        vec4 head = partOf(region, 0);
        cover(look, region, head, clamp(0.7 - distanceTo(region, head, rest) / pixel, 0.0, 1.0));
    }
    return look;
}
