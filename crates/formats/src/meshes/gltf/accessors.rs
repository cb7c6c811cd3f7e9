//! Reads the arrays of a glTF. The library trusts their sizes, so these are checked first.

use fragmind_world::{Quat, Vec3};
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

use crate::limits::MAX_TRIANGLES;

/// A larger offset is damage, and could overflow in the library.
const MAX_VIEW_OFFSET: usize = (1 << 40) - 1;
const MAX_ELEMENTS: usize = 3 * MAX_TRIANGLES + 2;

/// Each method returns `None` for an accessor that is damaged or of another type.
pub(super) struct Buffers<'a>(pub &'a [Vec<u8>]);

impl Buffers<'_> {
    pub fn vectors(&self, accessor: &Accessor<'_>) -> Option<Vec<Vec3>> {
        match (accessor.dimensions(), accessor.data_type()) {
            (Dimensions::Vec3, DataType::F32) => self.read(accessor, Vec3::from_array),
            _ => None,
        }
    }

    pub fn indices(&self, accessor: &Accessor<'_>) -> Option<Vec<u32>> {
        match (accessor.dimensions(), accessor.data_type()) {
            (Dimensions::Scalar, DataType::U8) => self.read::<u8, _>(accessor, u32::from),
            (Dimensions::Scalar, DataType::U16) => self.read::<u16, _>(accessor, u32::from),
            (Dimensions::Scalar, DataType::U32) => self.read::<u32, _>(accessor, u32::from),
            _ => None,
        }
    }

    pub fn rotations(&self, accessor: &Accessor<'_>) -> Option<Vec<Quat>> {
        fn normalised<T: Into<f32>>(parts: [T; 4]) -> Quat {
            Quat::from_array(parts.map(Into::into)).normalize()
        }
        match (accessor.dimensions(), accessor.data_type()) {
            (Dimensions::Vec4, DataType::F32) => self.read(accessor, normalised::<f32>),
            (Dimensions::Vec4, DataType::I16) => self.read(accessor, normalised::<i16>),
            (Dimensions::Vec4, DataType::I8) => self.read(accessor, normalised::<i8>),
            _ => None,
        }
    }

    fn read<Stored: Item, T>(
        &self,
        accessor: &Accessor<'_>,
        convert: impl Fn(Stored) -> T,
    ) -> Option<Vec<T>> {
        if !has_safe_sizes(accessor) {
            return None;
        }
        let bytes_of = |buffer: gltf::Buffer<'_>| self.0.get(buffer.index()).map(Vec::as_slice);
        Some(
            Iter::<Stored>::new(accessor.clone(), bytes_of)?
                .map(convert)
                .collect(),
        )
    }
}

fn has_safe_sizes(accessor: &Accessor<'_>) -> bool {
    let element_bytes = accessor.size();
    let is_base_safe = accessor
        .view()
        .is_none_or(|view| fits(&view, accessor.offset(), element_bytes));
    let are_replacements_safe = accessor.sparse().is_none_or(|sparse| {
        let indices = sparse.indices();
        let values = sparse.values();
        (1..=accessor.count()).contains(&sparse.count())
            && fits(
                &indices.view(),
                indices.offset(),
                indices.index_type().size(),
            )
            && fits(&values.view(), values.offset(), element_bytes)
    });
    (1..=MAX_ELEMENTS).contains(&accessor.count()) && is_base_safe && are_replacements_safe
}

fn fits(view: &View<'_>, offset: usize, element_bytes: usize) -> bool {
    view.stride().is_none_or(|stride| stride >= element_bytes)
        && offset < view.length()
        && view.offset().max(view.length()) <= MAX_VIEW_OFFSET
}
