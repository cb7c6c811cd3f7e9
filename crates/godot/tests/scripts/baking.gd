extends "harness.gd"

const START: Vector3 = Vector3(-8, 0, 0)
const END: Vector3 = Vector3(8, 0, 0)


func run() -> bool:
	new_scene()
	add_floor()
	level.bake()
	assert(level.is_baking())
	await level.bake_finished
	var folder: DirAccess = DirAccess.create_temp("fragmind")
	var path: String = folder.get_current_dir().path_join("navigation.res")
	assert(ResourceSaver.save(level.navigation, path) == OK)

	for has_new_wall: bool in [false, true]:
		new_scene()
		add_floor()
		if has_new_wall:
			add_box(Vector3(1, 8, 16), Vector3.ZERO)
		level.navigation = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		var bot: FragmindBot = add_bot(START)
		await level.match_started
		assert(await gets_to(bot, END, 5.0))
	return true
