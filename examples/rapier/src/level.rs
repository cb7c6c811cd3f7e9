//! Reading the game's glTF level.

use base64::prelude::*;
use rapier3d::prelude::{Rotation, Vector};

#[derive(Default)]
pub struct Scene {
    pub triangles: Vec<[Vector; 3]>,
    /// The nodes without a mesh, by name.
    markers: Vec<(String, Vector)>,
}

impl Scene {
    pub fn load() -> Result<Self, Box<dyn std::error::Error>> {
        let file = gltf::Gltf::from_slice(include_bytes!("../yard.gltf"))?;
        let Some(gltf::buffer::Source::Uri(uri)) = file.buffers().next().map(|buffer| buffer.source()) else {
            return Err("no buffer".into());
        };
        let (buffer, mut scene) =
            (BASE64_STANDARD.decode(uri.rsplit(',').next().unwrap_or_default())?, Self::default());
        for node in file.nodes() {
            let (position, rotation, scale) = node.transform().decomposed();
            let place = |corner: [f32; 3]| {
                Rotation::from_array(rotation) * (Vector::from(corner) * Vector::from(scale)) + Vector::from(position)
            };
            scene
                .markers
                .extend(node.mesh().is_none().then(|| (node.name().unwrap_or_default().to_owned(), position.into())));
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let reader = primitive.reader(|_| Some(&buffer));
                let corners = Vec::from_iter(reader.read_positions().ok_or("no positions")?.map(place));
                let indices = Vec::from_iter(reader.read_indices().ok_or("no indices")?.into_u32());
                scene.triangles.extend(
                    indices
                        .as_chunks()
                        .0
                        .iter()
                        .map(|triangle: &[u32; 3]| triangle.map(|index| corners[index as usize])),
                );
            }
        }
        Ok(scene)
    }

    pub fn places(&self, name: &str) -> Vec<Vector> {
        self.markers.iter().filter(|(own, _)| own == name).map(|&(_, place)| place).collect()
    }
}
