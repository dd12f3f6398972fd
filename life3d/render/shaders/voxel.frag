// Drawn on the far walls of the lattice's box: each pixel walks its ray to the first cube.
//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

uniform sampler2D palette;
uniform mat4 MCDCMatrix;
in vec3 farWall;

const float NUDGE = 0.002;

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float most(vec3 v) { return max(v.x, max(v.y, v.z)); }

void main() {
  vec3 way = normalize(farWall - eye);
  way += vec3(equal(way, vec3(0.0))) * 1e-8;
  vec3 perUnit = 1.0 / way, ahead = step(0.0, way);
  // Measure back from the far wall: from a distant eye, floats are too coarse.
  float far = min(least((farWall - mix(high, low, ahead)) * perUnit), distance(farWall, eye));
  vec3 start = farWall - way * far;
  vec3 brickSize = vec3(4.0, 4.0, float(1 << brickDepthBits));

  float t = NUDGE, hit = -1.0;
  int shade = 0;
  vec3 cell, centre, size, enter;
  vec4 look;
  while (hit < 0.0 && t < far) {
    shade = 0;
    while (shade == 0 && t < far) {
      cell = clamp(floor(start + way * t), vec3(0.0), latticeSize - 1.0);
      ivec2 brick = brickOf(ivec3(cell));
      shade = shadeIn(brick.x, ivec3(cell));
      float clearance = float(brick.y);
      vec3 skipped = (floor(cell / brickSize) + mix(vec3(1.0 - clearance), vec3(clearance), ahead)) * brickSize;
      t = max(t, least(((brick.y > 0 ? skipped : cell + ahead) - start) * perUnit)) + NUDGE;
    }
    look = texelFetch(palette, ivec2(shade & (CROSSED - 1), min(int(cell.z), paletteLayers - 1)), 0);
    size = cube * look.a;
    centre = cell + vec3(0.5, 0.5, STACKED == 1 ? 0.5 : size.z / 2.0);
    enter = (centre - (ahead - 0.5) * size - start) * perUnit;
    float leave = least((centre + (ahead - 0.5) * size - start) * perUnit);
    if (shade != 0 && shade != RING && most(enter) < leave + NUDGE) hit = max(most(enter), 0.0);
#if MARKS
    vec3 toRing = cell + vec3(0.5, 0.5, RING_HEIGHT) - start;
    float fromRing = length(cross(toRing, way));
    if (shade == RING && fromRing > RING_INNER && fromRing < RING_OUTER) hit = max(dot(toRing, way), 0.0);
#endif
  }
  if (hit < 0.0) discard;

  vec3 point = start + way * hit;
  vec3 face = enter.z == most(enter) ? vec3(0, 0, 1) : enter.y >= enter.x ? vec3(0, 1, 0) : vec3(1, 0, 0);
  vec3 colour = cubeColour(look.rgb, cell, -face * sign(way), (point - centre) / size, keyLight);
#if MARKS
  vec3 offset = point - cell - crossAt;
  offset -= way * dot(offset, way);
  vec2 onCross = abs(vec2(dot(offset, right + up), dot(offset, right - up))) * 0.7071;
  if (shade > CROSSED && min(onCross.x, onCross.y) < CROSS_WIDTH && max(onCross.x, onCross.y) < CROSS_ARM) colour = death;
  if (shade == RING) colour = birth;
#endif
  gl_FragData[0] = vec4(colour, 1.0);
  vec4 projected = MCDCMatrix * vec4(corner + point * pitch, 1.0);
  gl_FragDepth = projected.z / projected.w * 0.5 + 0.5;
}
