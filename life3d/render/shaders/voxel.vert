//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
uniform mat4 MCDCMatrix;

out vec3 farWall;

void main() {
  farWall = mix(low, high, vertexMC.xyz + 0.5);
  gl_Position = MCDCMatrix * vec4(corner + farWall * pitch, 1.0);
}
