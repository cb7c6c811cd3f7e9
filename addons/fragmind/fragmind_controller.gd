@tool
class_name FragmindController
extends Node
## Does what a [FragmindBot] wants: it walks, climbs, turns, shoots, dies and respawns.
##
## Add it beside the bot, under the same [CharacterBody3D]. To hurt the bot from a script of your
## own, call [method FragmindGun.hurt] with its body. Each life starts with the level's
## [code]full_health[/code].

## A weapon has gone off. If it has a projectile, launch that now.
signal fired(weapon: FragmindWeapon, from: Vector3, direction: Vector3)
## A pellet has hit something. If that is a player, the [code]health[/code] of their
## [FragmindBot] or [FragmindPerson] has been lowered.
signal hit(collider: Object, damage: int, from: Vector3, to: Vector3)
## The bot's health has run out. Its body is hidden and has no collision until it respawns.
signal died
## The bot has a new life.
signal respawned

## Nobody respawns this near to another player, unless every spawn point is taken.
const SPAWN_CLEARANCE: float = 2.0

## This node, if there is one, is tilted to look up and down. The body turns left and right.
@export var head: Node3D
## A dead bot comes back at a [FragmindSpawn], or without any where it has started.
@export var respawns: bool = true
## A bot stays dead for at least this long.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:s") var respawn_delay: float = 2.0
## A bot that falls below this height dies.
@export_range(-500.0, 0.0, 1.0, "or_less", "suffix:m") var kill_height: float = -50.0
## Shots hit bodies in these layers.
@export_flags_3d_physics var shot_mask: int = 0xFFFFFFFF
## Shots hurt teammates too.
@export var friendly_fire: bool = false

## This is there once the bot has found its level, and is replaced whenever a match starts.
var gun: FragmindGun

var _level: FragmindLevel
var _body: CharacterBody3D
var _bot: FragmindBot
var _walker: FragmindWalker
var _first_position: Vector3
var _living_layer: int
var _is_dead: bool = false
var _seconds_dead: float = 0.0
var _last_health: int = 0
var _seconds_until_healing: float = 0.0


func _ready() -> void:
	if Engine.is_editor_hint():
		set_physics_process(false)
		return
	var warnings: PackedStringArray = _get_configuration_warnings()
	if not warnings.is_empty():
		push_error("%s: %s" % [get_path(), warnings[0]])
		set_physics_process(false)
		return
	_body = get_parent()
	_bot = FragmindGun.find_player(_body)
	_bot.respawn_requested.connect(_on_respawn_requested)


func _get_configuration_warnings() -> PackedStringArray:
	if FragmindGun.find_player(get_parent()) is not FragmindBot:
		return ["This node must be beside a FragmindBot, under a CharacterBody3D."]
	return []


func _physics_process(delta: float) -> void:
	# A bot may enter the tree before its level.
	var level: FragmindLevel = _bot.get_level() if is_instance_valid(_bot) else null
	if level == null:
		return
	if level != _level:
		_join(level)
	if _bot.get_feet_position().y < kill_height:
		_bot.health = 0
	if _bot.health <= 0:
		_stay_dead(delta)
		return
	if _is_dead:
		_come_alive()
	_heal(delta)
	_move(delta)
	_look()
	_shoot(delta)


## Gives the bot a new life, with its feet at a global position.
func respawn_at(feet: Vector3) -> void:
	_put_feet_at(feet)
	_bot.health = _bot.get_level().full_health
	_bot.armour = 0


func _join(level: FragmindLevel) -> void:
	if is_instance_valid(_level):
		_level.match_started.disconnect(_read_game)
	_level = level
	_level.match_started.connect(_read_game)
	_first_position = _bot.get_feet_position()
	_bot.health = level.full_health
	_read_game()


## The level's weapons and movement may have changed with each bake.
func _read_game() -> void:
	if not is_instance_valid(_bot) or _bot.get_level() != _level:
		return
	if _walker != null:
		_walker.set_crouched(false)
	_walker = FragmindWalker.new(_body, _level.get_movement_in_use())
	gun = FragmindGun.new(_bot)
	gun.fired.connect(fired.emit)
	gun.hit.connect(hit.emit)


func _heal(delta: float) -> void:
	_seconds_until_healing -= delta
	if _bot.health < _last_health or _bot.health >= _level.full_health:
		_seconds_until_healing = _level.healing_delay
	while _level.healing_rate > 0.0 and _seconds_until_healing < 0.0:
		_bot.health = mini(_bot.health + 1, _level.full_health)
		_seconds_until_healing += 1.0 / _level.healing_rate
	_last_health = _bot.health


func _move(delta: float) -> void:
	_walker.set_crouched(_bot.wants_crouch)
	_bot.crouched = _walker.crouched
	var link: Node3D = _bot.get_link()
	if _bot.wants_teleport:
		_put_feet_at(_bot.link_destination)
	elif link == null:
		_walker.walk(_bot.desired_velocity, _bot.wants_jump, delta)
	else:
		# A vault leads straight through what it crosses, so no link is checked for collision.
		_body.velocity = _bot.desired_velocity
		_body.global_position += _bot.desired_velocity * delta
		_body.velocity.y = minf(_body.velocity.y, 0.0)


func _look() -> void:
	_body.global_rotation.y = atan2(-_bot.aim.x, -_bot.aim.z)
	if head != null:
		head.rotation.x = asin(_bot.aim.y)


func _shoot(delta: float) -> void:
	gun.collision_mask = shot_mask
	gun.friendly_fire = friendly_fire
	gun.uses_sights = _bot.wants_sights
	gun.update(delta)
	gun.select(_bot.desired_weapon)
	if _bot.wants_reload:
		gun.reload()
	if _bot.wants_fire:
		gun.fire(_bot.get_feet_position() + Vector3.UP * _walker.get_eye_height(), _bot.aim)


func _stay_dead(delta: float) -> void:
	_seconds_dead += delta
	if _is_dead:
		return
	_is_dead = true
	_seconds_dead = 0.0
	_living_layer = _body.collision_layer
	_body.collision_layer = 0
	_body.velocity = Vector3.ZERO
	_body.hide()
	died.emit()


func _come_alive() -> void:
	_is_dead = false
	_body.collision_layer = _living_layer
	_body.show()
	gun.reset()
	respawned.emit()


func _on_respawn_requested() -> void:
	if respawns and _is_dead and _seconds_dead >= respawn_delay:
		respawn_at(_choose_spawn_point())


func _choose_spawn_point() -> Vector3:
	var points: Array = Array(_bot.get_level().get_spawn_points())
	var free_points: Array = points.filter(_is_free)
	if not free_points.is_empty():
		return free_points.pick_random()
	return _first_position if points.is_empty() else points.pick_random()


func _is_free(point: Vector3) -> bool:
	for body: CharacterBody3D in _bot.get_level().get_living_bodies():
		if body.global_position.distance_to(point) < SPAWN_CLEARANCE:
			return false
	return true


func _put_feet_at(feet: Vector3) -> void:
	_body.global_position += feet - _bot.get_feet_position()
	_body.velocity = Vector3.ZERO
	_body.reset_physics_interpolation()
