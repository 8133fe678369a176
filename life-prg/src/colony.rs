//! A screenful of cells, and the `.col` file that holds one.

/// Bytes in a `.col` file: a bit for each of 40×25 cells.
pub(crate) const COL_SIZE: usize = 40 * 25 / 8;
/// The KERNAL's SAVE puts a load address of this size before the data.
const LOAD_ADDRESS_SIZE: usize = 2;

/// The 40×25 cells of the C-64's screen, each live or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colony([u8; COL_SIZE]);

/// Why a file does not hold a colony.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColonyError {
    /// The file has no bytes at all.
    #[error("the file is empty, but a .col colony is 125 bytes")]
    Empty,
    /// The file is too short or too long.
    #[error("the file is {found} bytes, but a .col colony is 125, or 127 with a load address")]
    Size {
        /// The file's size in bytes.
        found: usize,
    },
}

impl Colony {
    /// Reads a `.col` file: five bytes a row, top row first, the highest bit the leftmost cell.
    /// A load address before them is skipped.
    pub fn from_col(bytes: &[u8]) -> Result<Colony, ColonyError> {
        match bytes.split_last_chunk() {
            Some((prefix, cells)) if matches!(prefix.len(), 0 | LOAD_ADDRESS_SIZE) => {
                Ok(Colony(*cells))
            }
            _ if bytes.is_empty() => Err(ColonyError::Empty),
            _ => Err(ColonyError::Size { found: bytes.len() }),
        }
    }

    /// The 125 bytes of this colony's `.col` file.
    pub fn to_col(&self) -> Vec<u8> {
        self.0.to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_written_back_unchanged() {
        let file: Vec<u8> = (0..125).collect();

        assert_eq!(Colony::from_col(&file).unwrap().to_col(), file);
    }

    #[test]
    fn a_load_address_is_skipped() {
        let file: Vec<u8> = (0..127).collect();

        assert_eq!(Colony::from_col(&file).unwrap().to_col(), file[2..]);
    }

    #[test]
    fn other_sizes_are_refused() {
        assert_eq!(Colony::from_col(&[]), Err(ColonyError::Empty));
        for found in [1, 124, 126, 128, 1000] {
            assert_eq!(Colony::from_col(&vec![0; found]), Err(ColonyError::Size { found }));
        }
    }
}
