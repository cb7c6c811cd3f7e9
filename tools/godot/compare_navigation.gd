extends SceneTree
## Bakes the example's level with fragmind and with Godot's own navigation, and has one body make
## the same random trips with each. Both are given the ladder as a link, and nothing else by hand.
##
## scripts/godot --headless --fixed-fps 60 --path examples/godot \
##     --script ../../tools/godot/compare_navigation.gd

const TRIP_COUNT: int = 200
const BAKE_COUNT: int = 5
const MAX_TRIP_FRAMES: int = 30 * 60
const FRAME_SECONDS: float = 1.0 / 60.0
const ARRIVAL_DISTANCE: float = 1.0
const CORNER_DISTANCE: float = 0.2
## A path's points may lie this far above or below the floor.
const PATH_HEIGHT_ERROR: float = 0.75
const CLIMBING_SPEED: float = 3.0
## Places are picked by rays that start in this box.
const SKY: AABB = AABB(Vector3(-20, 6, -16), Vector3(40, 0, 32))
const FLOOR_CLEARANCE: float = 0.05
const MAP_SYNC_FRAMES: int = 20
const MAP_SYNC_DELAY_MSEC: int = 10
const CELL_SIZE: float = 0.2
const CELL_HEIGHT: float = 0.05

var _scene: Node3D = preload("res://level.tscn").instantiate()
var _body: CharacterBody3D = preload("res://bot.tscn").instantiate()
var _level: FragmindLevel = FragmindLevel.new()
var _movement: FragmindMovement = FragmindMovement.new()
var _ladder: FragmindLink = _scene.get_node("Ladder")


func _initialize() -> void:
	_scene.get_node("Items").free()
	_scene.add_child(_level)
	root.add_child(_scene)
	await _level.match_started
	var trips: Array[PackedVector3Array] = _pick_trips()

	var milliseconds: float = await _median_milliseconds(_bake_with_fragmind)
	_scene.add_child(_body)
	await _report("fragmind", milliseconds, trips, _travel_with_fragmind)

	_body.get_node("FragmindController").free()
	_body.get_node("FragmindBot").free()
	var mesh: NavigationMesh = _new_mesh()
	milliseconds = await _median_milliseconds(_bake_with_godot.bind(mesh))
	await _install(mesh)
	await _report("NavigationServer3D", milliseconds, trips, _travel_with_godot)
	quit()


func _report(
	label: String, milliseconds: float, trips: Array[PackedVector3Array], travel: Callable
) -> void:
	var arrivals: int = 0
	for trip: PackedVector3Array in trips:
		_body.position = trip[0]
		_body.velocity = Vector3.ZERO
		if await travel.call(trip[1]):
			arrivals += 1
	print("%s: bake %.0f ms, %d of %d trips arrive" % [label, milliseconds, arrivals, TRIP_COUNT])


func _median_milliseconds(bake: Callable) -> float:
	var times: Array[float] = []
	for _run: int in BAKE_COUNT:
		var start: int = Time.get_ticks_usec()
		await bake.call()
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	return times[BAKE_COUNT >> 1]


func _pick_trips() -> Array[PackedVector3Array]:
	seed(1)
	var trips: Array[PackedVector3Array] = []
	for _trip: int in TRIP_COUNT:
		trips.append(PackedVector3Array([_pick_place(), _pick_place()]))
	return trips


## Picks a place on a floor at which the body has room.
func _pick_place() -> Vector3:
	var space: PhysicsDirectSpaceState3D = _scene.get_world_3d().direct_space_state
	var from: Vector3 = SKY.position + SKY.size * Vector3(randf(), 0.0, randf())
	var ground: Dictionary = space.intersect_ray(
		PhysicsRayQueryParameters3D.create(from, from.slide(Vector3.UP) + Vector3.DOWN)
	)
	var collider: CollisionShape3D = _body.get_node("Shape")
	var room: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()
	room.shape = collider.shape
	room.transform.origin = ground.position + collider.position + Vector3.UP * FLOOR_CLEARANCE
	if ground.collider.is_in_group("floor") and space.intersect_shape(room).is_empty():
		return ground.position
	return _pick_place()


func _has_arrived(place: Vector3) -> bool:
	return _body.position.distance_to(place) < ARRIVAL_DISTANCE


func _bake_with_fragmind() -> void:
	_level.bake()
	while _level.is_baking():
		# Idle frames would take a core from the bake.
		OS.delay_msec(1)
		await physics_frame


func _travel_with_fragmind(place: Vector3) -> bool:
	_body.get_node("FragmindBot").guard(place)
	for _frame: int in MAX_TRIP_FRAMES:
		await physics_frame
		if _has_arrived(place):
			return true
	return false


func _new_mesh() -> NavigationMesh:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.cell_size = CELL_SIZE
	mesh.cell_height = CELL_HEIGHT
	mesh.agent_radius = _movement.radius
	mesh.agent_height = _movement.height
	mesh.agent_max_climb = _movement.step_height
	return mesh


func _bake_with_godot(mesh: NavigationMesh) -> void:
	var geometry: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	for shape: CSGShape3D in _scene.get_node("Geometry").get_children():
		geometry.add_faces(shape.bake_collision_shape().get_faces(), shape.global_transform)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)


func _install(mesh: NavigationMesh) -> void:
	var map: RID = _scene.get_world_3d().navigation_map
	NavigationServer3D.map_set_cell_size(map, CELL_SIZE)
	NavigationServer3D.map_set_cell_height(map, CELL_HEIGHT)
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_mesh = mesh
	_scene.add_child(region)
	var link: NavigationLink3D = NavigationLink3D.new()
	link.end_position = _ladder.end
	_ladder.add_child(link)
	# The server takes the mesh in on another thread.
	for _frame: int in MAP_SYNC_FRAMES:
		OS.delay_msec(MAP_SYNC_DELAY_MSEC)
		await physics_frame


func _travel_with_godot(place: Vector3) -> bool:
	var map: RID = _scene.get_world_3d().navigation_map
	var path: PackedVector3Array = NavigationServer3D.map_get_path(map, _body.position, place, true)
	var walker: FragmindWalker = FragmindWalker.new(_body, _movement)
	var next: int = 0
	for _frame: int in MAX_TRIP_FRAMES:
		if _has_arrived(place) or next == path.size():
			break
		await physics_frame
		var offset: Vector3 = path[next] - _body.position
		var level_offset: Vector3 = offset.slide(Vector3.UP)
		if level_offset.length() < CORNER_DISTANCE and absf(offset.y) < PATH_HEIGHT_ERROR:
			next += 1
		elif _is_on_ladder(path[maxi(next - 1, 0)], path[next]):
			_body.position = _body.position.move_toward(path[next], CLIMBING_SPEED * FRAME_SECONDS)
		else:
			walker.walk(level_offset.normalized() * _movement.speed, false, FRAME_SECONDS)
	return _has_arrived(place)


func _is_on_ladder(from: Vector3, to: Vector3) -> bool:
	var middle: Vector3 = _ladder.position + _ladder.end / 2.0
	return from.lerp(to, 0.5).distance_to(middle) < ARRIVAL_DISTANCE
