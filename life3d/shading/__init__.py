"""Turns a frame into meshes, textures and shaders, which VTK and three.js then draw alike."""
