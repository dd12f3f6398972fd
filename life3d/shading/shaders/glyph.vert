// VTK's glyph mapper insists on its own vertex shader, so this is spliced into it.
//VTK::CustomUniforms::Dec
out vec3 place;
out vec3 local;
out vec3 normal;
flat out vec3 colour;
flat out vec3 cell;
flat out vec3 ownLight;

vec3 unslanted(vec3 point) { return vec3(point.x - point.y * slant.x / slant.y, point.y / slant.y, point.z); }

void describeGlyph() {
  mat3 turn = glyphNormalMatrix;
  place = unslanted((GCMCMatrix * vertexMC).xyz);
  local = vertexMC.xyz;
  normal = normalMC;
  colour = glyphColor.rgb;
  cell = floor((unslanted(GCMCMatrix[3].xyz) - corner) / pitch);
  ownLight = towardLight * mat3(normalize(turn[0]), normalize(turn[1]), normalize(turn[2]));
}
