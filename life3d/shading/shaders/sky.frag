//VTK::System::Dec
//VTK::Output::Dec
noperspective in vec3 colour;

void main() { gl_FragData[0] = vec4(colour, 1.0); }
