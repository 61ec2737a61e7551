// The key lamp's soft shadow.
uniform highp sampler2DShadow keyMap;
uniform mat4 keyMatrix;

// An angle that differs as much as it can between neighbouring pixels, which turns bands into a fine grain. With few
// taps, the picture is being drawn coarsely, and the grain would look worse than the bands.
float pixelTwist() {
    return shadowTaps < 8 ? 0.0 : 6.2831853 * fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029)));
}

// `softness` is the width of the shadow's edge, in radii.
float keyExposure(vec3 place, vec3 normal, float softness) {
    vec3 onMap = (keyMatrix * vec4(place + normal * radius * (0.006 + softness), 1)).xyz;
    float lit = 0.0, twist = pixelTwist();
    for (int i = 0; i < shadowTaps; i++) {
        vec2 offset = onSpiral(i, shadowTaps, twist) * softness / (2.0 * SPAN);
        lit += textureLod(keyMap, vec3(onMap.xy + offset, onMap.z - 0.0005), 0.0);
    }
    // An instrument can run off the map, and its shadow must not end in a straight line there.
    return mix(lit / float(shadowTaps), 1.0, smoothstep(0.3, 0.5, length(onMap.xy - 0.5)));
}
