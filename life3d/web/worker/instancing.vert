// What VTK's glyph mapper does for glyph.vert in the window.
in vec4 vertexMC;
in vec3 normalMC;
in vec3 centre;
in vec3 size;
in vec3 tint;
in vec4 quaternion;  // without this attribute it is (0, 0, 0, 1), which is no turn
uniform mat4 MCDCMatrix;
mat4 GCMCMatrix;
mat3 glyphNormalMatrix;
vec4 glyphColor;

#include "glyph.vert"

vec3 turned(vec3 v) { return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v); }

void main() {
  mat3 axes = mat3(turned(vec3(1, 0, 0)), turned(vec3(0, 1, 0)), turned(vec3(0, 0, 1)));
  glyphNormalMatrix = axes;
  GCMCMatrix = mat4(axes[0] * size.x, 0.0, axes[1] * size.y, 0.0, axes[2] * size.z, 0.0, centre, 1.0);
  glyphColor = vec4(tint / 255.0, 1.0);
  describeGlyph();
  gl_Position = MCDCMatrix * (GCMCMatrix * vertexMC);
}
