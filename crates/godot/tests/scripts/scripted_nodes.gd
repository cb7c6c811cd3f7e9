extends "harness.gd"


class OwnLevel:
	extends FragmindLevel

	func _ready() -> void:
		pass

	func _physics_process(_delta: float) -> void:
		pass


class Spin:
	extends FragmindBehaviour

	var doomed: Node

	func _update(_mind: FragmindMind) -> void:
		if doomed != null:
			doomed.free()


var _shot_count: int = 0


func run() -> bool:
	new_scene()
	level.free()
	level = OwnLevel.new()
	scene.add_child(level)
	add_floor()
	var shooter: FragmindBot = add_bot(Vector3(-3, 0, 0))
	var target: FragmindBot = add_bot(Vector3(3, 0, 0))
	var brain: Spin = Spin.new()
	brain.name = "spin"
	target.set_brain(brain)
	paused = true
	await level.match_started
	paused = false
	await wait(0.1)

	var weapon: FragmindWeapon = FragmindWeapon.new()
	weapon.damage = 1
	weapon.rounds = 7
	weapon.magazine = 5
	weapon.reload_time = 0.1
	level.weapons = [weapon]
	level.healing_rate = 50.0
	level.healing_delay = 1.0
	level.bake()
	await level.match_started
	shooter.get_node("../FragmindController").fired.connect(_on_fired.unbind(3))
	await wait(15.0)
	assert(_shot_count == 7, str(_shot_count))
	assert(target.behaviour == "spin")
	target.health = 20
	await wait(3.0)
	assert(target.health == 100)

	var flag: FragmindObjective = FragmindObjective.new()
	flag.carrier = shooter.get_parent()
	scene.add_child(flag)
	shooter.get_parent().free()
	assert(flag.carrier == null)
	var door: FragmindDoor = FragmindDoor.new()
	door.scale = Vector3.ONE * 0.01
	scene.add_child(door)
	await wait(0.1)

	brain.doomed = scene
	await wait(0.5)
	assert(not is_instance_valid(level))
	return true


func _on_fired() -> void:
	_shot_count += 1
