/**
 * The shader of the level's walls and floors. Floors are coloured by their height and walls by the
 * way they face, and a grid gives the scale.
 */

export const VERTEX_SHADER = `
  varying vec3 worldPosition;
  varying vec3 worldNormal;

  void main() {
    worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
    worldNormal = mat3(modelMatrix) * normal;
    gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.0);
  }`;

export const FRAGMENT_SHADER = `
  uniform float cutHeight;
  uniform vec2 heightRange;
  uniform vec4 tint;
  varying vec3 worldPosition;
  varying vec3 worldNormal;

  const vec3 LOW_FLOOR = vec3(0.26, 0.40, 0.52);
  const vec3 MIDDLE_FLOOR = vec3(0.50, 0.64, 0.64);
  const vec3 HIGH_FLOOR = vec3(0.86, 0.80, 0.64);
  const vec3 LOW_WALL = vec3(0.20, 0.24, 0.32);
  const vec3 HIGH_WALL = vec3(0.42, 0.45, 0.52);
  const float WALL_NORMAL_Z = 0.5;
  const float FLOOR_NORMAL_Z = 0.8;

  const vec3 LIGHT_DIRECTION = vec3(0.62, -0.36, 0.70);
  const float AMBIENT_LIGHT = 0.82;
  const float DIRECT_LIGHT = 0.26;

  const float GRID_SPACING = 64.0;
  const float GRID_DARKENING = 0.14;
  const float MIN_CELLS_PER_PIXEL = 1e-5;
  // The grid fades out between these numbers of cells to a pixel.
  const float GRID_FADE_START = 0.08;
  const float GRID_FADE_END = 0.3;
  // A surface that faces along an axis has no grid lines across that axis.
  const float MAX_NORMAL_ALONG_AXIS = 0.9;

  vec3 surfaceColour(vec3 normal) {
    float span = heightRange.y - heightRange.x;
    float height = clamp((worldPosition.z - heightRange.x) / span, 0.0, 1.0);
    vec3 lowerFloors = mix(LOW_FLOOR, MIDDLE_FLOOR, min(2.0 * height, 1.0));
    vec3 floors = mix(lowerFloors, HIGH_FLOOR, max(2.0 * height - 1.0, 0.0));
    vec3 walls = mix(LOW_WALL, HIGH_WALL, height);
    return mix(walls, floors, smoothstep(WALL_NORMAL_Z, FLOOR_NORMAL_Z, normal.z));
  }

  float gridStrength(vec3 normal) {
    vec3 cell = worldPosition / GRID_SPACING;
    vec3 cellsPerPixel = max(fwidth(cell), MIN_CELLS_PER_PIXEL);
    vec3 pixelsToLine = abs(fract(cell - 0.5) - 0.5) / cellsPerPixel;
    vec3 lines = (1.0 - min(pixelsToLine, 1.0)) * step(abs(normal), vec3(MAX_NORMAL_ALONG_AXIS));
    lines *= 1.0 - smoothstep(GRID_FADE_START, GRID_FADE_END, cellsPerPixel);
    return max(lines.x, max(lines.y, lines.z));
  }

  void main() {
    if (worldPosition.z > cutHeight) discard;
    vec3 normal = normalize(worldNormal);
    vec3 colour = mix(surfaceColour(normal), tint.rgb, tint.a);
    colour *= AMBIENT_LIGHT + DIRECT_LIGHT * dot(normal, LIGHT_DIRECTION);
    gl_FragColor = vec4(colour * (1.0 - GRID_DARKENING * gridStrength(normal)), 1.0);
  }`;
