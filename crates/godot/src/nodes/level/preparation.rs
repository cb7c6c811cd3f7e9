//! Getting a level ready: reading the scene, having the navigation built or loaded, and starting the match.

use fragmind::{Game, Level, Space};
use godot::classes::{EditorInterface, Engine, ResourceSaver};
use godot::prelude::*;

use super::FragmindLevel;
use crate::baking::{Built, Job};
use crate::convert::to_array;
use crate::nodes::{body_of, describe_link, feet_of, is_player, members_of};
use crate::resources::FragmindNavigation;
use crate::running_match::RunningMatch;
use crate::scene_geometry;

/// Godot works CSG shapes out after the frame in which they have changed.
const FRAMES_FOR_SCENE_TO_SETTLE: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The navigation is built, and stored in the level's resource.
    Bake,
    /// The navigation is loaded, or built for this run only.
    Play,
}

#[derive(Default)]
pub(super) enum Preparation {
    #[default]
    NotStarted,
    WaitingForScene {
        purpose: Purpose,
        frames_left: u32,
    },
    Building {
        purpose: Purpose,
        job: Job,
        speed: f32,
        starting_points: PackedVector3Array,
    },
    Over,
}

impl Preparation {
    pub fn wait_for_scene(purpose: Purpose) -> Self {
        Self::WaitingForScene {
            purpose,
            frames_left: FRAMES_FOR_SCENE_TO_SETTLE,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::WaitingForScene { .. } | Self::Building { .. })
    }
}

impl FragmindLevel {
    /// Does one physics frame's part of the preparation. The signals for its end are deferred, since a
    /// script may answer them by freeing the level.
    pub(super) fn advance_preparation(this: &mut Gd<Self>, needs_match: bool) {
        let outcome = this.bind_mut().prepare(needs_match);
        match outcome {
            Ok(None) => {}
            Ok(Some(purpose)) => {
                if purpose == Purpose::Bake {
                    this.update_configuration_warnings();
                    this.call_deferred("emit_signal", vslice!["bake_finished"]);
                }
                this.call_deferred("emit_signal", vslice!["match_started"]);
            }
            Err(error) => {
                godot_error!("{} has no navigation: {error}.", this.get_path());
                this.call_deferred("emit_signal", vslice!["bake_failed", error.to_string()]);
            }
        }
    }

    /// Returns the purpose of a preparation that has just ended.
    fn prepare(&mut self, needs_match: bool) -> fragmind::Result<Option<Purpose>> {
        // If a step fails, the state stays `Over`, so it is not retried.
        self.preparation = match std::mem::replace(&mut self.preparation, Preparation::Over) {
            Preparation::NotStarted if needs_match => Preparation::wait_for_scene(Purpose::Play),
            Preparation::WaitingForScene {
                purpose,
                frames_left: 0,
            } => self.start_building(purpose)?,
            Preparation::WaitingForScene {
                purpose,
                frames_left,
            } => Preparation::WaitingForScene {
                purpose,
                frames_left: frames_left - 1,
            },
            Preparation::Building {
                purpose,
                job,
                speed,
                starting_points,
            } => match job.outcome() {
                Some(built) => {
                    self.start_match(built?, purpose, speed, starting_points);
                    return Ok(Some(purpose));
                }
                None => Preparation::Building {
                    purpose,
                    job,
                    speed,
                    starting_points,
                },
            },
            idle @ (Preparation::NotStarted | Preparation::Over) => idle,
        };
        Ok(None)
    }

    fn start_building(&self, purpose: Purpose) -> fragmind::Result<Preparation> {
        let game = self.describe_game()?;
        let speed = game.movement().speed;
        let node: Gd<Node3D> = self.to_gd().upcast();
        let baked = match purpose {
            Purpose::Play => self.navigation.as_ref().map(Gd::bind),
            Purpose::Bake => None,
        };
        let starting_points = self.starting_points();

        let collision = scene_geometry::collision_nodes(&self.root(), self.collision_mask);
        let triangles = scene_geometry::triangles(&node, &collision);
        if triangles.is_empty() {
            return Err(fragmind::Error::Invalid(
                "no StaticBody3D, GridMap or CSG shape has collision in its collision mask"
                    .to_owned(),
            ));
        }
        let members = members_of(&node);
        let links = members
            .iter()
            .filter_map(|member| describe_link(member, speed));
        let geometry = Level::from_triangles(triangles)
            .with_floor_at(links.flat_map(|link| [link.from, link.to]));
        let explored_from = |points: &PackedVector3Array| {
            geometry
                .clone()
                .with_spawns(points.as_slice().iter().copied().map(to_array))
        };
        let baked_level = baked.map(|baked| {
            // A bake is valid only for its starting points. Without spawn points those were the players'
            // positions, which change, so the stored ones are used.
            let has_spawns = !self.get_spawn_points().is_empty();
            let points = if has_spawns {
                &starting_points
            } else {
                &baked.starting_points
            };
            explored_from(points).with_baked(baked.data.as_slice())
        });
        let job = Job::start(game, explored_from(&starting_points), baked_level);
        Ok(Preparation::Building {
            purpose,
            job,
            speed,
            starting_points,
        })
    }

    fn describe_game(&self) -> fragmind::Result<Game> {
        let mut game = Game::new(Space::METRES_Y_UP);
        let mut movement = game.movement();
        self.get_movement_in_use().bind().apply_to(&mut movement);
        game.set_movement(movement)?;
        game.set_health(self.full_health)?;
        game.set_healing(self.healing_delay, self.healing_rate)?;

        let mut sounds = game.sound_ranges();
        sounds.movement = self.footstep_range;
        sounds.shot = self.shot_range;
        game.set_sound_ranges(sounds)?;

        for (number, weapon) in self.get_weapons_in_use().iter_shared().enumerate() {
            let name = if weapon.get_name().is_empty() {
                format!("weapon {number}")
            } else {
                weapon.get_name().to_string()
            };
            game.add_weapon(&weapon.bind().describe(&name))
                .map_err(|error| fragmind::Error::Invalid(format!("in {name}, {error}")))?;
        }
        Ok(game)
    }

    /// Returns the places from which the floor is explored: the spawn points, or else where the players are.
    fn starting_points(&self) -> PackedVector3Array {
        let spawns = self.get_spawn_points();
        if !spawns.is_empty() {
            return spawns;
        }
        let members = members_of(&self.to_gd().upcast());
        let bodies = members
            .iter()
            .filter(|member| is_player(member))
            .filter_map(body_of);
        let mut points: PackedVector3Array = bodies.map(|body| feet_of(&body)).collect();
        if points.is_empty() {
            points.push(self.base().get_global_position());
        }
        points
    }

    fn start_match(
        &mut self,
        built: Built,
        purpose: Purpose,
        speed: f32,
        starting_points: PackedVector3Array,
    ) {
        for warning in &built.warnings {
            godot_warn!("{}: {warning}.", self.base().get_path());
        }
        if purpose == Purpose::Bake
            && let Some(bytes) = built.newly_baked
        {
            self.store_navigation(bytes, starting_points);
        }
        *self.running_match.borrow_mut() = Some(RunningMatch::new(
            &built.venue,
            self.random_seed.into(),
            speed,
        ));
        if let Some(drawing) = &mut self.drawing {
            drawing.invalidate();
        }
    }

    fn store_navigation(&mut self, bytes: Vec<u8>, starting_points: PackedVector3Array) {
        let navigation = self
            .navigation
            .get_or_insert_with(FragmindNavigation::new_gd);
        navigation.bind_mut().data = bytes.into();
        navigation.bind_mut().starting_points = starting_points;
        if !Engine::singleton().is_editor_hint() {
            return;
        }
        if navigation.is_built_in() {
            EditorInterface::singleton().mark_scene_as_unsaved();
        } else if ResourceSaver::singleton().save(&*navigation) != godot::global::Error::OK {
            godot_error!(
                "The navigation could not be saved as {}.",
                navigation.get_path()
            );
        }
    }
}
