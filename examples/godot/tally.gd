class_name Tally
extends Node
## Counts what the bots do, from how their bodies move.

## A bot is stuck once it has stayed within this distance for this long, unless it is dead, has
## stopped to shoot or lies in ambush. All of that time then counts.
const STUCK_DISTANCE: float = 0.75
const MIN_STUCK_SECONDS: float = 2.0

var _anchors: Dictionary[FragmindBot, Vector3] = {}
var _seconds_at_anchor: Dictionary[FragmindBot, float] = {}
var _stuck_seconds: float = 0.0
var _counts: Dictionary[String, int] = {"kills": 0, "jumps": 0, "ladders": 0, "doors": 0}


func _physics_process(delta: float) -> void:
	for bot: FragmindBot in _anchors:
		var has_moved: bool = bot.global_position.distance_to(_anchors[bot]) > STUCK_DISTANCE
		var is_aiming: bool = bot.get_target() != null and bot.desired_velocity.is_zero_approx()
		var is_camping: bool = bot.behaviour == "ambush" and bot.desired_velocity.is_zero_approx()
		var is_in_play: bool = bot.health > 0 and bot.get_level().is_match_running()
		if has_moved or is_aiming or is_camping or not is_in_play:
			_end_stay(bot)
		else:
			_seconds_at_anchor[bot] += delta


## Counts this bot's doings from now on.
func watch(body: CharacterBody3D) -> void:
	_end_stay(FragmindGun.find_player(body))
	var controller: FragmindController = body.get_node("FragmindController")
	controller.died.connect(_on_bot_died)


func summarise() -> Dictionary:
	for bot: FragmindBot in _anchors:
		_end_stay(bot)
	var summary: Dictionary = {"bots": _anchors.size(), "stuck_seconds": _stuck_seconds}
	summary.merge(_counts)
	return summary


func _end_stay(bot: FragmindBot) -> void:
	if _seconds_at_anchor.get(bot, 0.0) > MIN_STUCK_SECONDS:
		_stuck_seconds += _seconds_at_anchor[bot]
	_anchors[bot] = bot.global_position
	_seconds_at_anchor[bot] = 0.0


## Nothing but shots can kill in this level.
func _on_bot_died() -> void:
	_counts.kills += 1


## Only the jump, the ladder or the door leads into each area, so entering one counts as a use.
func _on_area_body_entered(body: Node3D, counter: String) -> void:
	if FragmindGun.find_player(body) is FragmindBot:
		_counts[counter] += 1
