// Tissue: a translucent body under a wet film.
varying vec3 vRest;
varying vec2 vDepth;

void main() {
    float pixel = max(0.5 * (length(dFdx(vRest)) + length(dFdy(vRest))), 1e-7);
    Coat coat = coatAt(lookAt(vRest, vDepth.x, pixel), vDepth.y > 0.5, vRest, pixel);
    vec3 smoothNormal = normalize(vNormal), toEye = normalize(cameraPosition - vPlace);
    vec3 bump = coat.bump - smoothNormal * dot(coat.bump, smoothNormal), normal = normalize(smoothNormal + bump);
    float key = keyExposure(vPlace, smoothNormal, 0.022);

    // Light that has been under the surface shows less of its bumps.
    vec3 squared = coat.colour * coat.colour;
    vec3 body = coat.colour * diffuseLight(smoothNormal + bump * 0.6, key, squared / max(length(squared), 1e-6));

    vec3 reflection = reflectionOf(normal, toEye);
    float fresnel = 0.03 + 0.3 * pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 5.0);
    float keyGlint = 26.0 * coat.wetness * glint(reflection, keyLamp, 0.04) + 1.5 * gleam(reflection, keyLamp, 0.12);
    float glints = 12.0 * glint(reflection, rimLamp, 0.022) + 7.0 * glint(reflection, fillLamp, 0.03) +
                   6.0 * glint(reflection, lowLamps[0], 0.024) + 2.5 * glint(reflection, lowLamps[1], 0.024);
    float sheen = 0.06 + 0.7 * gleam(reflection, rimLamp, 0.12) + 0.5 * gleam(reflection, lowLamps[0], 0.06);
    vec3 film = KEY_COLOUR * keyGlint * key + RIM_COLOUR * (coat.wetness * glints + sheen) * vSky;
    gl_FragColor = forDisplay(compressed(body + film * fresnel));
}
