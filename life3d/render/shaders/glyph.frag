//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

in vec3 local;
in vec3 normal;
flat in vec3 colour;
flat in vec3 cell;
flat in vec3 ownLight;

void main() {
#if CUBE
  gl_FragData[0] = vec4(cubeColour(colour, cell, round(normal), local, ownLight), 1.0);
#else
  gl_FragData[0] = vec4(colour * lightOn(normalize(normal), ownLight), 1.0);
#endif
}
