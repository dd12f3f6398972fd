//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
in vec3 placeMC;
uniform mat4 MCDCMatrix;

out vec3 place;

void main() {
  place = placeMC;
  gl_Position = MCDCMatrix * vertexMC;
}
