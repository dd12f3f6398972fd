//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

in vec3 place;
in vec3 normal;
in vec3 colour;

void main() {
  vec3 outward = normalize(normal), toEye = normalize(eye - place);
  float rim = 1.0 - abs(dot(outward, toEye));
  float gleam = pow(max(dot(outward, normalize(keyLight + toEye)), 0.0), 36.0);
  float open = 1.0 - crowding(place + outward * 2.0);
  // Light wraps round it and shines through its edges, as it does with jelly.
  float sun = 0.5 + 0.5 * dot(outward, keyLight);
  vec3 body = colour * mix(colour, vec3(1.0), 0.35 + 0.65 * sun) * (0.3 + 0.85 * sun * sun) * (0.25 + 0.75 * open);
  body += (sqrt(colour) * 0.8 * rim * rim * rim + 0.4 * gleam * max(colour.r, max(colour.g, colour.b))) * open;
  gl_FragData[0] = vec4(hazy(body, place), 1.0);
}
