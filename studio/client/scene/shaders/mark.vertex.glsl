// Lines and dots, which are not lit.
uniform float pixelRatio;
attribute vec4 colour;
varying vec4 vColour;

void main() {
    vColour = colour;
    gl_PointSize = 5.0 * pixelRatio;
    // A little toward the eye, so that a surface does not hide what lies on it.
    gl_Position = projectionMatrix * vec4(0.998 * (viewMatrix * vec4(position, 1)).xyz, 1);
}
