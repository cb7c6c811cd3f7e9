extends FragmindItem
## An item that whoever touches it takes, and that comes back after a while.

const MAX_POINTS: int = 100

var _seconds_until_respawn: float = 0.0

@onready var _sensor: Area3D = $Sensor


func _physics_process(delta: float) -> void:
	_seconds_until_respawn -= delta
	present = _seconds_until_respawn <= 0.0
	visible = present
	if not present:
		return
	for body: Node3D in _sensor.get_overlapping_bodies():
		var player: Node3D = FragmindGun.find_player(body)
		if player.health > 0 and _is_of_use_to(player):
			_give_to(player)
			return


func _is_of_use_to(player: Node3D) -> bool:
	if kind == KIND_HEALTH:
		return player.health < MAX_POINTS
	if kind == KIND_ARMOUR:
		return player.armour < MAX_POINTS
	return true


func _give_to(player: Node3D) -> void:
	if kind == KIND_HEALTH:
		player.health = mini(player.health + amount, MAX_POINTS)
	elif kind == KIND_ARMOUR:
		player.armour = mini(player.armour + amount, MAX_POINTS)
	elif player.get_parent() is Player:
		player.get_parent().take_weapon(weapon)
	player.report_pickup(self)
	_seconds_until_respawn = respawn_time
