use fragmind::native::Vec3;

/// Each read gives `None` past the end.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Option<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn i32(&mut self) -> Option<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Option<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn coordinate(&mut self) -> Option<f32> {
        self.i16().map(|eighths| f32::from(eighths) / 8.0)
    }

    pub fn point(&mut self) -> Option<Vec3> {
        Some(Vec3::new(self.coordinate()?, self.coordinate()?, self.coordinate()?))
    }

    /// In degrees, from -180.
    pub fn angle(&mut self) -> Option<f32> {
        self.u8().map(|turn| f32::from(turn as i8) * 360.0 / 256.0)
    }

    pub fn string(&mut self) -> Option<String> {
        let text = self.bytes(self.0.iter().position(|&byte| byte == 0)?)?;
        self.u8().map(|_| super::plain(text))
    }

    /// Reads a field that a flag may have left out.
    pub fn when<T>(&mut self, is_there: bool, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if is_there { read(self).map(Some) } else { Some(None) }
    }
}
