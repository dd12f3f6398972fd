// The light that falls on cubes and floor alike. Places are in the frame's coordinates.
#if SHADOWS
uniform sampler2D shadows;

// How much of the key light reaches a place. Each texel holds the tops of four rays of light.
float sunlight(vec3 place, float leeway) {
  vec2 at = (place.xy - shadowSlope * place.z - shadowCorner) / shadowCell;
  vec4 tops = texelFetch(shadows, ivec2(clamp(at, vec2(0.0), shadowSize - 1.0)), 0);
  vec4 shade = step(place.z + leeway, tops * shadowHeight) * (1.0 - shadowFading * tops);
  vec2 rows = mix(shade.xz, shade.yw, fract(at.x));
  return 1.0 - mix(rows.x, rows.y, fract(at.y));
}
#else
float sunlight(vec3 place, float leeway) { return 1.0; }
#endif
