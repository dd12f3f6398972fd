//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
in vec3 normalMC;
in vec4 tintMC;
uniform mat4 MCDCMatrix;

out vec3 place;
out vec3 normal;
out vec4 tint;

void main() {
  place = corner + vertexMC.xyz * pitch;
  normal = normalMC / pitch;
  tint = tintMC;
  gl_Position = MCDCMatrix * vec4(vec2(place.x, 0.0) + place.y * slant, place.z, 1.0);
}
