class_name Tracers
extends MeshInstance3D
## Shows each shot as a line, for a moment.

const VISIBLE_SECONDS: float = 0.08
## A line starts below the eye, or else its shooter would see only its end.
const MUZZLE_OFFSET: Vector3 = Vector3(0.0, -0.25, 0.0)

var _points: PackedVector3Array = []
var _age: float = 0.0


func _process(delta: float) -> void:
	var lines: ImmediateMesh = mesh
	_age += delta
	if _age < VISIBLE_SECONDS:
		return
	_age = 0.0
	lines.clear_surfaces()
	if _points.is_empty():
		return
	lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for point: Vector3 in _points:
		lines.surface_add_vertex(point)
	lines.surface_end()
	_points.clear()


func add(from: Vector3, to: Vector3) -> void:
	_points.append(from + MUZZLE_OFFSET)
	_points.append(to)
