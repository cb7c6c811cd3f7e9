extends SceneTree
## Each test overrides [method run], and "passed" is printed if that returns true.

const BOT_SCENE: PackedScene = preload("res://bot.tscn")
const FRAMES_PER_SECOND: int = 60
## A test that waits for a signal which never comes is ended after this long.
const MAX_REAL_MSEC: int = 600_000
const ARRIVAL_DISTANCE: float = 1.0

var scene: Node3D
var level: FragmindLevel


func _initialize() -> void:
	await process_frame
	if await run():
		print("passed")
	quit()


func _process(_delta: float) -> bool:
	return Time.get_ticks_msec() > MAX_REAL_MSEC


## A failed assertion ends this with false.
func run() -> bool:
	return await wait(0.0)


func new_scene() -> void:
	if scene != null:
		root.remove_child(scene)
		scene.queue_free()
	scene = Node3D.new()
	level = FragmindLevel.new()
	scene.add_child(level)
	root.add_child(scene)


func add_static(shape: Shape3D, position: Vector3) -> StaticBody3D:
	var body: StaticBody3D = StaticBody3D.new()
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = position
	scene.add_child(body)
	return body


func add_box(size: Vector3, position: Vector3) -> StaticBody3D:
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	return add_static(shape, position)


func add_floor() -> StaticBody3D:
	return add_box(Vector3(30, 1, 30), Vector3(0, -0.5, 0))


func add_bot(feet: Vector3) -> FragmindBot:
	var body: CharacterBody3D = BOT_SCENE.instantiate()
	body.position = feet
	scene.add_child(body)
	return body.get_node("FragmindBot")


func wait(seconds: float) -> bool:
	return await wait_until(func() -> bool: return false, seconds)


func wait_until(holds: Callable, max_seconds: float) -> bool:
	for _frame: int in ceili(max_seconds * FRAMES_PER_SECOND):
		await physics_frame
		if holds.call():
			return true
	return false


func gets_to(bot: FragmindBot, place: Vector3, max_seconds: float = 10.0) -> bool:
	bot.guard(place)
	var has_arrived: Callable = func() -> bool:
		return bot.get_feet_position().distance_to(place) < ARRIVAL_DISTANCE
	return await wait_until(has_arrived, max_seconds)
