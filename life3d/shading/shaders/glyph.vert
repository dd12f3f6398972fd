// VTK's glyph mapper insists on its own vertex shader, so this is spliced into it.
//VTK::CustomUniforms::Dec
out vec3 place;
out vec3 local;
out vec3 normal;
flat out vec3 colour;
flat out vec3 cell;
flat out vec3 ownLight;

void describeGlyph() {
  mat3 turn = glyphNormalMatrix;
  place = (GCMCMatrix * vertexMC).xyz;
  local = vertexMC.xyz;
  normal = normalMC;
  colour = glyphColor.rgb;
  cell = floor((GCMCMatrix[3].xyz - corner) / pitch);
  ownLight = towardLight * mat3(normalize(turn[0]), normalize(turn[1]), normalize(turn[2]));
}
