// The smooth skin comes lit from its vertices.
//VTK::System::Dec
//VTK::Output::Dec
noperspective in vec4 tint;

void main() { gl_FragData[0] = tint; }
