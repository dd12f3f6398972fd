// Draws the parts that Python lists, with the shaders that the window uses too.
import * as THREE from "three";
import type { Part, Size } from "../protocol";

const SIDES = { "": THREE.DoubleSide, back: THREE.FrontSide, front: THREE.BackSide };

export class Stage {
  private renderer: THREE.WebGLRenderer;
  private scene = new THREE.Scene();
  private camera = new THREE.Camera(); // unused: the shaders take one matrix
  private meshes = new Map<string, THREE.Mesh<THREE.BufferGeometry, THREE.RawShaderMaterial>>();
  private materials = new Map<number, THREE.RawShaderMaterial>();
  private textures = new Map<string, Record<string, THREE.DataTexture>>();

  constructor(canvas: HTMLCanvasElement, onRefusedShader: () => void) {
    this.renderer = new THREE.WebGLRenderer({ canvas, context: opaqueContext(canvas) });
    this.renderer.debug.onShaderError = onRefusedShader;
    this.renderer.sortObjects = false;
    this.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  }

  load(parts: Part[], sky: string) {
    this.renderer.setClearColor(new THREE.Color().setStyle(sky, THREE.LinearSRGBColorSpace));
    this.scene.clear();
    for (const part of parts) {
      const mesh = this.meshes.get(part.name) ?? new THREE.Mesh();
      this.meshes.set(part.name, mesh);
      mesh.frustumCulled = false;
      if (part.geometry) {
        mesh.geometry.dispose();
        mesh.geometry = geometryOf(part.geometry);
      }
      if (part.sources) this.materials.set(part.program, materialOf(part.sources));
      mesh.material = this.materials.get(part.program) ?? mesh.material;
      mesh.material.side = SIDES[part.culls];
      assign(mesh.material, { ...part.uniforms, ...this.loadTextures(part) });
      this.scene.add(mesh);
    }
  }

  /** `view` holds the uniforms that follow the camera. */
  draw(view: Record<string, unknown>, { width, height }: Size, scale: number) {
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = this.renderer.domElement;
    if (canvas.width !== across || canvas.height !== down)
      this.renderer.setSize(across, down, false);
    for (const mesh of this.meshes.values()) assign(mesh.material, view);
    this.renderer.render(this.scene, this.camera);
  }

  private loadTextures(part: Part) {
    const loaded = this.textures.get(part.name) ?? {};
    this.textures.set(part.name, loaded);
    for (const [name, { texels, isSmooth }] of Object.entries(part.textures)) {
      const [rows, columns, channels] = texels.shape;
      const format = channels === 1 ? THREE.RedFormat : THREE.RGBAFormat;
      const texture = new THREE.DataTexture(texels.values, columns, rows, format);
      texture.minFilter = texture.magFilter = isSmooth ? THREE.LinearFilter : THREE.NearestFilter;
      texture.needsUpdate = true;
      loaded[name]?.dispose();
      loaded[name] = texture;
    }
    return loaded;
  }
}

/** three.js would ask for one with alpha, through which the page would show. */
function opaqueContext(canvas: HTMLCanvasElement) {
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false });
  if (!context) throw new Error("There is no WebGL 2.");
  // Apple's GPUs take a flat colour from the first corner, and only imitate WebGL's last.
  const corner = context.getExtension("WEBGL_provoking_vertex");
  corner?.provokingVertexWEBGL(corner.FIRST_VERTEX_CONVENTION_WEBGL);
  return context;
}

function materialOf([vertexShader, fragmentShader]: [string, string]) {
  const blending = THREE.CustomBlending; // by alpha, and yet in the order given
  return new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader,
    fragmentShader,
    blending,
  });
}

function assign(material: THREE.RawShaderMaterial, uniforms: Record<string, unknown>) {
  for (const [name, value] of Object.entries(uniforms)) material.uniforms[name] = { value };
}

function geometryOf({ triangles, points, instances }: NonNullable<Part["geometry"]>) {
  const geometry = new THREE.InstancedBufferGeometry();
  geometry.setIndex(new THREE.BufferAttribute(triangles.values, 1));
  geometry.instanceCount = instances.centre?.shape[0] ?? 1;
  for (const [name, { values, shape }] of Object.entries(points)) {
    geometry.setAttribute(name, new THREE.BufferAttribute(values, shape[1]));
  }
  for (const [name, { values, shape }] of Object.entries(instances)) {
    geometry.setAttribute(name, new THREE.InstancedBufferAttribute(values, shape[1]));
  }
  return geometry;
}
