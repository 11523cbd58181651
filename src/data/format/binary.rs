//! Numbers as binary formats store them, and how each kind becomes a cell or an index.

use half::f16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
}

#[derive(Debug, Clone, Copy)]
pub struct Binary {
    kind: Kind,
    size: usize,
    is_big_endian: bool,
}

/// What a stored number can be read as.
pub trait Decoded: Copy {
    fn from_signed(value: i64) -> Self;
    fn from_unsigned(value: u64) -> Self;
    fn from_float(value: f64) -> Self;
}

impl Binary {
    pub fn new(kind: Kind, size: usize, is_big_endian: bool) -> Option<Self> {
        let exists = matches!(size, 2 | 4 | 8) || (size == 1 && kind != Kind::Float);
        exists.then_some(Self {
            kind,
            size,
            is_big_endian,
        })
    }

    /// From NumPy's name for a type, such as `<i8`.
    pub fn of_numpy(name: &str) -> Option<Self> {
        let &[order, kind, size @ b'1'..=b'8'] = name.as_bytes() else {
            return None;
        };
        let kind = match kind {
            b'i' => Kind::Signed,
            b'u' | b'b' => Kind::Unsigned,
            b'f' => Kind::Float,
            _ => return None,
        };
        Self::new(kind, (size - b'0').into(), order == b'>')
    }

    pub fn size(self) -> usize {
        self.size
    }

    pub fn decode<T: Decoded>(self, bytes: &[u8], into: &mut Vec<T>) {
        if self.is_big_endian {
            let swapped = bytes.chunks(self.size).flat_map(|one| one.iter().rev());
            let little = Self {
                is_big_endian: false,
                ..self
            };
            return little.decode(&Vec::from_iter(swapped.copied()), into);
        }
        macro_rules! each {
            ($stored:ty, $from:ident) => {{
                let stored = bytes.as_chunks().0.iter();
                into.extend(stored.map(|&raw| T::$from(<$stored>::from_le_bytes(raw).into())))
            }};
        }
        match (self.kind, self.size) {
            (Kind::Signed, 1) => each!(i8, from_signed),
            (Kind::Signed, 2) => each!(i16, from_signed),
            (Kind::Signed, 4) => each!(i32, from_signed),
            (Kind::Signed, _) => each!(i64, from_signed),
            (Kind::Unsigned, 1) => each!(u8, from_unsigned),
            (Kind::Unsigned, 2) => each!(u16, from_unsigned),
            (Kind::Unsigned, 4) => each!(u32, from_unsigned),
            (Kind::Unsigned, _) => each!(u64, from_unsigned),
            (Kind::Float, 2) => each!(f16, from_float),
            (Kind::Float, 4) => each!(f32, from_float),
            (Kind::Float, _) => each!(f64, from_float),
        }
    }

    pub fn all<T: Decoded>(self, bytes: &[u8]) -> Vec<T> {
        let mut all = Vec::new();
        self.decode(bytes, &mut all);
        all
    }
}

impl Decoded for f32 {
    #[inline]
    fn from_signed(value: i64) -> Self {
        value as f32
    }

    #[inline]
    fn from_unsigned(value: u64) -> Self {
        value as f32
    }

    #[inline]
    fn from_float(value: f64) -> Self {
        value as f32
    }
}

/// An index or a size. What cannot be one becomes the largest, which is past every limit.
impl Decoded for u32 {
    #[inline]
    fn from_signed(value: i64) -> Self {
        value.try_into().unwrap_or(Self::MAX)
    }

    #[inline]
    fn from_unsigned(value: u64) -> Self {
        value.try_into().unwrap_or(Self::MAX)
    }

    #[inline]
    fn from_float(value: f64) -> Self {
        match f64::from(value as u32) == value {
            true => value as u32,
            false => Self::MAX,
        }
    }
}
