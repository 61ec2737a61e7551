// A floor, or where there is none, only the shadow that would fall on one. The page's background shows through both.
uniform float gridSpacing;

float gridLines(float spacing) {
    vec2 cells = vPlace.xz / spacing, away = abs(fract(cells - 0.5) - 0.5) / max(fwidth(cells), 1e-6);
    return 1.0 - min(min(away.x, away.y), 1.0);
}

float shelter() {
    float hidden = 0.0, twist = pixelTwist();
    for (int i = 0; i < shadowTaps; i++) {
        float height = heightOver(vPlace, 0.25 * onSpiral(i, shadowTaps, twist));
        hidden += step(0.0, height) * (1.0 - smoothstep(0.6, 2.5, height));
    }
    return hidden / float(shadowTaps);
}

// Lays one colour over another. Each is already multiplied by its opacity.
vec4 over(vec4 under, vec3 colour, float opacity) {
    return mix(under, vec4(colour, 1), opacity);
}

void main() {
    vec4 colour = vec4(0);
    float reach = length(vPlace.xz - focus.xz) / radius;
#if defined(FLOOR)
    colour = over(colour, vec3(0.37, 0.5, 0.53), 0.35 * (1.0 - smoothstep(0.5, 3.0, reach)));
#endif
    float lines = gridSpacing > 0.0 ? 0.2 * gridLines(gridSpacing) + 0.25 * gridLines(5.0 * gridSpacing) : 0.0;
    colour = over(colour, vec3(0.62, 0.76, 0.8), lines * (1.0 - smoothstep(1.2, SPAN, reach)));
    float light = (1.0 - 0.6 * shelter()) * (0.66 + 0.34 * keyExposure(vPlace, vec3(0), 0.1));
    colour = over(colour, vec3(0.02, 0.035, 0.05), (1.0 - light) * (1.0 - smoothstep(1.2, SPAN, reach)));
    gl_FragColor = vec4(colour.rgb / max(colour.a, 1e-4), colour.a);
}
