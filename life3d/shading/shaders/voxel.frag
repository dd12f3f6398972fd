// Drawn on the far walls of the lattice's box: each pixel walks its ray to the first cube.
// Without a GPU every texture read in the loop counts, hence the variants:
//   STACKED  many layers, in bricks; otherwise one layer, as a plain texture
//   GAPS     cubes are narrower than their cells
//   SCALED   some cubes are smaller than the rest
//   MARKS    there are rings or crosses
//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
#include "lattice.glsl"

uniform sampler2D palette;
uniform mat4 MCDCMatrix;
in vec3 farWall;

const float NUDGE = 0.002;
const bool CAN_MISS = GAPS == 1 || SCALED == 1 || MARKS == 1;  // or a cube fills its cell

vec3 start, way, perUnit, ahead;  // the ray; `ahead` is 1 on the axes along which it rises
float t, far;
vec3 cell;

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }
float most(vec3 v) { return max(v.x, max(v.y, v.z)); }

vec4 lookOf(int shade) {
  return texelFetch(palette, ivec2(shade & (CROSSED - 1), min(int(cell.z), paletteLayers - 1)), 0);
}

// The shade of the cell that the ray is in. The ray then leaves it, or all the empty space round it.
int visit() {
  cell = clamp(floor(start + way * t), vec3(0.0), latticeSize - 1.0);
  vec3 exit = cell + ahead;
#if STACKED
  ivec2 found = lookUp(ivec3(cell));
  int shade = isVeiled(found.x) ? 0 : found.x;
  float clearance = float(found.y);
#if INLINED
  exit += (2.0 * ahead - 1.0) * max(clearance - 1.0, 0.0);
#else
  if (found.y > 0) exit = (floor(cell / SKIP) + mix(vec3(1.0 - clearance), vec3(clearance), ahead)) * SKIP;
#endif
#else
  int shade = int(texelFetch(bricks, ivec2(cell.xy), 0).r * 255.0 + 0.5);
#endif
  t = max(t, least((exit - start) * perUnit)) + NUDGE;
  return shade;
}

void main() {
  // Pixels just off a triangle are shaded too. From outside the box they would creep along for ever.
  vec3 wall = clamp(farWall, low, high);
  vec3 from = (eye - corner) / pitch;
  way = normalize(wall - from);
  way += vec3(equal(way, vec3(0.0))) * 1e-8;
  perUnit = 1.0 / way;
  ahead = step(0.0, way);
  // Measure back from the far wall: from a distant eye, floats are too coarse.
  far = min(least((wall - mix(high, low, ahead)) * perUnit), distance(wall, from));
  start = wall - way * far;
  t = NUDGE;

  float hit = -1.0;
  int shade;
  vec3 centre, enter, size = cube;
  do {
#if !(GAPS || SCALED || MARKS)  // Mesa's software renderer mixes up pixels in nested loops
    do shade = visit(); while (shade == 0 && t < far);
#else
    shade = visit();
#endif
#if SCALED
    size = cube * lookOf(shade).a;
#endif
    centre = cell + vec3(0.5, 0.5, STACKED == 1 ? 0.5 : size.z / 2.0);
    enter = (centre - (ahead - 0.5) * size - start) * perUnit;
    float leave = least((centre + (ahead - 0.5) * size - start) * perUnit);
    if (shade != 0 && shade != RING && most(enter) < leave + NUDGE) hit = max(most(enter), 0.0);
#if MARKS
    // A ring lies on its own square: the ray meets its top, or else its outer wall.
    vec2 ends = (cell.z + vec2(RING_HEIGHT, 0.0) - start.z) * perUnit.z;
    vec2 middle = cell.xy + 0.5 - start.xy;
    float nearest = clamp(dot(middle, way.xy) / dot(way.xy, way.xy), min(ends.x, ends.y), max(ends.x, ends.y));
    float widest = max(distance(way.xy * ends.x, middle), distance(way.xy * ends.y, middle));
    if (shade == RING && distance(way.xy * nearest, middle) < RING_OUTER && widest > RING_INNER) hit = max(nearest, 0.0);
#endif
  } while (CAN_MISS && hit < 0.0 && t < far);
  if (hit < 0.0) discard;

  vec3 point = start + way * hit;
  vec3 face = enter.z == most(enter) ? vec3(0, 0, 1) : enter.y >= enter.x ? vec3(0, 1, 0) : vec3(1, 0, 0);
  vec3 colour = cubeColour(lookOf(shade).rgb, corner + point * pitch, cell, -face * sign(way), (point - centre) / size, keyLight);
#if MARKS
  vec3 offset = point - cell - crossAt;
  offset -= way * dot(offset, way);
  vec2 onCross = abs(vec2(dot(offset, right + up), dot(offset, right - up))) * 0.7071;
  if (shade > CROSSED && min(onCross.x, onCross.y) < CROSS_WIDTH && max(onCross.x, onCross.y) < CROSS_ARM) colour = death;
  if (shade == RING) colour = birth;
#endif
  gl_FragData[0] = vec4(colour, 1.0);
  vec3 place = corner + point * pitch;
  vec4 projected = MCDCMatrix * vec4(vec2(place.x, 0.0) + place.y * slant, place.z, 1.0);
  gl_FragDepth = projected.z / projected.w * 0.5 + 0.5;
}
