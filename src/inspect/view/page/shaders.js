// The one program. For a click it writes the region, or the distance from the eye, in place of a colour.

export const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 point;
layout(location = 1) in uint owner;
uniform mat4 matrix;
uniform vec3 eye;
uniform vec2 nudge;
uniform vec4 colour;
uniform float lift, width;
uniform bool byRegion, findsRegion;
uniform sampler2D colours;
out vec3 place;
flat out vec4 paint;
void main() {
    place = point;
    gl_Position = matrix * vec4(mix(point, eye, lift), 1);
    gl_Position.xy += nudge * gl_Position.w;
    gl_PointSize = width;
    paint = colour;
    uint columns = uint(textureSize(colours, 0).x);
    if (byRegion) paint *= texelFetch(colours, ivec2(owner % columns, owner / columns), 0);
    if (findsRegion) paint = byRegion ? vec4(uvec4(owner + 1u) >> uvec4(0, 8, 16, 24) & 255u) / 255.0 : vec4(0);
}`;

export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 place;
flat in vec4 paint;
uniform vec4 plane, ball;
uniform vec3 eye;
uniform bool shaded, circular, striped, findsDistance;
out vec4 pixel;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    if (dot(plane, vec4(place, 1)) > 0.0 || distance(place, ball.xyz) > ball.w) discard;
    if (circular && length(gl_PointCoord - 0.5) > 0.5) discard;
    if (striped && mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 4.0) discard;
    pixel = paint;
    if (findsDistance) pixel = vec4(uvec4(floatBitsToUint(distance(place, eye))) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    if (shaded) pixel.rgb *= 0.66 + 0.36 * dot(normal, vec3(0.48, 0.84, 0.24));
}`;
