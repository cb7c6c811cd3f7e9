class_name FragmindGun
extends RefCounted
## Works a player's weapons as their [FragmindWeapon]s describe them: rate of fire, magazines,
## spread and hits.
##
## [FragmindController] fires for bots with this. A person's player can use it too.

## A weapon has gone off. If it has a projectile, launch that now.
signal fired(weapon: FragmindWeapon, from: Vector3, direction: Vector3)
## A pellet has hit something. If that is a player, [method hurt] has been called for them.
signal hit(collider: Object, damage: int, from: Vector3, to: Vector3)

## A weapon without a range of its own reaches this far.
const UNLIMITED_RANGE: float = 1000.0
## Armour absorbs this share of any damage, as the bots assume.
const ARMOUR_SHARE: float = 2.0 / 3.0
## The head is this share of a player's height.
const HEAD_SHARE: float = 0.15

## Shots hit bodies in these layers.
var collision_mask: int = 0xFFFFFFFF
## Shots hurt teammates too.
var friendly_fire: bool = false
## The player looks down the sights.
var uses_sights: bool = false

## This is a [FragmindBot] or a [FragmindPerson].
var _player: Node3D
var _body: CharacterBody3D
var _weapons: Array[FragmindWeapon]
var _movement: FragmindMovement
var _magazines: Array[int] = []
## These counts include the magazine.
var _rounds: Array[int] = []
var _recoil_degrees: float = 0.0


## [param player] is a [FragmindBot] or a [FragmindPerson] in a scene with a level.
func _init(player: Node3D) -> void:
	_player = player
	_body = player.get_parent()
	var level: FragmindLevel = player.get_level()
	_weapons = level.get_weapons_in_use()
	_movement = level.get_movement_in_use()
	reset()


## Returns the [FragmindBot] or the [FragmindPerson] of a body, or [code]null[/code].
static func find_player(body: Object) -> Node3D:
	if body is CharacterBody3D:
		for child: Node in body.get_children():
			if child is FragmindBot or child is FragmindPerson:
				return child
	return null


## Lowers the armour and the health of a body's player, if it has one, and reports that.
static func hurt(body: Object, damage: int, attacker: Node = null) -> void:
	var player: Node3D = find_player(body)
	if player == null or player.health <= 0:
		return
	var absorbed: int = mini(player.armour, roundi(damage * ARMOUR_SHARE))
	player.armour -= absorbed
	player.health -= damage - absorbed
	player.report_damage(damage, attacker)


## Fills the magazines and takes the first weapon that is held at spawn, as for a new life.
func reset() -> void:
	_magazines.resize(_weapons.size())
	_rounds.clear()
	for number: int in _weapons.size():
		_rounds.append(_weapons[number].rounds)
		_magazines[number] = _fullest_magazine(number)
	_recoil_degrees = 0.0
	_player.weapon = maxi(_weapons.find_custom(_is_held_at_spawn), 0)
	_player.cooldown = 0.0
	_player.reloading = false
	_sync_magazine()


## Lets one physics frame's time pass.
func update(delta: float) -> void:
	_player.cooldown = maxf(_player.cooldown - delta, 0.0)
	_recoil_degrees = maxf(_recoil_degrees - _weapon().recoil_recovery * delta, 0.0)
	if _player.reloading and _player.cooldown == 0.0:
		_player.reloading = false
		_magazines[_player.weapon] = _fullest_magazine(_player.weapon)
		_sync_magazine()


## Takes the weapon with this number in hand, as soon as the last shot or reload is over.
func select(number: int) -> void:
	if _player.cooldown == 0.0 and number >= 0 and number < _weapons.size():
		_player.weapon = number
		_sync_magazine()


## Starts a reload, unless the magazine is full.
func reload() -> void:
	if not _player.reloading and _magazines[_player.weapon] < _fullest_magazine(_player.weapon):
		_player.reloading = true
		_player.cooldown = maxf(_player.cooldown, _weapon().reload_time)


## Fires the weapon in hand, if it is ready.
func fire(from: Vector3, direction: Vector3) -> void:
	var weapon: FragmindWeapon = _weapon()
	var is_spent: bool = weapon.rounds > 0 and _rounds[_player.weapon] == 0
	if _player.cooldown > 0.0 or _player.reloading or _player.magazine == 0 or is_spent:
		return
	if weapon.rounds > 0:
		_rounds[_player.weapon] -= 1
	_player.cooldown = weapon.interval
	_player.report_shot(_player.weapon)
	if weapon.magazine > 0:
		_magazines[_player.weapon] -= 1
		_sync_magazine()

	fired.emit(weapon, from, direction)
	if weapon.projectile_speed == 0.0:
		for _pellet: int in weapon.pellets:
			_trace(from, _scatter(direction))
	_recoil_degrees += weapon.recoil


## Adds rounds for the weapon with this number. Call it when the player has picked some up.
func add_rounds(number: int, count: int) -> void:
	_rounds[number] += count
	_player.set_rounds(number, _rounds[number])


func _is_held_at_spawn(weapon: FragmindWeapon) -> bool:
	return weapon.held_at_spawn


func _fullest_magazine(number: int) -> int:
	var weapon: FragmindWeapon = _weapons[number]
	return mini(weapon.magazine, _rounds[number]) if weapon.rounds > 0 else weapon.magazine


func _weapon() -> FragmindWeapon:
	return _weapons[_player.weapon]


func _sync_magazine() -> void:
	_player.magazine = _magazines[_player.weapon] if _weapon().magazine > 0 else -1


func _spread_degrees() -> float:
	var weapon: FragmindWeapon = _weapon()
	var spread: float = weapon.spread
	if uses_sights and weapon.aimed_spread > 0.0:
		spread = weapon.aimed_spread
	if weapon.moving_spread > 0.0:
		var pace: float = minf(_body.velocity.length() / _movement.speed, 1.0)
		spread = lerpf(spread, weapon.moving_spread, pace)
	if _player.crouched:
		spread *= weapon.crouched_spread_factor
	return spread + _recoil_degrees


func _scatter(direction: Vector3) -> Vector3:
	# The root spreads the pellets evenly over the cone.
	var angle: float = deg_to_rad(_spread_degrees()) * sqrt(randf())
	var stray: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, angle)
	stray = stray.rotated(Vector3.FORWARD, randf() * TAU)
	return Quaternion(Vector3.FORWARD, direction.normalized()) * stray


func _trace(from: Vector3, direction: Vector3) -> void:
	# The answer to an earlier pellet's hit may have changed the scene.
	if not is_instance_valid(_body) or not _body.is_inside_tree():
		return
	var weapon: FragmindWeapon = _weapon()
	var reach: float = weapon.max_range if weapon.max_range > 0.0 else UNLIMITED_RANGE
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		from, from + direction * reach, collision_mask, [_body.get_rid()]
	)
	var impact: Dictionary = _body.get_world_3d().direct_space_state.intersect_ray(ray)
	if impact.is_empty():
		return
	var victim: Node3D = find_player(impact.collider)
	var is_teammate: bool = victim != null and victim.team != 0 and victim.team == _player.team
	if is_teammate and not friendly_fire:
		return
	var damage: int = weapon.damage
	if _is_headshot(victim, impact.position):
		damage = roundi(damage * weapon.headshot_factor)
	hurt(impact.collider, damage, _body)
	hit.emit(impact.collider, damage, from, impact.position)


func _is_headshot(victim: Node3D, point: Vector3) -> bool:
	if victim == null:
		return false
	var height: float = _movement.crouch_height if victim.crouched else _movement.height
	return point.y - victim.get_feet_position().y > height * (1.0 - HEAD_SHARE)
