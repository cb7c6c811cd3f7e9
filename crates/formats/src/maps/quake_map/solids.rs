//! Turns the brushes and patches of one entity into collision.

use fragmind_world::{Brush, Contents, Entity, EntityKeys, Face, Vec3};

use super::parser::{SourceBrush, SourcePatch};
use crate::companions::Companions;
use crate::error::MapSourceError;
use crate::map_data::{Dialect, MapData};
use crate::maps::brush_rules::{add_brush, is_structural, open_brush_fault};
use crate::maps::materials::{Material, Materials, Role};
use crate::maps::patch;

pub(super) struct SolidBuilder<'a> {
    data: &'a mut MapData,
    materials: &'a mut Materials,
    is_structural: bool,
    /// Half-Life's compilers leave such an entity out of the hulls that players collide with.
    has_no_clip_hull: bool,
    /// The brushes are in world coordinates.
    brushes: Vec<Brush>,
    /// The centre of the entity's origin brush.
    pivot: Option<Vec3>,
}

impl<'a> SolidBuilder<'a> {
    pub fn new(data: &'a mut MapData, materials: &'a mut Materials, entity: &Entity) -> Self {
        let class = entity.classname();
        Self {
            data,
            materials,
            is_structural: is_structural(&class) && entity.non_zero("zhlt_detaillevel").is_none(),
            has_no_clip_hull: entity.non_zero("zhlt_noclip").is_some()
                && !class.starts_with("func_water"),
            brushes: Vec::new(),
            pivot: None,
        }
    }

    pub fn add_brushes(
        &mut self,
        brushes: &[SourceBrush<'_>],
        companions: &mut Companions<'_>,
    ) -> Result<(), MapSourceError> {
        for source in brushes {
            let first_new = self.brushes.len();
            self.add_brush(source);
            companions.counter.add_brushes(&self.brushes[first_new..])?;
        }
        Ok(())
    }

    pub fn add_patches(
        &mut self,
        patches: Vec<SourcePatch<'_>>,
        companions: &mut Companions<'_>,
    ) -> Result<(), MapSourceError> {
        for SourcePatch {
            line,
            texture,
            columns,
        } in patches
        {
            let material = self.materials.get(texture, None);
            let facets = patch::facets(columns, material)
                .map_err(|cause| MapSourceError::Shape { line, cause })?;
            companions.counter.add_brushes(&facets)?;
            self.brushes.extend(facets);
        }
        Ok(())
    }

    /// Returns the pivot, if there is one, and the brushes.
    pub fn finish(self) -> (Option<Vec3>, Vec<Brush>) {
        (self.pivot, self.brushes)
    }

    fn add_brush(&mut self, source: &SourceBrush<'_>) {
        let mut faces = Vec::new();
        let mut face_materials = Vec::new();
        for face in &source.faces {
            let material = self.materials.get(face.texture, face.flags);
            face_materials.push(material);
            faces.extend(face.plane.map(|plane| Face {
                plane,
                surface: material.surface,
            }));
        }
        let mut material = Material::of_brush(&face_materials);
        if self.has_no_clip_hull {
            material.contents -= Contents::STOPS_PLAYERS;
        }
        self.data.geometry.brushes += 1;
        self.check_for_solid_water(source, material);

        match Brush::new(&faces, material.contents) {
            Some(brush) if material.roles.contains(Role::ORIGIN) => {
                self.pivot = Some(brush.bounds().centre());
            }
            Some(brush) => {
                add_brush(self.data, &brush, material, self.is_structural);
                self.brushes.push(brush);
            }
            None => self.data.faults.push(open_brush_fault(source.line)),
        }
    }

    /// In Quake III a texture that is merely called water is solid, which is easily overlooked.
    fn check_for_solid_water(&mut self, source: &SourceBrush<'_>, material: Material) {
        let mut textures = source
            .faces
            .iter()
            .map(|face| face.texture.to_ascii_lowercase());
        let is_solid_water = self.data.dialect == Dialect::Quake3
            && material.contents == Contents::SOLID
            && textures.all(|texture| texture.contains("water"));
        if is_solid_water {
            self.data.faults.push(format!(
                "line {}: this brush counts as solid; for water, use a texture from `liquids`",
                source.line
            ));
        }
    }
}
