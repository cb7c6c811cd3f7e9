//! The level node: its properties and its methods.

mod frame;
mod preparation;

use std::cell::RefCell;
use std::rc::Rc;

use fragmind::Bots;
use godot::classes::CharacterBody3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::preparation::{Preparation, Purpose};
use super::{
    FragmindBot, FragmindSpawn, LEVEL_GROUP, body_of, feet_of, is_player, join_level, level_of,
    members_of,
};
use crate::convert::{to_array, unless_freed, warnings};
use crate::drawing::DebugDrawing;
use crate::resources::{FragmindMovement, FragmindNavigation, FragmindWeapon};
use crate::running_match::RunningMatch;
use crate::scene_geometry::collision_nodes;

/// These are the scene tree's signals that a level listens to, and its methods for them. The first comes
/// before any node's `_physics_process`, and also while the game is paused.
const TREE_SIGNALS: [(&str, &str); 2] = [
    ("physics_frame", "_on_physics_frame"),
    ("node_added", "_on_node_added"),
];

/// Runs the bots of a scene. Add one anywhere in it.
///
/// The level takes its geometry from the scene's static bodies, CSG shapes and grid maps. Bodies that
/// move are left out, and so is anything in the group `fragmind_ignore`. Bake it, so that a game need not
/// build the navigation at each start. Every `FragmindBot`, `FragmindPerson`, `FragmindItem` and the like
/// in the same world takes part, from when it enters the tree until it leaves.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FragmindLevel {
    #[export_tool_button(fn = Self::bake, name = "Bake Navigation", icon = "Bake")]
    bake_button: PhantomVar<Callable>,
    /// This is the result of the last bake.
    #[export]
    navigation: Option<Gd<FragmindNavigation>>,
    /// The geometry is taken from under this node. Without one, that is the root of the level's scene.
    #[export]
    #[var(get = get_geometry_root)]
    geometry_root: Option<Gd<Node>>,
    /// Only collision in these layers counts.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    #[export_group(name = "Game")]
    /// Without this, players have the defaults of a `FragmindMovement`.
    #[export]
    movement: Option<Gd<FragmindMovement>>,
    /// A weapon's number is its place in this list. Without any, everyone has a default `FragmindWeapon`.
    #[export]
    weapons: Array<Option<Gd<FragmindWeapon>>>,
    /// A player spawns with this health.
    #[export(range = (1.0, 500.0, or_greater))]
    #[init(val = 100)]
    full_health: i32,
    /// Health comes back by itself this fast, and hurt bots wait in cover for that. A `FragmindController`
    /// heals its bot, and other players are left to your game.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "/s"))]
    healing_rate: f32,
    /// Healing starts this long after the last damage.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 5.0)]
    healing_delay: f32,
    /// A person hears footsteps from this far.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 32.0)]
    footstep_range: f32,
    /// A person hears shots from this far.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 32.0)]
    shot_range: f32,
    /// The same seed and the same events give the same match.
    #[export]
    #[init(val = 1)]
    random_seed: u32,
    #[export_group(name = "Debug")]
    /// Draws the floor that bots can get to in green, jumps in yellow, drops in orange and links in blue.
    #[export]
    draw_navigation: bool,
    /// Draws low cover in green, high cover in blue, the steps to fire from it in yellow, and chokepoints in
    /// orange.
    #[export]
    draw_cover: bool,
    /// Draws each bot's behaviour, route, view and beliefs. In the editor, ghosts of the scene's bots play for
    /// that.
    #[export]
    draw_thoughts: bool,
    preparation: Preparation,
    /// This is shared so that scripts can call the level while the bots think.
    running_match: Rc<RefCell<Option<RunningMatch>>>,
    drawing: Option<DebugDrawing>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for FragmindLevel {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE {
            self.start_listening();
        } else if what == Node3DNotification::EXIT_TREE {
            self.stop_listening();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let has_collision = !collision_nodes(&self.root(), self.collision_mask).is_empty();
        let is_second = level_of(&self.to_gd().upcast()).is_some_and(|first| first != self.to_gd());
        warnings(&[
            (
                !has_collision,
                "There is no StaticBody3D, GridMap or CSG shape with collision in the collision mask, so bots have nothing to stand on.",
            ),
            (
                self.navigation.is_none(),
                "The navigation is not baked, so bots wait for it at each start. Press Bake Navigation.",
            ),
            (
                self.weapons.contains(None::<&Gd<FragmindWeapon>>),
                "An entry of the weapons is empty.",
            ),
            (
                is_second,
                "The scene has another FragmindLevel, and only the first one runs.",
            ),
        ])
    }
}

#[godot_api]
impl FragmindLevel {
    /// The navigation is ready, and the bots play from this frame on.
    #[signal]
    fn match_started();

    /// A bake has ended, and `navigation` has its result.
    #[signal]
    fn bake_finished();

    /// The navigation could not be baked or loaded. The message is also a Godot error.
    #[signal]
    fn bake_failed(message: GString);

    /// Bakes the navigation from the scene as it is, on another thread, and then starts the match afresh.
    /// Call it after the geometry, the movement or the weapons have changed. A `navigation` that has a file
    /// is saved there only in the editor; elsewhere use `ResourceSaver`.
    #[func]
    fn bake(&mut self) {
        if self.base().is_inside_tree() {
            self.preparation = Preparation::wait_for_scene(Purpose::Bake);
        } else {
            godot_error!("A FragmindLevel must be in the scene tree to be baked.");
        }
    }

    /// Returns `geometry_root`, or `null` once that has been freed.
    #[func]
    fn get_geometry_root(&self) -> Option<Gd<Node>> {
        unless_freed(self.geometry_root.as_ref())
    }

    /// Tells whether the navigation is being baked or loaded.
    #[func]
    fn is_baking(&self) -> bool {
        self.preparation.is_under_way()
    }

    /// Tells whether `match_started` has been emitted.
    #[func]
    fn is_match_running(&self) -> bool {
        match self.running_match.try_borrow() {
            Ok(running) => running.is_some(),
            // A behaviour is calling from inside the match's tick.
            Err(_) => true,
        }
    }

    /// Returns `movement`, or the default that stands in for it.
    #[func]
    fn get_movement_in_use(&self) -> Gd<FragmindMovement> {
        self.movement
            .clone()
            .unwrap_or_else(FragmindMovement::new_gd)
    }

    /// Returns `weapons`, with a default for each that is missing.
    #[func]
    fn get_weapons_in_use(&self) -> Array<Gd<FragmindWeapon>> {
        if self.weapons.is_empty() {
            return array![&FragmindWeapon::new_gd()];
        }
        let weapons = self.weapons.iter_shared();
        weapons
            .map(|weapon| weapon.unwrap_or_else(FragmindWeapon::new_gd))
            .collect()
    }

    /// Returns the global position of each `FragmindSpawn`.
    #[func]
    fn get_spawn_points(&self) -> PackedVector3Array {
        let members = members_of(&self.to_gd().upcast()).into_iter();
        let spawns = members.filter_map(|member| member.try_cast::<FragmindSpawn>().ok());
        spawns.map(|spawn| spawn.get_global_position()).collect()
    }

    /// Lists the body of each bot and each person whose `health` is above 0.
    #[func]
    fn get_living_bodies(&self) -> Array<Gd<CharacterBody3D>> {
        let members = members_of(&self.to_gd().upcast());
        let is_living_player =
            |member: &&Gd<Node3D>| is_player(member) && member.get("health").to::<i32>() > 0;
        members
            .iter()
            .filter(is_living_player)
            .filter_map(body_of)
            .collect()
    }

    /// Returns the global position of the bottom of a body's collision shape.
    #[func]
    fn get_feet_of(body: Gd<CharacterBody3D>) -> Vector3 {
        feet_of(&body)
    }

    /// Starts a round. Everyone has their starting weapons again, and the bots stand still for `freeze_time`
    /// seconds. Then they forget the last round, and each team makes a new plan.
    #[func]
    fn start_round(&self, freeze_time: f32) {
        self.tell_bots("start_round", |bots, _| bots.start_round(freeze_time), None);
    }

    /// Reports the seconds until the round ends, or until a planted bomb goes off. `INF` means no clock.
    #[func]
    fn report_time_left(&self, seconds: f32) {
        let seconds = (seconds != f32::INFINITY).then_some(seconds);
        self.tell_bots(
            "report_time_left",
            |bots, _| bots.report_time_left(seconds),
            None,
        );
    }

    /// Reports a sound of your own, which a person would hear from `max_distance`. Bots take it for a sign of
    /// an enemy, unless `source` is a teammate's body. That may be `null`.
    #[func]
    fn report_sound(&self, position: Vector3, max_distance: f32, source: Option<Gd<Node>>) {
        self.tell_bots(
            "report_sound",
            |bots, source| bots.report_sound(to_array(position), max_distance, source),
            source,
        );
    }

    /// Reports a projectile for bots to dodge. Call it in each physics frame of its flight. `shooter` may be `null`.
    #[func]
    fn report_projectile(
        &self,
        projectile: Gd<Node3D>,
        velocity: Vector3,
        weapon: u32,
        shooter: Option<Gd<Node>>,
    ) {
        let number = projectile.instance_id().to_i64() as u32;
        let position = to_array(projectile.get_global_position());
        let report = |bots: &mut Bots, shooter| {
            bots.report_projectile(
                number,
                shooter,
                weapon as usize,
                position,
                to_array(velocity),
            )
        };
        self.tell_bots("report_projectile", report, shooter);
    }

    #[func(gd_self, rename = _on_physics_frame)]
    fn on_physics_frame(this: Gd<Self>) {
        frame::run(this);
    }

    #[func(gd_self, rename = _on_node_added)]
    fn enlist_if_navigation_link(_this: Gd<Self>, node: Gd<Node>) {
        if node.is_class("NavigationLink3D") {
            join_level(node);
        }
    }
}

impl FragmindLevel {
    /// Makes a call with the player that `body` stands for. Before the match there is nobody to tell.
    fn tell_bots(
        &self,
        method: &str,
        call: impl FnOnce(&mut Bots, Option<fragmind::PlayerId>) -> fragmind::Result<()>,
        body: Option<Gd<Node>>,
    ) {
        let Ok(mut running) = self.running_match.try_borrow_mut() else {
            godot_error!(
                "FragmindLevel.{method} cannot be called from a behaviour. Use call_deferred."
            );
            return;
        };
        let Some(running) = running.as_mut() else {
            return;
        };
        let player = body.and_then(|body| running.roster.player_of(body.instance_id()));
        if let Err(error) = call(&mut running.bots, player) {
            godot_error!("FragmindLevel.{method}: {error}.");
        }
    }

    /// Returns the node under which the geometry is.
    fn root(&self) -> Gd<Node> {
        let scene_root = || self.base().get_owner().or_else(|| self.base().get_parent());
        let edited_root = self
            .base()
            .is_inside_tree()
            .then(|| self.base().get_tree().get_edited_scene_root())
            .flatten();
        let root = self.get_geometry_root().or(edited_root).or_else(scene_root);
        root.unwrap_or_else(|| self.to_gd().upcast())
    }

    fn start_listening(&mut self) {
        self.base_mut().add_to_group(LEVEL_GROUP);
        let mut tree = self.base().get_tree();
        for (signal, method) in TREE_SIGNALS {
            tree.connect(signal, &self.base().callable(method));
        }
        // Godot's own links do not join a level by themselves.
        let links = self
            .root()
            .find_children_ex("*")
            .type_("NavigationLink3D")
            .owned(false)
            .done();
        links.iter_shared().for_each(join_level);
    }

    fn stop_listening(&self) {
        let mut tree = self.base().get_tree();
        for (signal, method) in TREE_SIGNALS {
            tree.disconnect(signal, &self.base().callable(method));
        }
        for member in members_of(&self.to_gd().upcast()) {
            if let Ok(mut bot) = member.try_cast::<FragmindBot>() {
                bot.bind_mut().stop();
            }
        }
    }
}
