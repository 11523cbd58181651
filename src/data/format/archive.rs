//! Decompressing within the size limit.

use std::io::{BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use crate::error::{Error, Result, fail};
use crate::limits;
use crate::system::progress::Ticking;
use crate::words::message;

/// Tables seldom grow more than this. What does is measured before more of it is kept.
const USUAL_GROWTH: usize = 16;

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(message!("damaged", cause = cause.to_string()))
}

/// Adds the stream's size to `so_far` without keeping anything, so that a bomb takes no memory.
pub fn measure(stream: impl Read, so_far: usize) -> Result<usize> {
    let room = (limits::FILE_BYTES.most - so_far) as u64 + 1;
    let size = std::io::copy(&mut stream.take(room), &mut std::io::sink()).map_err(damaged)?;
    limits::FILE_BYTES.check(so_far + size as usize)?;
    Ok(so_far + size as usize)
}

/// Names the archives that are not read, by the bytes that they start with.
pub fn refuse_others(bytes: &[u8]) -> Result<()> {
    let (kind, command) = match bytes {
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, ..] => ("bzip2", "bzip2 -dk"),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => ("xz", "xz -dk"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("Zstandard", "zstd -d"),
        [0x04, 0x22, 0x4d, 0x18, ..] => ("LZ4", "lz4 -d"),
        [0x1f, 0x9d, ..] => ("compress", "uncompress"),
        [b'7', b'z', 0xbc, 0xaf, ..] => ("7-Zip", "7z x"),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => ("RAR", "unrar x"),
        _ if matches!(bytes.get(257..265), Some(b"ustar\x0000" | b"ustar  \0")) => {
            ("tar", "tar -xf")
        }
        _ => return Ok(()),
    };
    fail!("archive-unread", kind, command)
}

/// Gzip's members, one after another. `MultiGzDecoder` refuses the zeros that fill a last block,
/// which `gzip` itself passes over.
struct Members<R>(Option<GzDecoder<BufReader<R>>>);

impl<R: Read> Members<R> {
    fn new(stream: R) -> Self {
        let buffered = BufReader::with_capacity(1 << 15, stream);
        Self(Some(GzDecoder::new(buffered)))
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let size = member.read(buffer)?;
            if size > 0 || buffer.is_empty() {
                return Ok(size);
            }
            let rest = member.get_mut();
            match rest.fill_buf()? {
                [] => self.0 = None,
                bytes @ [0, ..] => {
                    let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
                    rest.consume(zeros);
                }
                _ => self.0 = self.0.take().map(|done| GzDecoder::new(done.into_inner())),
            }
        }
        Ok(0)
    }
}

pub fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let usual = bytes
        .len()
        .saturating_mul(USUAL_GROWTH)
        .min(crate::memory::room() / 4);
    let mut start =
        Members::new(Ticking::over(bytes)).take(usual.min(limits::FILE_BYTES.most) as u64);
    let mut plain = Vec::new();
    start.read_to_end(&mut plain).map_err(damaged)?;
    if start.limit() == 0 {
        let rest = measure(Members::new(Ticking::over(bytes)), 0)? - plain.len();
        crate::memory::check(rest)?;
        plain.reserve_exact(rest);
        let mut rest = start.into_inner();
        rest.read_to_end(&mut plain).map_err(damaged)?;
    }
    Ok(plain)
}
