//! `func_instance`, by which Source's compiler copies another map into this one.

use fragmind_world::{Aabb, Affine3A, Entity, EntityKeys, EulerRot, Quat, Vec3};

use super::vmf;
use crate::companions::Companions;
use crate::error::MapSourceError;
use crate::limits;
use crate::map_data::{MapData, Model, placement, transformed_brushes};

/// The values of these keys name other entities.
const NAME_KEYS: [&str; 9] = [
    "targetname",
    "target",
    "parentname",
    "filtername",
    "launchtarget",
    "respawnroomname",
    "action_point",
    "next_action_point",
    "matchingteleporter",
];
const POINT_KEYS: [&str; 3] = ["origin", "point0", "point1"];
const ANGLE_KEYS: [&str; 4] = ["angles", "movedir", "pushdir", "launchdirection"];
/// An input or output that starts with this is passed on to an entity in the instance.
const PROXY_PREFIX: &str = "instance:";
const FIELD_SEPARATORS: [char; 2] = [',', '\u{1B}'];

// These are the values of `fixup_style` other than 0, which puts the instance's name first.
const FIXUP_SUFFIX: f32 = 1.0;
const FIXUP_NONE: f32 = 2.0;

pub(super) fn include_all(
    data: &mut MapData,
    companions: &mut Companions<'_>,
) -> Result<(), MapSourceError> {
    let is_instance = |entity: &&Entity| entity.classname() == "func_instance";
    let entities: Vec<Entity> = data.entities.iter().filter(is_instance).cloned().collect();
    for entity in entities {
        let instance = Instance::new(entity);
        let name = instance.keys.get("file").unwrap_or_default();
        let with_extension = if name.to_lowercase().ends_with(".vmf") {
            name.to_owned()
        } else {
            format!("{name}.vmf")
        };
        let read = |text: &str, companions: &mut Companions<'_>| {
            vmf::read(&instance.with_variables_replaced(text), companions)
        };
        match companions.include(&with_extension, instance.keys.line, read)? {
            Some(contents) => instance.merge(contents, data),
            None => data.note_missing_file(&instance.keys, name),
        }
        limits::check_entity_count(data.entities.len())?;
    }
    Ok(())
}

struct Instance {
    keys: Entity,
    name: String,
    transform: Affine3A,
}

impl Instance {
    fn new(keys: Entity) -> Self {
        let angles = keys.vector("angles").unwrap_or_default();
        let name = match keys.get("targetname") {
            Some(name) if !name.is_empty() => name.to_owned(),
            Some(_) | None => format!("InstanceAuto{}", keys.line),
        };
        Self {
            transform: placement(keys.origin(), angles, Vec3::ONE),
            name,
            keys,
        }
    }

    /// Each `replace` key holds a variable such as `$colour`, a space, and its value.
    fn with_variables_replaced(&self, text: &str) -> String {
        let mut replacements: Vec<(&str, &str)> = self
            .keys
            .pairs
            .iter()
            .filter(|(key, value)| key.starts_with("replace") && value.starts_with('$'))
            .filter_map(|(_, value)| value.split_once(' '))
            .collect();
        // One variable's name may start with another's.
        replacements.sort_by_key(|(variable, _)| std::cmp::Reverse(variable.len()));
        let mut pieces = text.split('$');
        let mut replaced = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let found = replacements
                .iter()
                .find(|(variable, _)| piece.starts_with(&variable[1..]));
            let (variable, value) = found.copied().unwrap_or(("$", "$"));
            replaced += value;
            replaced += &piece[variable.len() - 1..];
            if replaced.len() > limits::MAX_TEXT_BYTES {
                break;
            }
        }
        replaced
    }

    fn merge(&self, contents: MapData, data: &mut MapData) {
        let place = |point: Vec3| self.transform.transform_point3(point);
        for entity in &mut data.entities {
            self.pass_on_inputs(entity);
        }
        for (mut entity, model) in contents.entities.into_iter().zip(contents.models) {
            let brushes = model.as_ref().map(Model::world_brushes).unwrap_or_default();
            let origin = place(entity.origin());
            self.adapt(&mut entity);
            data.add_entity(
                entity,
                origin,
                transformed_brushes(&brushes, self.transform),
            );
        }
        for ladder in contents.ladders {
            data.ladders.push(Aabb::around(ladder.corners().map(place)));
        }
        for mut unmodelled in contents.unmodelled {
            unmodelled.origin = place(unmodelled.origin);
            data.unmodelled.push(unmodelled);
        }
        data.sealing_brushes.extend(transformed_brushes(
            &contents.sealing_brushes,
            self.transform,
        ));
        data.geometry.brushes += contents.geometry.brushes;
        data.geometry.displacements += contents.geometry.displacements;
        let file = self.keys.get("file").unwrap_or_default();
        data.faults.extend(
            contents
                .faults
                .iter()
                .map(|fault| format!("in {file}, {fault}")),
        );
    }

    /// Moves an entity of the instance to its place, and gives it and its targets their full names.
    fn adapt(&self, entity: &mut Entity) {
        if entity.classname() == "worldspawn" {
            *entity = Entity::default();
            entity.set("classname", "func_group");
        }
        // Messages give the line of the instance, since that is in the file which they name.
        entity.line = self.keys.line;
        entity.pair_lines.clear();

        let own_outputs = self.outputs_for(entity.get("targetname").unwrap_or_default());
        for (key, value) in &mut entity.pairs {
            if NAME_KEYS.contains(&key.to_ascii_lowercase().as_str()) {
                *value = self.full_name(value);
            } else if let Some(end) = value.find(FIELD_SEPARATORS).filter(|_| is_output(key)) {
                *value = self.full_name(&value[..end]) + &value[end..];
            }
        }
        entity.pairs.extend(own_outputs);

        for key in POINT_KEYS {
            if let Some(point) = entity.vector(key) {
                set_vector(entity, key, self.transform.transform_point3(point));
            }
        }
        for key in ANGLE_KEYS {
            if let Some(angles) = entity.vector(key) {
                set_vector(entity, key, self.turned(angles));
            }
        }
    }

    fn turned(&self, angles: Vec3) -> Vec3 {
        let combined = self.transform * placement(Vec3::ZERO, angles, Vec3::ONE);
        let (yaw, pitch, roll) = Quat::from_mat3a(&combined.matrix3).to_euler(EulerRot::ZYX);
        Vec3::new(pitch, yaw, roll).map(f32::to_degrees)
    }

    /// A name that starts with `@` or `!` means the same everywhere.
    fn full_name(&self, name: &str) -> String {
        match self.keys.number("fixup_style") {
            _ if name.is_empty() || name.starts_with(['@', '!']) => name.to_owned(),
            Some(FIXUP_NONE) => name.to_owned(),
            Some(FIXUP_SUFFIX) => format!("{name}-{}", self.name),
            Some(_) | None => format!("{}-{name}", self.name),
        }
    }

    /// Returns the outputs, such as `instance:relay;OnTrigger`, that the instance adds to an entity.
    fn outputs_for(&self, name: &str) -> Vec<(String, String)> {
        let prefix = format!("{PROXY_PREFIX}{name};");
        let pairs = self.keys.pairs.iter();
        pairs
            .filter_map(|(key, value)| Some((key.strip_prefix(&prefix)?.to_owned(), value.clone())))
            .collect()
    }

    /// Sends an outside entity's inputs, such as `instance:relay;Trigger`, to the entity inside.
    fn pass_on_inputs(&self, entity: &mut Entity) {
        for (_, value) in &mut entity.pairs {
            if let Some(rest) = value.strip_prefix(&self.name)
                && let Some(separator) = rest
                    .chars()
                    .next()
                    .filter(|next| FIELD_SEPARATORS.contains(next))
                && let Some(proxied) = rest[1..].strip_prefix(PROXY_PREFIX)
                && let Some((target, input_and_rest)) = proxied.split_once(';')
            {
                *value = format!("{}{separator}{input_and_rest}", self.full_name(target));
            }
        }
    }
}

fn is_output(key: &str) -> bool {
    fragmind_world::name_matches("on*", key) || fragmind_world::name_matches("out*", key)
}

fn set_vector(entity: &mut Entity, key: &str, Vec3 { x, y, z }: Vec3) {
    entity.set(key, &format!("{x} {y} {z}"));
}
