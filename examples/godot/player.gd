class_name Player
extends CharacterBody3D
## The person's player. It moves and shoots by the same figures as the bots.

const RADIANS_PER_PIXEL: float = 0.0025
const MAX_PITCH: float = 1.5
const RESPAWN_SECONDS: float = 2.0
const CLIMBING_SPEED: float = 3.0

var gun: FragmindGun

var _walker: FragmindWalker
var _level: FragmindLevel
var _held_weapons: Array[int] = [0]
var _wanted_weapon: int = 0
var _seconds_dead: float = 0.0
var _kills: int = 0
var _deaths: int = 0
var _last_victim: Node3D

@onready var _person: FragmindPerson = $FragmindPerson
@onready var _camera: Camera3D = $Camera
@onready var _ladder_sensor: Area3D = $LadderSensor
@onready var _status: Label = $Hud/Status
@onready var _living_layer: int = collision_layer


func _ready() -> void:
	_level = _person.get_level()
	_walker = FragmindWalker.new(self, _level.get_movement_in_use())
	gun = FragmindGun.new(_person)
	gun.hit.connect(_on_hit)
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotation.y -= event.screen_relative.x * RADIANS_PER_PIXEL
		var pitch: float = _camera.rotation.x - event.screen_relative.y * RADIANS_PER_PIXEL
		_camera.rotation.x = clampf(pitch, -MAX_PITCH, MAX_PITCH)
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed("fire"):
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("next_weapon"):
		var next_index: int = (_held_weapons.find(_wanted_weapon) + 1) % _held_weapons.size()
		_wanted_weapon = _held_weapons[next_index]


func _physics_process(delta: float) -> void:
	if _person.health > 0:
		_move(delta)
		_shoot(delta)
	else:
		_wait_for_respawn(delta)
	_show_status()


func take_weapon(number: int) -> void:
	if number not in _held_weapons:
		_held_weapons.append(number)
		_wanted_weapon = number


func _move(delta: float) -> void:
	_walker.set_crouched(Input.is_action_pressed("crouch"))
	_person.crouched = _walker.crouched
	_camera.position.y = _walker.get_eye_height()

	var movement: FragmindMovement = _level.get_movement_in_use()
	var speed: float = movement.speed * (movement.crouch_factor if _walker.crouched else 1.0)
	var keys: Vector2 = Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var direction: Vector3 = basis * Vector3(keys.x, 0.0, keys.y)
	if _ladder_sensor.has_overlapping_areas() and keys.y < 0.0:
		_walker.climb((direction + Vector3.UP) * CLIMBING_SPEED)
	else:
		_walker.walk(direction * speed, Input.is_action_just_pressed("jump"), delta)


func _shoot(delta: float) -> void:
	gun.update(delta)
	gun.select(_wanted_weapon)
	if Input.is_action_pressed("reload") or _person.magazine == 0:
		gun.reload()
	if Input.is_action_pressed("fire"):
		_last_victim = null
		gun.fire(_camera.global_position, -_camera.global_basis.z)


func _wait_for_respawn(delta: float) -> void:
	collision_layer = 0
	_seconds_dead += delta
	if _seconds_dead < RESPAWN_SECONDS:
		return
	_seconds_dead = 0.0
	_deaths += 1
	collision_layer = _living_layer
	position = Array(_level.get_spawn_points()).pick_random()
	_person.health = _level.full_health
	_person.armour = 0
	_held_weapons = [0]
	_wanted_weapon = 0
	gun.reset()


func _show_status() -> void:
	var score: String = "%d kills, %d deaths" % [_kills, _deaths]
	if _person.health <= 0:
		_status.text = "You are dead.   " + score
		return
	var weapon: String = _level.weapons[_person.weapon].resource_name
	var rounds: String = "reloading" if _person.reloading else str(_person.magazine)
	var figures: Array = [_person.health, _person.armour, weapon, rounds, score]
	_status.text = "Health %d   Armour %d   %s: %s   %s" % figures


func _on_hit(collider: Object, _damage: int, _from: Vector3, _to: Vector3) -> void:
	var victim: Node3D = FragmindGun.find_player(collider)
	# Several pellets of one shot may hit a player whom the first has killed.
	if victim != null and victim.health <= 0 and victim != _last_victim:
		_last_victim = victim
		_kills += 1
