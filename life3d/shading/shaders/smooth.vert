// It is lit here, since without a GPU each pixel of each small triangle would cost as much.
//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
in vec3 normalMC;
in vec4 tintMC;
in float openMC;
uniform mat4 MCDCMatrix;
noperspective out vec4 tint;

void main() {
  vec3 place = corner + vertexMC.xyz * pitch;
  vec3 outward = normalize(normalMC / pitch + 1e-6), toEye = normalize(eye - place);
  float rim = 1.0 - abs(dot(outward, toEye));
  float gleam = pow(max(dot(outward, normalize(keyLight + toEye)), 0.0), 20.0);
  // Light wraps round it and shines through its edges, as with jelly. Shade deepens its colour.
  float sun = 0.5 + 0.5 * dot(outward, keyLight), brightest = max(max(tintMC.r, 0.01), max(tintMC.g, tintMC.b));
  float light = max(sun * openMC, 0.8 - tintMC.a * 0.8);
  vec3 hue = tintMC.rgb / brightest, deep = hue * hue * hue * brightest;
  vec3 colour = mix(deep * 0.3, tintMC.rgb * 1.18, light) + (sqrt(tintMC.rgb) * 0.55 * rim * rim * rim + 0.3 * gleam * brightest) * openMC;
  colour = mix(min(colour, 1.0), haze, hazeMost * smoothstep(hazeDepths.x, hazeDepths.y, dot(place, hazeAxis)));
  tint = vec4(colour, min(tintMC.a * (1.0 + 1.6 * rim * rim), 1.0));
  gl_Position = MCDCMatrix * vec4(vec2(place.x, 0.0) + place.y * slant, place.z, 1.0);
}
