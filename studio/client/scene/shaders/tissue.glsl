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
    // More of it is turned back at a slant, which rounds an organ off.
    body *= 0.7 + 0.3 * smoothstep(0.0, 0.7, dot(smoothNormal, toEye));

    vec3 reflection = reflectionOf(normal, toEye, 0.25);
    float fresnel = 0.03 + 0.3 * pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 5.0);
    // Only wet tissue has crisp glints. The last lamp is low down in front, where the wall of a wound looks.
    float wet = coat.wetness * coat.wetness;
    float keyGlint = 26.0 * wet * glint(reflection, keyLamp, 0.05) + 1.5 * gleam(reflection, keyLamp, 0.12);
    float glints = 15.0 * glint(reflection, rimLamp, 0.014) + 12.0 * glint(reflection, fillLamp, 0.03) +
                   9.0 * glint(reflection, lowLamps[0], 0.009) + 4.0 * glint(reflection, lowLamps[1], 0.024) +
                   18.0 * glint(reflection, normalize(toEye - 1.3 * screenUp), vDepth.y > 0.5 ? 0.11 : 0.012);
    float ceiling = smoothstep(0.55, 0.75, dot(reflection, screenUp));
    float sheen = 0.04 + 0.2 * wet * ceiling + 0.6 * gleam(reflection, rimLamp, 0.1) +
                  0.4 * gleam(reflection, lowLamps[0], 0.06);
    vec3 film = KEY_COLOUR * keyGlint * key + RIM_COLOUR * (wet * glints * sqrt(vSky) + sheen * vSky);
    gl_FragColor = forDisplay(compressed(body + film * fresnel));
}
