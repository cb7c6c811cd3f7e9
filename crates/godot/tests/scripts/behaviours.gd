extends "harness.gd"

const THREAT: Vector3 = Vector3(12, 0, 0)


class Hide:
	extends FragmindBehaviour

	var calls: Array[String] = []
	var cover: Vector3

	func _enter(mind: FragmindMind) -> void:
		calls.append("enter")
		var query: FragmindPlaceQuery = FragmindPlaceQuery.new().cover_from(THREAT).nearness(1.0)
		cover = mind.find_place(query, mind.get_position(), 4.0)

	func _update(mind: FragmindMind) -> void:
		if mind.go_to(cover) == FragmindMind.ARRIVED:
			calls.append("seen" if mind.has_sight(mind.get_position(), THREAT) else "hidden")
			mind.done("is in cover")

	func _exit(_mind: FragmindMind) -> void:
		calls.append("exit")


class Vanish:
	extends FragmindBehaviour

	var body: Node

	func _update(_mind: FragmindMind) -> void:
		body.free()


func run() -> bool:
	new_scene()
	add_floor()
	add_box(Vector3(0.5, 3, 4), Vector3(0, 1.5, 0))
	var bot: FragmindBot = add_bot(Vector3(-2, 0, 8))
	var changes: Array[String] = []
	bot.behaviour_changed.connect(
		func(_from: String, to: String, reason: String) -> void: changes.append(to + ": " + reason)
	)
	var hide: Hide = Hide.new()
	hide.name = "hide"
	bot.interrupt(hide, "is shy")
	await level.match_started
	assert(await wait_until(func() -> bool: return "exit" in hide.calls, 5.0))
	assert(hide.calls == ["enter", "hidden", "exit"], str(hide.calls))
	assert(hide.cover.x < 0.0 and absf(hide.cover.z) < 3.0)
	assert("hide: is shy" in changes, str(changes))

	var vanish: Vanish = Vanish.new()
	vanish.body = bot.get_parent()
	bot.set_brain(vanish)
	await wait(0.5)
	assert(not is_instance_valid(vanish.body))
	return true
