varying vec4 vColour;

void main() {
    gl_FragColor = vColour;
#if defined(HIDDEN)
    gl_FragColor.a *= 0.35;
#elif defined(DOTS)
    if (length(gl_PointCoord - 0.5) > 0.5) discard;
#endif
}
