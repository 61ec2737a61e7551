// How much of the sky a place sees, by a map of the tissue's heights. This is what darkens a wound.
uniform vec3 focus;
uniform float radius;
uniform sampler2D skyMap;
uniform mat4 skyMatrix;
uniform int shadowTaps;

// Half the width and half the depth of each map, in radii.
const float SPAN = 2.0, REACH = 6.0;

// Points spread evenly over the unit disc.
vec2 onSpiral(int i, int count, float twist) {
    float angle = 2.39996323 * float(i) + twist;
    return sqrt((float(i) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// In radii, how far over `place` the tissue's top is, at `offset` radii along x and z.
float heightOver(vec3 place, vec2 offset) {
    vec3 onMap = (skyMatrix * vec4(place, 1)).xyz;
    float top = textureLod(skyMap, onMap.xy + offset * vec2(1, -1) / (2.0 * SPAN), 0.0).r;
    return (onMap.z - top) * 2.0 * REACH;
}

float skyExposure(vec3 place, vec3 normal) {
    int taps = 2 * shadowTaps;
    float hidden = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 offset = 0.22 * onSpiral(i, taps, 0.0) + 0.03 * normal.xz;
        float height = heightOver(place, offset);
        // Something that has been lifted well clear hides little.
        float nearness = 1.0 - smoothstep(0.3, 0.8, height);
        vec3 toward = normalize(vec3(offset.x, min(height, 0.16), offset.y));
        if (height > 0.0) hidden += nearness * smoothstep(0.15, 0.7, dot(normal, toward));
    }
    return 1.0 - min(1.7 * hidden / float(taps), 0.85);
}
