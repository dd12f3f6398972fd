//VTK::System::Dec
in vec4 vertexMC;
in vec4 tintMC;
uniform mat4 MCDCMatrix;
out vec4 tint;

void main() {
  tint = tintMC;
  gl_Position = MCDCMatrix * vertexMC;
}
