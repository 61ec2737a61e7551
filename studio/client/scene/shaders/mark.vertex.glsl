// Six vertices make the quad round one line, or round a dot, which is a line with no length.
uniform highp usampler2D ends;
uniform vec2 paneSize;
uniform float pixelRatio;
flat varying vec4 vColour;
// In device pixels: half the width, and the length.
flat varying vec2 vSize;
// Along and across from its first end. It is sent times w, with w, to undo the correction for perspective.
varying vec3 vOffset;

uvec4 endOf(int end) {
    int row = textureSize(ends, 0).x;
    return texelFetch(ends, ivec2(end % row, end / row), 0);
}

// A little toward the eye, so that a surface does not hide what lies on it.
vec4 projected(uvec4 end) {
    return projectionMatrix * vec4(0.999 * (viewMatrix * vec4(uintBitsToFloat(end.xyz), 1)).xyz, 1);
}

void main() {
    int mark = gl_VertexID / 6, corner = gl_VertexID % 6;
#if defined(DOTS)
    uvec4 first = endOf(mark), last = first;
    float halfWidth = 2.4 * pixelRatio;
#else
    uvec4 first = endOf(2 * mark), last = endOf(2 * mark + 1);
    float halfWidth = 0.75 * pixelRatio;
#endif
    vec4 from = projected(first), to = projected(last);
    vec2 halfPane = 0.5 * paneSize * pixelRatio, span = (to.xy / to.w - from.xy / from.w) * halfPane;
    vColour = vec4(uvec4(first.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    vSize = vec2(halfWidth, length(span));

    bool isLast = corner == 1 || corner == 2 || corner == 4, isLeft = corner == 2 || corner >= 4;
    vec2 along = vSize.y > 1e-3 ? span / vSize.y : vec2(1, 0);
    vec2 margin = vec2(isLast ? 1 : -1, isLeft ? 1 : -1) * (halfWidth + 0.5);
    gl_Position = isLast ? to : from;
    gl_Position.xy += mat2(along, -along.y, along.x) * margin / halfPane * gl_Position.w;
    vOffset = vec3(margin + vec2(isLast ? vSize.y : 0.0, 0), 1) * gl_Position.w;
    if (min(from.w, to.w) <= 0.0) gl_Position = vec4(0, 0, 2, 1);
}
