extends FragmindDoor
## A door that sinks into the floor for whoever comes near.

const SPEED: float = 8.0

@onready var _leaf: AnimatableBody3D = $Leaf
@onready var _sensor: Area3D = $Sensor


func _physics_process(delta: float) -> void:
	var wanted_height: float = -size.y if _sensor.has_overlapping_bodies() else 0.0
	_leaf.position.y = move_toward(_leaf.position.y, wanted_height, SPEED * delta)
	state = STATE_OPEN if _leaf.position.y < -size.y / 2.0 else STATE_SHUT
