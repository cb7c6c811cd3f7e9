extends "harness.gd"

const START: Vector3 = Vector3(-4, 0, 0)
const END: Vector3 = Vector3(4, 0, 0)
const LEDGE: Vector3 = Vector3(4, 5, 0)


func run() -> bool:
	for make_floor: Callable in [_csg, _grid_map, _height_map, _plane, _convex, _concave]:
		assert(await _crosses(make_floor), str(make_floor))
	for shape: Shape3D in [CylinderShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new()]:
		assert(await _crosses(_bridge.bind(shape)), shape.get_class())
	assert(await _crosses(_wall_in_another_layer))

	assert(not await _climbs(Node3D.new()))
	var godots_link: NavigationLink3D = NavigationLink3D.new()
	godots_link.end_position = LEDGE
	assert(await _climbs(godots_link))
	for kind: int in FragmindLink.KIND_TELEPORTER + 1:
		var link: FragmindLink = FragmindLink.new()
		link.kind = kind
		link.position = Vector3(2, 0, 0)
		link.end = LEDGE - link.position
		assert(await _climbs(link), str(kind))
	return true


func _crosses(make_level: Callable) -> bool:
	new_scene()
	# The level's own place must not matter.
	level.position = Vector3(7, 3, 1)
	level.rotation.y = 1.0
	make_level.call()
	var bot: FragmindBot = add_bot(START)
	await level.match_started
	return await gets_to(bot, END, 3.0)


func _climbs(link: Node3D) -> bool:
	new_scene()
	add_floor()
	add_box(Vector3(2.5, 5, 4), LEDGE - Vector3(0, 2.5, 0))
	scene.add_child(link)
	var bot: FragmindBot = add_bot(START)
	await level.match_started
	return await gets_to(bot, LEDGE)


func _csg() -> void:
	var ground: CSGBox3D = CSGBox3D.new()
	ground.size = Vector3(12, 1, 12)
	ground.position.y = -0.5
	ground.use_collision = true
	var hole: CSGBox3D = CSGBox3D.new()
	hole.size = Vector3(5.5, 3, 5.5)
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	ground.add_child(hole)
	scene.add_child(ground)


func _grid_map() -> void:
	var tile: BoxShape3D = BoxShape3D.new()
	tile.size = Vector3(2, 2, 2)
	var grid: GridMap = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [tile, Transform3D.IDENTITY])
	for x: int in range(-3, 3):
		for z: int in range(-1, 1):
			grid.set_cell_item(Vector3i(x, -1, z), 0)
	scene.add_child(grid)


func _height_map() -> void:
	var terrain: HeightMapShape3D = HeightMapShape3D.new()
	terrain.map_width = 13
	terrain.map_depth = 13
	var heights: PackedFloat32Array = terrain.map_data
	heights[6 * 13 + 6] = 4.0
	terrain.map_data = heights
	add_static(terrain, Vector3.ZERO)


func _plane() -> void:
	add_static(WorldBoundaryShape3D.new(), Vector3.ZERO)


func _slab() -> BoxMesh:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = Vector3(12, 1, 12)
	return mesh


func _convex() -> void:
	add_static(_slab().create_convex_shape(), Vector3(0, -0.5, 0))


func _concave() -> void:
	add_static(_slab().create_trimesh_shape(), Vector3(0, -0.5, 0))


## The gap is too wide to jump, and the top of the shape is in its middle.
func _bridge(shape: Shape3D) -> void:
	level.movement = FragmindMovement.new()
	level.movement.jump_height = 0.5
	for end: Vector3 in [START, END]:
		add_box(Vector3(2, 1, 4), end + Vector3.DOWN / 2.0)
	var half_height: float = shape.radius if shape is SphereShape3D else shape.height / 2.0
	add_static(shape, Vector3.DOWN * (half_height * 8.0 - 0.5)).scale = Vector3.ONE * 8.0


func _wall_in_another_layer() -> void:
	add_floor()
	add_box(Vector3(1, 8, 40), Vector3.ZERO).collision_layer = 8
