//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

in vec3 place;
in vec3 normal;
in vec4 tint;

void main() {
  vec3 outward = normalize(normal), toEye = normalize(eye - place);
  float rim = 1.0 - abs(dot(outward, toEye));
  float gleam = pow(max(dot(outward, normalize(keyLight + toEye)), 0.0), 36.0);
  // Light wraps round it and shines through its edges, as with jelly. Shade deepens its colour.
  float sun = 0.5 + 0.5 * dot(outward, keyLight), brightest = max(tint.r, max(tint.g, tint.b));
  float light = max(sun * (1.0 - 0.8 * crowding(place + outward * 2.0)), 0.8 - tint.a * 0.8);
  vec3 hue = tint.rgb / brightest, deep = hue * hue * hue * brightest;
  vec3 body = mix(deep * 0.36, tint.rgb * 1.18, light) + sqrt(tint.rgb) * 0.7 * rim * rim * rim + 0.35 * gleam * brightest;
  gl_FragData[0] = vec4(hazy(body, place), min(tint.a * (1.0 + 1.6 * rim * rim), 1.0));
}
