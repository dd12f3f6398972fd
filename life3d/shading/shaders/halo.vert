//VTK::System::Dec
in vec4 vertexMC;
in vec4 tintMC;
noperspective out vec4 tint;

void main() {
  tint = tintMC;
  gl_Position = vec4(vertexMC.xy, 1.0, 1.0);  // at the far plane, behind all that is drawn
}
