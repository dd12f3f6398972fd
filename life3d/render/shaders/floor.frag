//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
uniform sampler2D glowing;
in vec3 place;  // x and y on the board, and the light there

// How much of this pixel the lines every `spacing` cells cover. They fade before they crowd.
float lines(float spacing, vec2 pixel) {
  vec2 away = abs(fract(place.xy / spacing - 0.5) - 0.5) * spacing / pixel;
  vec2 cover = clamp(1.1 - away, 0.0, 1.0) * clamp(spacing / pixel * 0.2 - 0.5, 0.0, 1.0);
  return max(cover.x, cover.y);
}

void main() {
  vec2 pixel = fwidth(place.xy) * lineWidth;
  vec3 colour = floorColour;
#if GLOW
  vec2 light = texture(glowing, (place.xy - glowCorner) / glowSize).rg;
  colour = mix(colour, glowColour, light.g * 0.6);
#endif
  colour = mix(colour, gridColour, max(0.42 * lines(gridStep, pixel), 0.85 * lines(gridStep * 8.0, pixel)));
#if GLOW
  colour *= 1.0 - shadow * light.r;
#endif
#if BOUNDED
  vec2 inside = min(place.xy, board - place.xy) / pixel;
  colour = mix(colour, rimColour, clamp(2.2 - min(inside.x, inside.y), 0.0, 1.0));
  colour = place.z < 0.0 ? slabColour * -place.z : colour * mix(place.z, min(0.72 + 0.28 * place.z, 1.0), pale);
#else
  vec3 sky = mix(skyBottom, skyTop, gl_FragCoord.y / pictureHeight);
  colour = mix(colour, sky, smoothstep(0.12, 1.0, distance(place.xy, target) / sight));
#endif
  gl_FragData[0] = vec4(colour, 1.0);
}
