// Rings and crosses have one colour, and no light.
//VTK::System::Dec
//VTK::Output::Dec
flat in vec3 colour;

void main() { gl_FragData[0] = vec4(colour, 1.0); }
