// The finishes of all that is solid and is not tissue, and of tissue in false colours.
varying vec3 vColour;

#if defined(STEEL)
// Metal shows only what it reflects: here a bright ceiling, a dark horizon, a lit table, and the lamps.
vec3 shade(vec3 normal, vec3 toEye, vec3 reflection, float key) {
    float height = dot(reflection, screenUp), across = dot(reflection, cross(screenUp, toEye));
    vec3 table = vec3(0.6, 0.6, 0.6) * (1.0 - smoothstep(-0.75, -0.2, height));
    // Panels of light, whose edges run along a flat blade as it turns.
    float panels = 0.45 + 0.55 * smoothstep(-0.8, 0.5, sin(6.0 * across + 8.0 * height));
    vec3 walls = panels * (table + 0.07 + 0.7 * smoothstep(-0.15, 0.4, height));
    float lamps = gleam(reflection, fillLamp, 0.06) + gleam(reflection, rimLamp, 0.08) +
                  0.6 * (gleam(reflection, lowLamps[0], 0.07) + gleam(reflection, lowLamps[1], 0.07));
    vec3 direct = KEY_COLOUR * 2.5 * gleam(reflection, keyLamp, 0.05) * key;
    // Dark edges keep a fine instrument in sight against pale tissue.
    vec3 tint = vColour * (0.3 + 0.55 * smoothstep(0.1, 0.55, abs(dot(normal, toEye))));
    return compressed(tint * (RIM_COLOUR * (walls + lamps) + direct + 0.07 * diffuseLight(normal, key, vec3(0.3))));
}
#elif defined(SATIN)
// It darkens as it turns from the eye, and has a broad sheen, or the folds of a sheet of one colour would not show.
vec3 shade(vec3 normal, vec3 toEye, vec3 reflection, float key) {
    float facing = 0.45 + 0.55 * clamp(dot(normal, toEye), 0.0, 1.0);
    float sheen = 0.14 * key * gleam(reflection, keyLamp, 0.1) + 0.06 * gleam(reflection, rimLamp, 0.12);
    return compressed(vColour * diffuseLight(normal, key, vColour) * facing + sheen);
}
#else
// Lit evenly, so that it can be matched to the legend.
vec3 shade(vec3 normal, vec3 toEye, vec3 reflection, float key) {
    float light = diffuseLight(normal, key, vec3(0.5)).g;
    return vColour * (0.2 + 0.85 * light) + 0.06 * key * gleam(reflection, keyLamp, 0.06);
}
#endif

void main() {
    vec3 toEye = normalize(cameraPosition - vPlace), normal = normalize(vNormal);
    if (!gl_FrontFacing && dot(normal, toEye) < 0.0) normal = -normal;
    vec3 reflection = reflectionOf(normal, toEye, 0.5);
    gl_FragColor = forDisplay(shade(normal, toEye, reflection, keyExposure(vPlace, normal, 0.022)));
}
