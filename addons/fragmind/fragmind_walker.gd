class_name FragmindWalker
extends RefCounted
## Moves a [CharacterBody3D] as a [FragmindMovement] describes it, stairs included.
##
## [FragmindController] moves bots with this. A person's player can use it too.

## A tread is looked for this far beyond the edge that is in the way.
const TREAD_DEPTH: float = 0.05
## The body is lifted this much above a tread, so that it does not catch on the edge.
const STEP_CLEARANCE: float = 0.02
## A capsule leaves the floor as it rounds a step's edge, so it may step for this long afterwards.
const STEP_GRACE_SECONDS: float = 0.2

## The body is crouching. It stays so for as long as there is no room to stand.
var crouched: bool = false

var _body: CharacterBody3D
var _movement: FragmindMovement
var _collider: CollisionShape3D
var _seconds_in_air: float = 0.0


func _init(body: CharacterBody3D, movement: FragmindMovement) -> void:
	_body = body
	_movement = movement
	_body.floor_max_angle = deg_to_rad(movement.max_slope)
	_body.floor_snap_length = movement.step_height + STEP_CLEARANCE
	_body.floor_constant_speed = true
	for child: Node in body.get_children():
		var collider: CollisionShape3D = child as CollisionShape3D
		if collider != null and collider.shape is CapsuleShape3D:
			_collider = collider
	if _collider != null:
		# Bodies of one scene share their shape, and only this one is to crouch.
		_collider.shape = _collider.shape.duplicate()


## Runs at the level part of [param velocity] for one physics frame, under gravity.
func walk(velocity: Vector3, jumps: bool, delta: float) -> void:
	_seconds_in_air = 0.0 if _body.is_on_floor() else _seconds_in_air + delta
	_body.velocity.x = velocity.x
	_body.velocity.z = velocity.z
	if jumps and _body.is_on_floor():
		_body.velocity.y = sqrt(2.0 * _movement.gravity * _movement.jump_height)
	elif not _body.is_on_floor():
		_body.velocity.y -= _movement.gravity * delta
	if _seconds_in_air < STEP_GRACE_SECONDS and _body.velocity.y <= 0.0:
		_step_up(Vector3(velocity.x, 0.0, velocity.z) * delta)
	_body.move_and_slide()


## Moves at all of [param velocity] for one physics frame, without gravity, as on a ladder.
func climb(velocity: Vector3) -> void:
	_body.velocity = velocity
	_body.move_and_slide()
	# Whoever steps off a ladder is not to fly on upwards.
	_body.velocity.y = minf(_body.velocity.y, 0.0)


## Crouches, or stands up if there is room. Only a capsule changes its height.
func set_crouched(crouches: bool) -> void:
	if crouches == crouched:
		return
	var difference: float = _movement.height - _movement.crouch_height
	if not crouches and _body.test_move(_body.global_transform, Vector3.UP * difference):
		return
	crouched = crouches
	if _collider != null:
		var growth: float = -difference if crouches else difference
		var capsule: CapsuleShape3D = _collider.shape
		capsule.height += growth
		_collider.position.y += growth / 2.0


## Returns how far the eyes are above the feet now.
func get_eye_height() -> float:
	var drop: float = _movement.height - _movement.crouch_height if crouched else 0.0
	return _movement.eye_height - drop


## Lifts the body onto a step that is in the way of [param motion].
func _step_up(motion: Vector3) -> void:
	var start: Transform3D = _body.global_transform
	var obstacle: KinematicCollision3D = KinematicCollision3D.new()
	if not _body.test_move(start, motion, obstacle) or _is_walkable(obstacle.get_normal()):
		return

	var feet_height: float = FragmindLevel.get_feet_of(_body).y
	var inwards: Vector3 = -obstacle.get_normal().slide(Vector3.UP).normalized()
	var below: Vector3 = obstacle.get_position() + inwards * TREAD_DEPTH
	below.y = feet_height
	var above: Vector3 = below + Vector3.UP * (_movement.step_height + STEP_CLEARANCE)
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		above, below, _body.collision_mask, [_body.get_rid()]
	)
	var tread: Dictionary = _body.get_world_3d().direct_space_state.intersect_ray(ray)
	if tread.is_empty() or tread.collider is CharacterBody3D or not _is_walkable(tread.normal):
		return

	var rise: Vector3 = Vector3.UP * (tread.position.y - feet_height + STEP_CLEARANCE)
	if not _body.test_move(start, rise):
		_body.global_position += rise
		_body.velocity.y = 0.0


func _is_walkable(normal: Vector3) -> bool:
	return normal.angle_to(Vector3.UP) <= _body.floor_max_angle
