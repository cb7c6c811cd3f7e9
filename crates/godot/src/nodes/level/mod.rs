//! The level node: its properties, its methods and its physics frame.

mod preparation;

use std::cell::RefCell;
use std::rc::Rc;

use fragmind::Bots;
use godot::classes::{CharacterBody3D, Engine};
use godot::prelude::*;

use self::preparation::{Preparation, Purpose};
use super::{
    FragmindBot, FragmindSpawn, LEVEL_GROUP, body_of, feet_of, is_player, join_level, level_of,
    members_of,
};
use crate::convert::{to_array, warnings};
use crate::drawing::{DebugDrawing, Layers};
use crate::resources::{FragmindMovement, FragmindNavigation, FragmindWeapon};
use crate::running_match::RunningMatch;
use crate::scene_geometry::collision_nodes;

/// The bots think before any node with the usual priority moves them.
const PHYSICS_PRIORITY: i32 = -100;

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
    /// Health comes back by itself this fast. Hurt bots then wait in cover for that.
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
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(LEVEL_GROUP);
    }

    fn ready(&mut self) {
        self.base_mut()
            .set_physics_process_priority(PHYSICS_PRIORITY);
        self.enlist_navigation_links();
    }

    fn exit_tree(&mut self) {
        for member in members_of(&self.to_gd().upcast()) {
            if let Ok(mut bot) = member.try_cast::<FragmindBot>() {
                bot.bind_mut().stop();
            }
        }
    }

    /// Scripts run in here, and may call the level or remove it, so it is not kept borrowed.
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let node: Gd<Node3D> = this.clone().upcast();
        let layers = this.bind().layers();
        let is_preview = Engine::singleton().is_editor_hint();
        // While one scene fades into another, only the first of their levels runs.
        let is_in_charge = level_of(&node).is_some_and(|first| first == this);
        let has_work = is_in_charge && (!is_preview || layers != Layers::default());
        Self::advance_preparation(&mut this, has_work);

        let shared = Rc::clone(&this.bind().running_match);
        let mut signals = Vec::new();
        if let Some(running) = shared.borrow_mut().as_mut() {
            if has_work && delta > 0.0 {
                signals = running.tick(&members_of(&node), delta as f32, is_preview);
            }
            this.bind_mut().draw(running, layers);
        }
        for signal in signals {
            signal.emit_deferred();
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

    /// Tells whether the navigation is being baked or loaded.
    #[func]
    fn is_baking(&self) -> bool {
        self.preparation.is_under_way()
    }

    /// Tells whether `match_started` has been emitted.
    #[func]
    fn is_match_running(&self) -> bool {
        !self
            .running_match
            .try_borrow()
            .is_ok_and(|running| running.is_none())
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

    // This must not borrow the level, which adds nodes of its own while it draws.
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
        let chosen = self
            .geometry_root
            .as_ref()
            .filter(|root| root.is_instance_valid());
        let scene_root = || self.base().get_owner().or_else(|| self.base().get_parent());
        let edited_root = self
            .base()
            .is_inside_tree()
            .then(|| self.base().get_tree().get_edited_scene_root())
            .flatten();
        let root = chosen.cloned().or(edited_root).or_else(scene_root);
        root.unwrap_or_else(|| self.to_gd().upcast())
    }

    /// Godot's own links do not enlist themselves, so the level does that for them, now and as they come.
    fn enlist_navigation_links(&self) {
        let links = self
            .root()
            .find_children_ex("*")
            .type_("NavigationLink3D")
            .owned(false)
            .done();
        links.iter_shared().for_each(join_level);

        let on_node_added = self.base().callable("_on_node_added");
        self.base().get_tree().connect("node_added", &on_node_added);
    }

    fn layers(&self) -> Layers {
        Layers {
            navigation: self.draw_navigation,
            cover: self.draw_cover,
            thoughts: self.draw_thoughts,
        }
    }

    fn draw(&mut self, running: &RunningMatch, layers: Layers) {
        if layers == Layers::default() && self.drawing.is_none() {
            return;
        }
        let mut drawing = self
            .drawing
            .take()
            .unwrap_or_else(|| DebugDrawing::under(&mut self.base_mut()));
        drawing.update(running, layers);
        self.drawing = Some(drawing);
    }
}
