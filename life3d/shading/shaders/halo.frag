//VTK::System::Dec
//VTK::Output::Dec
noperspective in vec4 tint;

void main() {
  float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;  // or dark skies show bands
  gl_FragData[0] = vec4(tint.rgb + grain / 255.0, tint.a);
}
