@tool
class_name FragmindController
extends Node
## Does what a [FragmindBot] wants: it walks, climbs, turns, shoots, dies and respawns.
##
## Add it beside the bot, under the same [CharacterBody3D]. To hurt the bot from a script of your
## own, call [method FragmindGun.hurt] with its body.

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

var _body: CharacterBody3D
var _bot: FragmindBot
var _walker: FragmindWalker
var _gun: FragmindGun
var _first_position: Vector3
var _living_layer: int
var _is_dead: bool = false
var _seconds_dead: float = 0.0


func _ready() -> void:
	if Engine.is_editor_hint():
		set_physics_process(false)
		return
	for warning: String in _get_configuration_warnings():
		push_error("%s: %s" % [get_path(), warning])
		set_physics_process(false)
		return
	_body = get_parent()
	_bot = FragmindGun.find_player(_body)


func _get_configuration_warnings() -> PackedStringArray:
	if FragmindGun.find_player(get_parent()) is not FragmindBot:
		return ["This node must be beside a FragmindBot, under a CharacterBody3D."]
	return []


func _physics_process(delta: float) -> void:
	if not is_instance_valid(_bot) or (_walker == null and not _start()):
		return
	if _bot.get_feet_position().y < kill_height:
		_bot.health = 0
	if _bot.health <= 0:
		_stay_dead(delta)
		return
	if _is_dead:
		_come_alive()
	_move(delta)
	_look()
	_shoot(delta)


## Gives the bot a new life, with its feet at a global position.
func respawn_at(feet: Vector3) -> void:
	_put_feet_at(feet)
	_bot.health = _bot.get_level().full_health
	_bot.armour = 0


## Returns whether there is a level yet. A bot may enter the tree before it.
func _start() -> bool:
	var level: FragmindLevel = _bot.get_level()
	if level == null:
		return false
	_walker = FragmindWalker.new(_body, level.get_movement_in_use())
	_gun = FragmindGun.new(_bot)
	_gun.fired.connect(fired.emit)
	_gun.hit.connect(hit.emit)
	_first_position = _bot.get_feet_position()
	_bot.respawn_requested.connect(_on_respawn_requested)
	return true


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
	_gun.collision_mask = shot_mask
	_gun.uses_sights = _bot.wants_sights
	_gun.update(delta)
	_gun.select(_bot.desired_weapon)
	if _bot.wants_reload:
		_gun.reload()
	if _bot.wants_fire:
		_gun.fire(_bot.get_feet_position() + Vector3.UP * _walker.get_eye_height(), _bot.aim)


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
	_gun.reset()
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
