//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
in vec3 normalMC;
in vec3 tintMC;
uniform mat4 MCDCMatrix;

out vec3 place;
out vec3 normal;
out vec3 colour;

void main() {
  place = corner + vertexMC.xyz * pitch;
  normal = normalMC / pitch;
  colour = tintMC;
  gl_Position = MCDCMatrix * vec4(vec2(place.x, 0.0) + place.y * slant, place.z, 1.0);
}
