extends "harness.gd"
## A thread that outlives a bake can crash Godot when it unloads the library.

const BAKE_THREAD_EXIT_MSEC: int = 5000


func run() -> bool:
	var threads_before: int = _count_threads()
	new_scene()
	add_floor()
	var bot: FragmindBot = add_bot(Vector3.ZERO)
	await level.match_started
	assert(await gets_to(bot, Vector3(8, 0, 0)))

	var deadline: int = Time.get_ticks_msec() + BAKE_THREAD_EXIT_MSEC
	while _count_threads() > threads_before and Time.get_ticks_msec() < deadline:
		await process_frame
	return _count_threads() <= threads_before


func _count_threads() -> int:
	return DirAccess.get_directories_at("/proc/self/task").size()
