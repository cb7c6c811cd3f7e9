extends "harness.gd"

const CYCLES: int = 200

var _shot_count: int = 0


func run() -> bool:
	var packed: PackedScene = await _pack_small_level()
	var object_counts: Array[int] = []
	for cycle: int in CYCLES:
		await _load(packed)
		# Every fifth scene is left while its navigation is still being loaded.
		if cycle % 5 != 0:
			await _fight()
		object_counts.append(int(Performance.get_monitor(Performance.OBJECT_COUNT)))
	assert(_shot_count > CYCLES)
	assert(object_counts[CYCLES - 5] <= object_counts[5])
	return true


func _pack_small_level() -> PackedScene:
	new_scene()
	var ground: StaticBody3D = add_box(Vector3(10, 1, 10), Vector3(0, -0.5, 0))
	level.name = "Level"
	level.draw_thoughts = true
	level.bake()
	await level.bake_finished
	for node: Node in [level, ground, ground.get_child(0)]:
		node.owner = scene
	var packed: PackedScene = PackedScene.new()
	packed.pack(scene)
	scene.queue_free()
	return packed


func _load(packed: PackedScene) -> void:
	change_scene_to_packed(packed)
	await wait(0.07)
	scene = current_scene
	level = scene.get_node("Level")


func _fight() -> void:
	var bodies: Array[Node] = []
	for index: int in 4:
		var body: Node = add_bot(Vector3(3, 0, 0).rotated(Vector3.UP, index * PI / 2)).get_parent()
		body.get_node("FragmindController").fired.connect(_on_fired.unbind(3))
		bodies.append(body)
	if not level.is_match_running():
		await level.match_started
	var shots_before: int = _shot_count
	await wait_until(func() -> bool: return _shot_count > shots_before + 1, 3.0)

	bodies[0].free()
	bodies[1].queue_free()
	bodies[2].get_node("FragmindBot").free()
	add_bot(Vector3.ZERO).behaviour_changed.connect(bodies[3].queue_free.unbind(3))
	await wait(0.1)


func _on_fired() -> void:
	_shot_count += 1
