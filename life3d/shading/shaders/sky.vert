//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
noperspective out vec3 colour;

void main() {
  colour = mix(skyBottom, skyTop, vertexMC.y + 0.5);
  gl_Position = vec4(vertexMC.xy * 2.0, 1.0, 1.0);  // at the far plane, behind all that is drawn
}
