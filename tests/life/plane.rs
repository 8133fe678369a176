//! Life on an endless plane, for the world edition's files and library.

use std::collections::{BTreeSet, HashMap};

pub const WORLD_WIDTH: i32 = 512;
pub const WORLD_HEIGHT: i32 = 384;
/// Where the world edition keeps its cells, and how many bytes they take.
pub const WORLD_ADDRESS: u16 = 0x6000;
pub const WORLD_BYTES: usize = (WORLD_WIDTH * WORLD_HEIGHT / 8) as usize;

/// The live cells, as x and y.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plane(pub BTreeSet<(i32, i32)>);

impl Plane {
    /// Reads rows of `.` and `O`.
    pub fn from_cells(text: &str) -> Self {
        let rows = text.lines().filter(|line| !line.starts_with('!')).zip(0..);
        let cells = rows.flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| (x, y)));
        Self(cells.map(|(x, y)| (x as i32, y)).collect())
    }

    pub fn from_memory(memory: &[u8]) -> Self {
        // Nearly all bytes are empty, so only the others' cells are looked at.
        let used = (0..).zip(memory).filter(|(_, byte)| **byte != 0);
        let all = used.flat_map(|(at, _)| {
            (0..8).map(move |bit| (at / WORLD_HEIGHT * 8 + bit, at % WORLD_HEIGHT))
        });
        let is_live = |&cell: &_| {
            let (byte, bit) = locate(cell);
            (memory[byte] & bit) != 0
        };
        Self(all.filter(is_live).collect())
    }

    pub fn to_memory(&self) -> Vec<u8> {
        let mut memory = vec![0; WORLD_BYTES];
        for (byte, bit) in self.0.iter().copied().map(locate) {
            memory[byte] |= bit;
        }
        memory
    }

    pub fn map(&self, change: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        Self(self.0.iter().map(|&(x, y)| change(x, y)).collect())
    }

    pub fn moved(&self, right: i32, down: i32) -> Self {
        self.map(|x, y| (x + right, y + down))
    }

    /// The top left corner of the box around the cells.
    pub fn corner(&self) -> (i32, i32) {
        let (xs, ys) = (self.0.iter().map(|cell| cell.0), self.0.iter().map(|cell| cell.1));
        (xs.min().unwrap_or(0), ys.min().unwrap_or(0))
    }

    pub fn size(&self) -> (i32, i32) {
        let ((left, top), (right, bottom)) = (self.corner(), self.map(|x, y| (-x, -y)).corner());
        (1 - right - left, 1 - bottom - top)
    }

    pub fn with_corner_at(&self, x: i32, y: i32) -> Self {
        let (left, top) = self.corner();
        self.moved(x - left, y - top)
    }

    pub fn centred(&self) -> Self {
        let (width, height) = self.size();
        self.with_corner_at((WORLD_WIDTH - width) / 2, (WORLD_HEIGHT - height) / 2)
    }

    pub fn successor(&self) -> Self {
        // Each count includes the cell itself.
        let mut counts = HashMap::new();
        for &(x, y) in &self.0 {
            for near in 0..9 {
                *counts.entry((x + near % 3 - 1, y + near / 3 - 1)).or_insert(0) += 1;
            }
        }
        counts.retain(|cell, count| *count == 3 || (*count == 4 && self.0.contains(cell)));
        Self(counts.into_keys().collect())
    }

    /// This generation and all that follow.
    pub fn generations(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |plane| Some(plane.successor()))
    }

    pub fn after(&self, generations: usize) -> Self {
        self.generations().nth(generations).expect("generations never end")
    }
}

/// A cell's byte in the world's memory, and its bit.
fn locate((x, y): (i32, i32)) -> (usize, u8) {
    ((x / 8 * WORLD_HEIGHT + y) as usize, 0x80 >> (x % 8))
}
