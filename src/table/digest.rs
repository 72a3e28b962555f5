//! Hashes of files and texts.

use std::io::BufRead;
use std::path::Path;

use sha2::{Digest as _, Sha256};

/// A hash that tells whether some bytes are the ones seen before.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Digest(String);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self::from_hash(&Sha256::digest(bytes))
    }

    /// The file may be of any size.
    pub fn of_file(file: &Path) -> std::io::Result<Self> {
        let mut reader = std::io::BufReader::new(std::fs::File::open(file)?);
        let mut hasher = Sha256::new();
        loop {
            let chunk = reader.fill_buf()?;
            if chunk.is_empty() {
                return Ok(Self::from_hash(&hasher.finalize()));
            }
            hasher.update(chunk);
            let length = chunk.len();
            reader.consume(length);
        }
    }

    /// Enough of it for people to tell a few apart.
    pub fn short(&self) -> &str {
        self.first(6)
    }

    pub fn first(&self, digits: usize) -> &str {
        &self.0[..self.0.floor_char_boundary(digits)]
    }

    fn from_hash(hash: &[u8]) -> Self {
        Self(
            hash[..16]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }
}
