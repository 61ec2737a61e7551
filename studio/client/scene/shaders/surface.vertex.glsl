// Every mesh is sent in the world's own coordinates, and only the ground is ever moved here.
// Without `centroid`, a thin triangle at an edge is shaded with values from well outside it, and sparkles.
centroid varying vec3 vPlace, vNormal;
centroid varying float vSky;

#if defined(TISSUE)
attribute vec3 rest;
attribute vec2 depth;
varying vec3 vRest;
varying vec2 vDepth;
#elif !defined(GROUND)
attribute vec4 colour;
varying vec3 vColour;
#endif

void main() {
    vPlace = (modelMatrix * vec4(position, 1)).xyz;
    vNormal = normal;
    vSky = 1.0;
#if defined(TISSUE) || defined(PLAIN)
    vSky = skyExposure(vPlace, normal);
#endif
#if defined(TISSUE)
    vRest = rest;
    vDepth = depth;
#elif !defined(GROUND)
    vColour = mix(colour.rgb / 12.92, pow((colour.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour.rgb));
#endif
    gl_Position = projectionMatrix * viewMatrix * vec4(vPlace, 1);
}
