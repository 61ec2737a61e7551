// The room that every surface is lit by and reflects, after render/light/shading.c.
uniform vec3 keyLamp, fillLamp, rimLamp, lowLamps[2], screenUp;
centroid varying vec3 vPlace, vNormal;
centroid varying float vSky;

const vec3 KEY_COLOUR = vec3(1, 0.96, 0.9), FILL_COLOUR = vec3(0.95, 0.94, 1), RIM_COLOUR = vec3(0.9, 0.95, 1);

// Light goes some way round a translucent body.
float wrapped(vec3 normal, vec3 lamp, float wrap) {
    return max(dot(normal, lamp) + wrap, 0.0) / (1.0 + wrap);
}

// A lamp's reflection: one at its middle, and a quarter where the cosine has fallen by `spread`.
float gleam(vec3 reflection, vec3 lamp, float spread) {
    float root = spread / (spread + 1.0 - dot(reflection, lamp));
    return root * root;
}

// In a wet film it has no haze round it: it is gone where the cosine has fallen by `spread`.
float glint(vec3 reflection, vec3 lamp, float spread) {
    float near = max(1.0 - (1.0 - dot(reflection, lamp)) / spread, 0.0), core = max(4.0 * near - 3.0, 0.0);
    return 0.14 * near * near + 1.6 * core * core;
}

// The room is not far off, so even a flat face reflects a different part of it at each place.
vec3 reflectionOf(vec3 normal, vec3 toEye, float nearness) {
    vec3 offset = (vPlace - focus) / radius;
    return normalize(reflect(-toEye, normal) + offset * (nearness / max(length(offset), 1.0)));
}

// Hollows are filled by light that has bounced off the same colour, which is `tint`.
vec3 diffuseLight(vec3 normal, float key, vec3 tint) {
    float overhead = 0.5 + 0.5 * dot(normal, screenUp);
    vec3 ambient = FILL_COLOUR * (0.07 + 0.17 * overhead + 0.26 * wrapped(normal, fillLamp, 0.2)) +
                   RIM_COLOUR * (0.1 * wrapped(normal, rimLamp, 0.0) + 0.4 * wrapped(normal, lowLamps[0], 0.0) +
                                 0.26 * wrapped(normal, lowLamps[1], 0.0));
    vec3 direct = KEY_COLOUR * (0.7 * wrapped(normal, keyLamp, 0.12));
    return ambient * mix(tint * 0.35, vec3(1), vSky * (0.5 + 0.5 * vSky)) +
           direct * (0.55 + 0.45 * vSky) * mix(tint * 0.16, vec3(1), key);
}

// Bright colours run smoothly into white.
vec3 compressed(vec3 colour) {
    const float KNEE = 0.7;
    vec3 excess = max(colour - KNEE, 0.0);
    return min(colour, KNEE) + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE);
}

vec4 forDisplay(vec3 colour) {
    return sRGBTransferOETF(vec4(max(colour, 0.0), 1));
}
