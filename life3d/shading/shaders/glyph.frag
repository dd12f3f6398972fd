//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

in vec3 place;
in vec3 local;
in vec3 normal;
flat in vec3 colour;
flat in vec3 cell;
flat in vec3 ownLight;

void main() {
#if VEIL && STACKED
  if (isVeiled(lookUp(ivec3(cell)).x)) discard;
#endif
#if CUBE
  gl_FragData[0] = vec4(cubeColour(colour, place, cell, round(normal), local, ownLight), 1.0);
#else
  gl_FragData[0] = vec4(lit(colour, place, normalize(normal), normalize(normal), ownLight, 1.0), 1.0);
#endif
}
