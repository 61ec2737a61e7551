flat varying vec4 vColour;
flat varying vec2 vSize;
varying vec3 vOffset;

void main() {
    vec2 offset = vOffset.xy / vOffset.z;
    float away = length(offset - vec2(clamp(offset.x, 0.0, vSize.y), 0));
    gl_FragColor = vec4(vColour.rgb, vColour.a * clamp(vSize.x + 0.5 - away, 0.0, min(2.0 * vSize.x, 1.0)));
#if defined(HIDDEN)
    gl_FragColor.a *= 0.4;
#endif
}
