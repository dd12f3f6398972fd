// Without a GPU each texture read counts, so only the part of the floor with light or shadow is LIT.
//VTK::System::Dec
//VTK::CustomUniforms::Dec
//VTK::Output::Dec
uniform sampler2D lights;
in vec3 place;  // x and y on the board, and the light there
in vec3 point;
in vec3 outward;

// How much of this pixel the lines every `spacing` cells cover. They fade before they crowd.
float lines(float spacing, vec2 perPixel) {
  vec2 apart = spacing * perPixel, squares = place.xy / spacing;
  vec2 cover = clamp(1.1 - abs(squares - roundEven(squares)) * apart, 0.0, 1.0) * clamp(apart * 0.2 - 0.5, 0.0, 1.0);
  return max(cover.x, cover.y);
}

#if HEXAGONAL
// Half, on the outline of the hexagon round the origin.
float fromMiddle(vec2 at) { return max(max(abs(at.x - 0.5 * at.y), abs(at.y - 0.5 * at.x)), 0.5 * abs(at.x + at.y)); }

float outlines(vec2 perPixel) {
  vec2 at = fract(place.xy - 0.5);
  float nearest = min(min(fromMiddle(at), fromMiddle(at - 1.0)), min(fromMiddle(at - vec2(1, 0)), fromMiddle(at - vec2(0, 1))));
  float apart = 0.6 * (perPixel.x + perPixel.y);
  return clamp(1.1 - (0.5 - nearest) * apart, 0.0, 1.0) * clamp(apart * 0.2 - 0.8, 0.0, 1.0);
}
#endif

void main() {
  vec2 perPixel = 1.0 / (fwidth(place.xy) * lineWidth);
  float away = distance(place.xy, target) / sight, opacity = 1.0, glow = 0.0;
  float near = clamp((min(perPixel.x, perPixel.y) - 16.0) / 30.0, 0.0, 1.0);  // large squares are for counting
#if HEXAGONAL
  float grid = (0.6 + 0.4 * near) * outlines(perPixel);
#else
  float grid = max((0.5 + 0.5 * near) * lines(gridStep, perPixel), lines(gridStep * 8.0, perPixel));
#endif
  vec3 colour = mix(floorColour, gridColour, mix(gridStrength, max(gridStrength, 0.8), near) * grid);
  float bright = 1.0 - pool * smoothstep(0.0, 0.37, away);
#if LIT
  vec4 light = textureLod(lights, (place.xy - lightCorner) / lightSize, 0.0);  // cover, births, trail, shadow
  colour = mix(colour * (bright - bright * shadow * light.a), trailColour, light.b);
  colour = mix(colour * (1.0 - shadow * light.r), glowColour, light.g);
  glow = light.b + light.g;
#else
  colour *= bright;
#endif
#if BOUNDED
  vec2 endless = step(sides, vec2(0.0));
  vec2 inside = max(min(place.xy, sides - place.xy) * perPixel, 2.0 * endless);
  colour = mix(colour, rimColour, clamp(2.0 - min(inside.x, inside.y), 0.0, 1.0));
  colour = place.z < 0.0 ? slabColour * -place.z : colour;
  away = length((place.xy - target) * endless) / sight;
#endif
#if CURVED
  vec3 toEye = normalize(eye - point), normal = outward / max(length(outward), 1e-9);
  normal *= sign(dot(normal, toEye));
  float sun = 0.5 + 0.5 * dot(normal, keyLight), grazing = pow(1.0 - min(dot(normal, toEye), 1.0), 3.0);
  float gleam = pow(max(dot(normal, normalize(keyLight + toEye)), 0.0), 40.0) * (1.0 - pale);
  float glass = float(GLASS);
  vec3 shaded = colour * mix(0.4 + 1.2 * sun * sun, 0.7 + 0.3 * sun, pale);
  colour = mix(colour, mix(shaded, rimColour * (1.0 + 0.5 * glass * (1.0 - pale)), (0.55 + 0.25 * glass) * grazing) + (0.07 + 0.2 * glass) * gleam * glowColour, roll);
#if GLASS
  opacity = mix(1.0, min(0.36 + 0.6 * glow + 0.5 * grazing + 0.25 * grid + 0.3 * gleam, 1.0), roll);
#endif
#endif
#if ENDLESS
  vec3 sky = mix(skyBottom, skyTop, gl_FragCoord.y / pictureHeight);
  colour = mix(colour, sky, smoothstep(0.085, 1.0, away));
#endif
  gl_FragData[0] = vec4(colour, opacity);
}
