//VTK::System::Dec
//VTK::CustomUniforms::Dec
in vec4 vertexMC;
uniform mat4 MCDCMatrix;

out vec3 farWall;

void main() {
  farWall = mix(low, high, vertexMC.xyz + 0.5);
  vec3 place = corner + farWall * pitch;
  gl_Position = MCDCMatrix * vec4(vec2(place.x, 0.0) + place.y * slant, place.z, 1.0);
  // A wall may lie beyond the far plane, with near cubes in front of it.
  gl_Position.z = min(gl_Position.z, gl_Position.w * 0.99999);
}
