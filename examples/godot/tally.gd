class_name Tally
extends Node
## Counts what the bots do, from how their bodies move.

## A bot is stuck for a period in which it covers less than this share of the way that it wants to.
const STUCK_SHARE: float = 0.25
const PERIOD_SECONDS: float = 1.0
## A bot that wants to go less far than this in a period is standing on purpose.
const MIN_WANTED_DISTANCE: float = 0.5

var _bodies: Array[CharacterBody3D] = []
var _last_positions: Array[Vector3] = []
var _wanted_distances: Array[float] = []
var _covered_distances: Array[float] = []
var _seconds_in_period: float = 0.0
var _stuck_seconds: float = 0.0
var _counts: Dictionary[String, int] = {"kills": 0, "jumps": 0, "ladders": 0, "doors": 0}


func _physics_process(delta: float) -> void:
	for index: int in _bodies.size():
		var body: CharacterBody3D = _bodies[index]
		var bot: FragmindBot = FragmindGun.find_player(body)
		_wanted_distances[index] += bot.desired_velocity.length() * delta
		_covered_distances[index] += body.position.distance_to(_last_positions[index])
		_last_positions[index] = body.position

	_seconds_in_period += delta
	if _seconds_in_period >= PERIOD_SECONDS:
		_end_period()


## Counts this bot's doings from now on.
func watch(body: CharacterBody3D) -> void:
	_bodies.append(body)
	_last_positions.append(body.position)
	_wanted_distances.append(0.0)
	_covered_distances.append(0.0)
	var controller: FragmindController = body.get_node("FragmindController")
	controller.died.connect(_on_bot_died)


func summarise() -> Dictionary:
	var summary: Dictionary = {"bots": _bodies.size(), "stuck_seconds": _stuck_seconds}
	summary.merge(_counts)
	return summary


func _end_period() -> void:
	for index: int in _bodies.size():
		var wanted: float = _wanted_distances[index]
		if wanted > MIN_WANTED_DISTANCE and _covered_distances[index] < STUCK_SHARE * wanted:
			_stuck_seconds += PERIOD_SECONDS
	_wanted_distances.fill(0.0)
	_covered_distances.fill(0.0)
	_seconds_in_period = 0.0


## Nothing but shots can kill in this level.
func _on_bot_died() -> void:
	_counts.kills += 1


## Each area is where only the jump, the ladder or the door leads.
func _on_area_body_entered(body: Node3D, feat: String) -> void:
	if FragmindGun.find_player(body) is FragmindBot:
		_counts[feat] += 1
