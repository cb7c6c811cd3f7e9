//! Drawing the navigation, the cover and the bots' thoughts, in the editor and in the game.

use fragmind::{Line, Meaning};
use godot::classes::base_material_3d::{BillboardMode, Flags, ShadingMode};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use crate::convert::to_vector;
use crate::running_match::RunningMatch;

/// Lines are lifted by this, so that the floor does not hide them.
const LIFT: Vector3 = Vector3::new(0.0, 0.04, 0.0);
const LABEL_OFFSET: Vector3 = Vector3::new(0.0, 2.4, 0.0);
/// With this size of a pixel, a label is about as large as the editor's own text at any distance.
const LABEL_PIXEL_SIZE: f32 = 0.0007;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct DebugOverlays {
    pub navigation: bool,
    pub cover: bool,
    pub thoughts: bool,
}

impl DebugOverlays {
    pub fn any(self) -> bool {
        self.navigation || self.cover || self.thoughts
    }
}

/// Its nodes are internal and have no owner, so they are neither shown in the tree nor saved.
pub struct DebugDrawing {
    root: Gd<Node3D>,
    level_lines: Gd<ImmediateMesh>,
    thought_lines: Gd<ImmediateMesh>,
    labels: Vec<Gd<Label3D>>,
    /// The level's lines are slow to make, and stand for as long as these overlays are wanted.
    drawn_overlays: Option<DebugOverlays>,
}

impl DebugDrawing {
    pub fn attach_to(level: &mut Gd<Node3D>) -> Self {
        let mut root = Node3D::new_alloc();
        root.set_name("FragmindDebugDrawing");
        root.set_as_top_level(true);
        level
            .add_child_ex(&root)
            .internal(InternalMode::BACK)
            .done();
        Self {
            level_lines: add_line_mesh(&mut root),
            thought_lines: add_line_mesh(&mut root),
            root,
            labels: Vec::new(),
            drawn_overlays: None,
        }
    }

    pub fn invalidate(&mut self) {
        self.drawn_overlays = None;
    }

    pub fn update(&mut self, running: &RunningMatch, overlays: DebugOverlays) {
        if running.bots.is_rebuilding() {
            self.invalidate();
        } else if self.drawn_overlays != Some(overlays) {
            self.drawn_overlays = Some(overlays);
            self.draw_level(running, overlays);
        }
        self.draw_thoughts(running, overlays.thoughts);
    }

    fn draw_level(&mut self, running: &RunningMatch, overlays: DebugOverlays) {
        let mut lines = Vec::new();
        if overlays.navigation {
            running.bots.draw_level(|line| lines.push(line));
        }
        if overlays.cover {
            running.bots.draw_cover(|line| lines.push(line));
        }
        // The sight lines of all the cover would hide everything else.
        lines.retain(|line| line.meaning != Meaning::SightLine);
        fill(&mut self.level_lines, &lines);
    }

    fn draw_thoughts(&mut self, running: &RunningMatch, is_wanted: bool) {
        let mut lines = Vec::new();
        let mut label_count = 0;
        let players = if is_wanted {
            running.living_players().collect()
        } else {
            Vec::new()
        };
        for (player, feet) in players {
            // Only a bot has thoughts.
            let Ok(reasons) = running.bots.reasons(player) else {
                continue;
            };
            let _ = running.bots.draw_bot(player, |line| lines.push(line));
            let text = reasons
                .last()
                .map(|reason| format!("{}\n{}", reason.to, reason.why));
            let label = self.label(label_count);
            label.set_text(&text.unwrap_or_default());
            label.set_position(to_vector(feet) + LABEL_OFFSET);
            label_count += 1;
        }
        for mut unused in self.labels.drain(label_count..) {
            unused.queue_free();
        }
        fill(&mut self.thought_lines, &lines);
    }

    /// Returns the label at `index`. If `index` is one past the last, a new label is added.
    fn label(&mut self, index: usize) -> &mut Gd<Label3D> {
        if index == self.labels.len() {
            let mut label = Label3D::new_alloc();
            label.set_billboard_mode(BillboardMode::ENABLED);
            label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
            label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
            label.set_pixel_size(LABEL_PIXEL_SIZE);
            self.root.add_child(&label);
            self.labels.push(label);
        }
        &mut self.labels[index]
    }
}

fn add_line_mesh(root: &mut Gd<Node3D>) -> Gd<ImmediateMesh> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);

    let mesh = ImmediateMesh::new_gd();
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_mesh(&mesh);
    instance.set_material_override(&material);
    instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    root.add_child(&instance);
    mesh
}

fn fill(mesh: &mut Gd<ImmediateMesh>, lines: &[Line]) {
    mesh.clear_surfaces();
    if lines.is_empty() {
        return;
    }
    mesh.surface_begin(PrimitiveType::LINES);
    for line in lines {
        mesh.surface_set_color(colour(line.meaning));
        mesh.surface_add_vertex(to_vector(line.from) + LIFT);
        mesh.surface_add_vertex(to_vector(line.to) + LIFT);
    }
    mesh.surface_end();
}

fn colour(meaning: Meaning) -> Color {
    match meaning {
        Meaning::Area | Meaning::LowCover | Meaning::ChosenPlace => Color::SPRING_GREEN,
        Meaning::Jump | Meaning::Peek | Meaning::Route => Color::YELLOW,
        Meaning::Drop | Meaning::Chokepoint => Color::DARK_ORANGE,
        Meaning::Passage | Meaning::HighCover => Color::DEEP_SKY_BLUE,
        Meaning::Barrier | Meaning::UnreachableItem | Meaning::Belief => Color::RED,
        Meaning::Guess => Color::VIOLET,
        // The enum is non-exhaustive.
        _ => Color::WHITE,
    }
}
