//! Reads the game's glTF level.

use std::error::Error;

use base64::prelude::*;
use rapier3d::prelude::{Rotation, Vector};

/// A node without a mesh, which marks a spawn point or a bomb site.
struct Marker {
    name: String,
    position: Vector,
}

#[derive(Default)]
pub struct Scene {
    pub triangles: Vec<[Vector; 3]>,
    markers: Vec<Marker>,
}

impl Scene {
    pub fn load() -> Result<Self, Box<dyn Error>> {
        let file = gltf::Gltf::from_slice(include_bytes!("../depot.gltf"))?;
        let buffer = embedded_buffer(&file)?;
        let mut scene = Self::default();
        for node in file.nodes() {
            scene.add_node(&node, &buffer)?;
        }
        Ok(scene)
    }

    fn add_node(&mut self, node: &gltf::Node<'_>, buffer: &[u8]) -> Result<(), Box<dyn Error>> {
        let (translation, rotation, scale) = node.transform().decomposed();
        let position = Vector::from(translation);
        let Some(mesh) = node.mesh() else {
            let name = node.name().unwrap_or_default().to_owned();
            self.markers.push(Marker { name, position });
            return Ok(());
        };
        let to_world = |corner: [f32; 3]| {
            Rotation::from_array(rotation) * (Vector::from(corner) * Vector::from(scale)) + position
        };
        for primitive in mesh.primitives() {
            let reader = primitive.reader(|_| Some(buffer));
            let corners: Vec<Vector> = reader
                .read_positions()
                .ok_or("no positions")?
                .map(to_world)
                .collect();
            let indices: Vec<u32> = reader
                .read_indices()
                .ok_or("no indices")?
                .into_u32()
                .collect();
            let (triangles, _) = indices.as_chunks::<3>();
            for triangle in triangles {
                self.triangles
                    .push(triangle.map(|index| corners[index as usize]));
            }
        }
        Ok(())
    }

    /// Returns the positions of the markers of one name.
    pub fn markers(&self, name: &str) -> Vec<Vector> {
        self.markers
            .iter()
            .filter(|marker| marker.name == name)
            .map(|marker| marker.position)
            .collect()
    }
}

/// The file holds its one buffer as a data URI.
fn embedded_buffer(file: &gltf::Gltf) -> Result<Vec<u8>, Box<dyn Error>> {
    let Some(gltf::buffer::Source::Uri(uri)) = file.buffers().next().map(|buffer| buffer.source())
    else {
        return Err("no buffer".into());
    };
    let (_, data) = uri.split_once(',').ok_or("no data in the buffer's URI")?;
    Ok(BASE64_STANDARD.decode(data)?)
}
