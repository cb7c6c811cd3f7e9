//! Cuts a face into triangles, also where it is concave.

use fragmind_world::Vec3;

use super::object::Triangle;

/// The triangles face the same way as the polygon.
pub(super) fn triangulate(corners: &[Vec3]) -> Vec<Triangle> {
    if let [a, b, c] = *corners {
        return vec![[a, b, c]];
    }
    let area_vectors = fan(corners).map(area_vector);
    let Some(normal) = area_vectors.sum::<Vec3>().try_normalize() else {
        return fan(corners).collect();
    };
    let is_forwards = |triangle: Triangle| area_vector(triangle).dot(normal) >= 0.0;
    if fan(corners).all(is_forwards) {
        return fan(corners).collect();
    }

    let (right, up) = normal.any_orthonormal_pair();
    let in_plane =
        |&corner: &Vec3| [right, up].map(|axis| f64::from(axis.dot(corner - corners[0])));
    let coordinates: Vec<f64> = corners.iter().flat_map(in_plane).collect();
    let indices = earcutr::earcut(&coordinates, &[], 2).unwrap_or_default();
    let to_triangle = |indices: &[usize; 3]| {
        let [a, b, c] = indices.map(|index| corners[index]);
        if is_forwards([a, b, c]) {
            [a, b, c]
        } else {
            [a, c, b]
        }
    };
    indices.as_chunks().0.iter().map(to_triangle).collect()
}

fn fan(corners: &[Vec3]) -> impl Iterator<Item = Triangle> {
    corners
        .array_windows()
        .skip(1)
        .map(|&[b, c]| [corners[0], b, c])
}

fn area_vector([a, b, c]: Triangle) -> Vec3 {
    (b - a).cross(c - a)
}
