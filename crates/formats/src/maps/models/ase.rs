//! The triangles of a model in 3ds Max's text format.

use fragmind_world::Vec3;

use super::Triangle;

/// Returns `None` if the model is damaged.
pub(super) fn triangles(source: &str) -> Option<Vec<Triangle>> {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for line in source.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["*MESH_VERTEX_LIST", ..] => vertices.clear(),
            ["*MESH_VERTEX", _, x, y, z] => {
                vertices.push(Vec3::new(x.parse().ok()?, y.parse().ok()?, z.parse().ok()?));
            }
            ["*MESH_FACE", _, "A:", a, "B:", b, "C:", c, ..] => {
                let vertex = |index: &str| vertices.get(index.parse::<usize>().ok()?).copied();
                triangles.push([vertex(a)?, vertex(b)?, vertex(c)?]);
            }
            _ => {}
        }
    }
    Some(triangles)
}
