// Reads a Lattice from its textures, and lights a cube. Both drawers use this, so they agree.
uniform sampler2D directory;
uniform sampler2D bricks;

ivec2 texel(int index) { return ivec2(index & ((1 << TEXTURE_BITS) - 1), index >> TEXTURE_BITS); }

int byteAt(int index) { return int(texelFetch(bricks, texel(index), 0).r * 255.0 + 0.5); }

// A cell's shade, and how far away the nearest cube is at least, in steps of SKIP cells.
#if INLINED
const float SKIP = 1.0;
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
  int row = entry.r | entry.g << 8 | entry.b << 16;
  return ivec2(byteAt(row << 6 | within.z << 4 | within.y << 2 | within.x), entry.a);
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
  return 1.0 - 0.36 * (alongU * a + alongV * b + (diagonal - 0.5 * alongU * alongV) * a * b);
}

float lightOn(vec3 normal, vec3 light) { return max(0.56 + 0.52 * dot(normal, light), 0.4); }

// `local` is the point on a cube that spans -0.5 to 0.5. The bevel is shading alone.
vec3 cubeColour(vec3 colour, vec3 cell, vec3 face, vec3 local, vec3 light) {
#if BEVEL
  vec3 rim = clamp((abs(local) - 0.41) / 0.09, 0.0, 1.0) * (1.0 - abs(face)) * bevel;
  float lit = lightOn(normalize(face + sign(local) * rim), light);
#else
  vec3 rim = vec3(0.0);
  float lit = lightOn(face, light);
#endif
#if STACKED
  lit *= openness(cell, face, local) * (1.0 - 0.12 * max(rim.x, max(rim.y, rim.z)));
#endif
  return colour * lit;
}
