//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
in vec3 placeMC;
in vec3 outwardMC;
uniform mat4 MCDCMatrix;

out vec3 place;
out vec3 point;
out vec3 outward;

void main() {
  place = placeMC;
  point = vertexMC.xyz;
  outward = outwardMC;
  gl_Position = MCDCMatrix * vertexMC;
  // A hair further back, or from far out it would cut through a tower less than a pixel high.
  gl_Position.z += gl_Position.w * 4e-6;
}
