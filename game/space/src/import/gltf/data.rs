//! Buffers, which are fetched when first used, and accessors of any number type.

use crate::import::{EXPORT_AGAIN, Fetch, MAX_TRIANGLES, Refusal, refuse};
use base64::Engine;
use glam::Vec4;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::{Source, View};
use gltf::{Accessor, Buffer, Document};
use std::cell::OnceCell;
use std::sync::Arc;

type Bytes = Result<Arc<[u8]>, String>;

pub struct Data<'a> {
    buffers: Vec<OnceCell<Bytes>>,
    blob: Option<Arc<[u8]>>,
    fetch: Fetch<'a>,
}

/// `None` where the URI names a file.
pub fn embedded(uri: &str) -> Option<Bytes> {
    let (_, text) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    let decoded = base64::engine::general_purpose::STANDARD.decode(text);
    Some(decoded.map(Arc::from).map_err(|_| "its embedded data is corrupt".into()))
}

pub fn file_name(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into()
}

pub fn unsound<T>(node: &str) -> Result<T, Refusal> {
    refuse(format!("the data of `{node}` is cut off or of the wrong type"), EXPORT_AGAIN)
}

impl<'a> Data<'a> {
    pub fn new(document: &Document, blob: Option<Arc<[u8]>>, fetch: Fetch<'a>) -> Self {
        Self { buffers: vec![OnceCell::new(); document.buffers().len()], blob, fetch }
    }

    fn buffer(&self, buffer: &Buffer) -> Result<&[u8], Refusal> {
        let bytes = self.buffers[buffer.index()].get_or_init(|| match buffer.source() {
            Source::Bin => self.blob.clone().ok_or("its binary chunk is missing".into()),
            Source::Uri(uri) => embedded(uri).unwrap_or_else(|| (self.fetch)(&file_name(uri))),
        });
        bytes.as_deref().or_else(|why| refuse(why, "keep its files together, or export it as GLB"))
    }

    /// `None` if it runs past its buffer.
    pub fn view(&self, view: &View) -> Result<Option<&[u8]>, Refusal> {
        let from_its_start = self.buffer(&view.buffer())?.get(view.offset()..);
        Ok(from_its_start.and_then(|bytes| bytes.get(..view.length())))
    }

    /// The library panics on an accessor that runs past its data.
    fn require_sound(&self, accessor: &Accessor, node: &str) -> Result<(), Refusal> {
        let count = accessor.count();
        let mut spans =
            Vec::from_iter(accessor.view().map(|view| (view, accessor.offset(), count, accessor.size())));
        if let Some(sparse) = accessor.sparse() {
            let indices = sparse.indices();
            let values = sparse.values();
            spans.push((indices.view(), indices.offset(), sparse.count(), indices.index_type().size()));
            spans.push((values.view(), values.offset(), sparse.count(), accessor.size()));
        }
        for (view, offset, items, size) in spans {
            let stride = view.stride().unwrap_or(size);
            if count > MAX_TRIANGLES * 3 || !(1..=count).contains(&items) || stride < size {
                return unsound(node);
            }
            let end = offset.saturating_add((items - 1) * stride + size);
            if self.view(&view)?.is_none_or(|bytes| end > bytes.len()) {
                return unsound(node);
            }
        }
        Ok(())
    }

    fn items<T: Item>(&self, accessor: &Accessor) -> impl Iterator<Item = T> {
        Iter::<T>::new(accessor.clone(), |buffer| self.buffer(&buffer).ok()).into_iter().flatten()
    }

    pub fn indices(&self, accessor: &Accessor, node: &str) -> Result<Vec<u32>, Refusal> {
        self.require_sound(accessor, node)?;
        match (accessor.dimensions(), accessor.data_type()) {
            (Dimensions::Scalar, DataType::U8) => Ok(self.items::<u8>(accessor).map(u32::from).collect()),
            (Dimensions::Scalar, DataType::U16) => Ok(self.items::<u16>(accessor).map(u32::from).collect()),
            (Dimensions::Scalar, DataType::U32) => Ok(self.items(accessor).collect()),
            _ => unsound(node),
        }
    }

    /// Vectors of two to four floats or quantised integers, filled out with zeros.
    pub fn vectors(&self, accessor: Option<Accessor>, node: &str) -> Result<Vec<Vec4>, Refusal> {
        let Some(accessor) = accessor else { return unsound(node) };
        self.require_sound(&accessor, node)?;
        let (vectors, largest) = match accessor.data_type() {
            DataType::I8 => (self.widened::<i8>(&accessor), f32::from(i8::MAX)),
            DataType::U8 => (self.widened::<u8>(&accessor), f32::from(u8::MAX)),
            DataType::I16 => (self.widened::<i16>(&accessor), f32::from(i16::MAX)),
            DataType::U16 => (self.widened::<u16>(&accessor), f32::from(u16::MAX)),
            DataType::F32 => (self.widened::<f32>(&accessor), 1.0),
            DataType::U32 => (None, 1.0),
        };
        let Some(mut vectors) = vectors else { return unsound(node) };
        if accessor.normalized() && accessor.data_type() != DataType::F32 {
            for vector in vectors.iter_mut() {
                *vector = (*vector / largest).max(Vec4::NEG_ONE);
            }
        }
        Ok(vectors)
    }

    fn widened<T: Item + Copy + Into<f32>>(&self, accessor: &Accessor) -> Option<Vec<Vec4>> {
        let widen = |parts: &[T]| {
            Vec4::from_array(std::array::from_fn(|at| parts.get(at).map_or(0.0, |it| (*it).into())))
        };
        match accessor.dimensions() {
            Dimensions::Vec2 => Some(self.items::<[T; 2]>(accessor).map(|parts| widen(&parts)).collect()),
            Dimensions::Vec3 => Some(self.items::<[T; 3]>(accessor).map(|parts| widen(&parts)).collect()),
            Dimensions::Vec4 => Some(self.items::<[T; 4]>(accessor).map(|parts| widen(&parts)).collect()),
            _ => None,
        }
    }
}
