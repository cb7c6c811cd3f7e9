extends "harness.gd"


class Hoard:
	extends FragmindBehaviour

	var kept: FragmindMind

	func _update(mind: FragmindMind) -> void:
		kept = mind
		mind.done("has it")


func run() -> bool:
	var outside: FragmindLevel = FragmindLevel.new()
	outside.bake()
	outside.free()

	new_scene()
	await level.bake_failed
	add_floor()
	var bot: FragmindBot = add_bot(Vector3.ZERO)
	level.bake()
	await level.match_started

	scene.add_child(FragmindBot.new())
	await wait(0.2)
	bot.report_shot(99)
	await wait(0.2)
	bot.follow(scene)
	await wait(0.2)
	bot.go_to(Vector3(NAN, 0, 0))
	await wait(0.2)
	var hoard: Hoard = Hoard.new()
	bot.interrupt(hoard, "is greedy")
	await wait(0.5)
	hoard.kept.stand()

	assert(await gets_to(bot, Vector3(9, 0, 9)))
	return true
