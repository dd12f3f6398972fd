// Reads a Lattice from its textures, and lights a cube. Both drawers use this, so they agree.
uniform sampler2D directory;
uniform sampler2D bricks;

ivec2 texel(int index) { return ivec2(index & ((1 << TEXTURE_BITS) - 1), index >> TEXTURE_BITS); }

int byteAt(int index) { return int(texelFetch(bricks, texel(index), 0).r * 255.0 + 0.5); }

// Faded cubes leave out every other pixel, so that the lit ones show through them.
bool seesThrough() { return VEIL == 1 && ((int(gl_FragCoord.x) + int(gl_FragCoord.y) + veilPhase) & 1) == 0; }

bool isVeiled(int shade) { return seesThrough() && (shade & (CROSSED - 1)) < GHOST; }

// A cell's shade, and how far away the nearest cube is at least, in cells if inlined, else in bricks.
#if INLINED
ivec2 lookUp(ivec3 cell) {
  int shade = byteAt((cell.z * bricksDown * 4 + cell.y) * bricksAcross * 4 + cell.x);
  return shade > CLEAR ? ivec2(0, shade - CLEAR) : ivec2(shade, 0);
}
#else
const float SKIP = 4.0;
ivec2 lookUp(ivec3 cell) {
  ivec3 brick = cell >> 2, within = cell & 3;
  int place = (brick.z * bricksDown + brick.y) * bricksAcross + brick.x;
  ivec4 entry = ivec4(texelFetch(directory, texel(place), 0) * 255.0 + 0.5);
  int row = entry.r | entry.g << 8 | (entry.b & 15) << 16;
  int clearance = seesThrough() ? entry.b >> 4 : entry.a;
  return ivec2(byteAt(row << 6 | within.z << 4 | within.y << 2 | within.x), clearance);
}
#endif

float solidAt(vec3 place) {
  vec3 inside = clamp(place, vec3(0.0), latticeSize - 1.0);
  int shade = lookUp(ivec3(inside)).x;
  return float(inside == place && shade != 0 && shade != RING);
}

// Darkens the corner of a face that the three nearest neighbours hem in.
float openness(vec3 cell, vec3 face, vec3 local) {
  vec3 u = abs(face.yzx) * sign(local), v = abs(face.zxy) * sign(local);
  float a = 2.0 * dot(u, local), b = 2.0 * dot(v, local);
  float alongU = solidAt(cell + face + u), alongV = solidAt(cell + face + v);
  float diagonal = solidAt(cell + face + u + v) * (1.0 - max(alongU, alongV));
  return 1.0 - 0.42 * (alongU * a + alongV * b + (diagonal - 0.5 * alongU * alongV) * a * b);
}

#if HOLLOWS
uniform sampler2D hollows;

// How crowded the space round a place is. The slices lie one above the other, two to a texel.
float crowding(vec3 place) {
  vec3 at = clamp((place - hollowCorner) / hollowCell, vec3(0.5), hollowSize - 0.501);
  float slice = floor(at.z - 0.5);
  vec2 both = texture(hollows, vec2(at.x, at.y + slice * hollowSize.y) / hollowSize.xy / vec2(1.0, hollowSize.z)).rg;
  return mix(both.r, both.g, at.z - 0.5 - slice);
}
#else
float crowding(vec3 place) { return 0.0; }
#endif

#if SHADOWS
uniform sampler2D shadows;

// How much of the key light reaches a place. Each texel holds the tops of four rays of light.
float sunlight(vec3 place) {
  vec2 at = (place.xy - shadowSlope * place.z - shadowCorner) / shadowCell;
  vec4 tops = texelFetch(shadows, ivec2(clamp(at, vec2(0.0), shadowSize - 1.0)), 0);
  vec4 shade = step(place.z + 0.3, tops * shadowHeight) * (1.0 - shadowFading * tops);
  vec2 rows = mix(shade.xz, shade.yw, fract(at.x));
  return 1.0 - mix(rows.x, rows.y, fract(at.y));
}
#else
float sunlight(vec3 place) { return 1.0; }
#endif

const vec3 SKY = vec3(0.58, 0.61, 0.70), SUN = 1.0 - SKY;

// `face` is the way that the surface faces in the scene; `normal` and `light` are the cube's own.
vec3 lit(vec3 colour, vec3 place, vec3 face, vec3 normal, vec3 light, float open) {
  float sun = sqrt(max(dot(normal, light), 0.0) / keyLight.z) * sunlight(place + face * 0.6 * shadowCell);
  float sky = (0.9 + 0.1 * normal.z + 0.1 * (dot(normal, light) - normal.z * light.z)) * (1.0 - crowding(place + face * 2.0));
  float glow = 0.75 * smoothstep(0.76, 0.95, dot(colour, vec3(0.3, 0.59, 0.11)));  // the palest cubes shine
  colour *= mix((SKY * sky + SUN * sun) * open, vec3(1.0), glow);
  return mix(colour, haze, hazeMost * smoothstep(hazeDepths.x, hazeDepths.y, dot(place, hazeAxis)));
}

// `local` is the point on a cube that spans -0.5 to 0.5. The bevel is shading alone.
vec3 cubeColour(vec3 colour, vec3 place, vec3 cell, vec3 face, vec3 local, vec3 light) {
#if BEVEL
  vec3 rim = clamp((abs(local) - 0.41) / 0.09, 0.0, 1.0) * (1.0 - abs(face)) * bevel;
  vec3 normal = normalize(face + sign(local) * rim);
#else
  vec3 rim = vec3(0.0), normal = face;
#endif
  float open = 1.0;
#if STACKED && CORNERS
  open = openness(cell, face, local) * (1.0 - 0.1 * max(rim.x, max(rim.y, rim.z)));
#endif
  return lit(colour, place, face, normal, light, open);
}

