extends Node3D
## A deathmatch of a person against six bots.
##
## With [code]-- --minutes M[/code] on the command line the bots play alone for that long, and
## what they have done is printed as JSON.

const BOT_SCENE: PackedScene = preload("res://bot.tscn")
const PLAYER_SCENE: PackedScene = preload("res://player.tscn")
const BOT_COUNT: int = 6
const SECONDS_PER_MINUTE: float = 60.0

var _seconds_left: float = INF

@onready var _level: FragmindLevel = $FragmindLevel
@onready var _tally: Tally = $Tally
@onready var _tracers: Tracers = $Tracers


func _ready() -> void:
	var spawn_points: PackedVector3Array = _level.get_spawn_points()
	for index: int in BOT_COUNT:
		_add_bot(spawn_points[index], Color.from_hsv(float(index) / BOT_COUNT, 0.7, 1.0))

	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments.is_empty():
		_add_person(spawn_points[BOT_COUNT])
	elif arguments.size() == 2 and arguments[0] == "--minutes" and arguments[1].is_valid_float():
		_seconds_left = arguments[1].to_float() * SECONDS_PER_MINUTE
	else:
		push_error("The only option is --minutes M, and M is a number.")
		get_tree().quit(1)


func _physics_process(delta: float) -> void:
	if not _level.is_match_running():
		return
	_seconds_left -= delta
	if _seconds_left <= 0.0:
		print(JSON.stringify(_tally.summarise()))
		set_physics_process(false)
		get_tree().quit()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("show_navigation"):
		_level.draw_navigation = not _level.draw_navigation
	elif event.is_action_pressed("show_cover"):
		_level.draw_cover = not _level.draw_cover
	elif event.is_action_pressed("show_thoughts"):
		_level.draw_thoughts = not _level.draw_thoughts


func _add_bot(feet: Vector3, colour: Color) -> void:
	var body: CharacterBody3D = BOT_SCENE.instantiate()
	body.position = feet
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = colour
	body.get_node("Mesh").material_override = material
	add_child(body, true)

	var controller: FragmindController = body.get_node("FragmindController")
	controller.hit.connect(_on_hit)
	_tally.watch(body)


func _add_person(feet: Vector3) -> void:
	var player: Player = PLAYER_SCENE.instantiate()
	player.position = feet
	add_child(player)
	player.gun.hit.connect(_on_hit)


func _on_hit(_collider: Object, _damage: int, from: Vector3, to: Vector3) -> void:
	_tracers.add(from, to)
