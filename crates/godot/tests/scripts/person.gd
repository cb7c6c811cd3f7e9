extends "harness.gd"


func run() -> bool:
	change_scene_to_file("res://game.tscn")
	await wait(0.1)
	var player: Player = current_scene.get_node("Player")
	var person: FragmindPerson = player.get_node("FragmindPerson")
	person.camouflage = 1.0

	for start: Vector3 in [Vector3(-18, 0, 0), Vector3(16, 0, -7)]:
		person.health = 10000
		player.position = start
		Input.action_press("move_forward")
		assert(await wait_until(func() -> bool: return player.position.z < -10.0, 5.0))
		Input.action_release("move_forward")
		assert(player.position.y > 2.0)

	Input.action_press("fire")
	assert(await wait_until(func() -> bool: return person.reloading, 6.0))
	Input.action_release("fire")

	person.camouflage = 0.0
	person.health = 1
	player.position = Vector3(0, 0, 4)
	assert(await wait_until(func() -> bool: return person.health <= 0, 120.0))
	assert(await wait_until(func() -> bool: return person.health == 100, 3.0))
	return true
