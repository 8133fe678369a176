//! The world edition's library: each pattern does what it says, and is stamped as it is drawn.

use std::fs;

use super::plane::{Plane, WORLD_HEIGHT, WORLD_WIDTH};
use super::world_desk::{colony, finish, keep_colony, look, message, paused_with, press};
use crate::support::Scratch;

const GLIDER_CELLS: usize = 5;

struct Pattern {
    name: String,
    does: String,
    check: String,
    cells: Plane,
}

/// The patterns, in the order of the list.
fn library() -> Vec<Pattern> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/patterns/library");
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|suffix| suffix == "cells"));
    paths.sort();
    let read = |path| {
        let text = fs::read_to_string(path).unwrap();
        let field = |key| text.lines().find_map(|line| line.strip_prefix(key)).unwrap().to_owned();
        let (name, does, check) = (field("!Name: "), field("!Does: "), field("!Check: "));
        Pattern { name, does, check, cells: Plane::from_cells(&text) }
    };
    paths.iter().map(read).collect()
}

/// The first generation that has the start's shape again, and how far that has moved.
fn period(start: &Plane) -> Option<(i32, (i32, i32))> {
    let (left, top) = start.corner();
    let mut later = (0..100).zip(start.generations()).skip(1);
    let (period, again) = later.find(|(_, plane)| plane.with_corner_at(left, top) == *start)?;
    Some((period, (again.corner().0 - left, again.corner().1 - top)))
}

/// The population of each generation below `limit`. Looking only around the cells that have just
/// changed keeps this quick for thousands of generations.
fn populations(start: &Plane, limit: usize) -> Vec<usize> {
    // Gliders cover a quarter of `limit`, in any direction.
    let side = limit / 2 + 100;
    let (mut live, mut counts) = (vec![false; side * side], vec![0_i8; side * side]);
    let block = [0, 1, 2, side, side + 1, side + 2, 2 * side, 2 * side + 1, 2 * side + 2];
    let near = |cell: usize| block.map(|offset| cell + offset - side - 1);
    let index = |&(x, y): &(i32, i32)| (side / 2 + y as usize) * side + side / 2 + x as usize;
    let mut changes: Vec<_> = start.0.iter().map(index).collect();
    let mut population = 0_usize;
    let next_population = |_| {
        for &cell in &changes {
            live[cell] = !live[cell];
            let change = if live[cell] { 1 } else { -1 };
            population = population.wrapping_add_signed(change.into());
            near(cell).into_iter().for_each(|other| counts[other] += change);
        }
        // Each count includes the cell itself.
        let will_change =
            |&cell: &usize| live[cell] != (counts[cell] == 3 || (counts[cell] == 4 && live[cell]));
        changes = changes.iter().flat_map(|&cell| near(cell)).filter(will_change).collect();
        changes.sort_unstable();
        changes.dedup();
        population
    };
    (0..limit).map(next_population).collect()
}

/// The generation from which the population repeats every two, if that is before `limit`.
fn settles_at(start: &Plane, limit: usize) -> usize {
    let counts = populations(start, limit);
    (0..limit - 2).rfind(|&n| counts[n] != counts[n + 2]).map_or(0, |last| last + 1)
}

#[test]
fn each_pattern_does_what_it_claims() {
    let library = library();
    assert!(library.len() >= 20);
    for Pattern { name, does, check, cells } in library {
        let words: Vec<_> = check.split([' ', ',']).collect();
        let numbers: Vec<i32> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let steps = numbers[0] as usize;
        if does.ends_with(" steps") {
            assert!(does.ends_with(&format!(" {steps} steps")), "{name} says: {does}");
        }
        match (words[0], &numbers[1..]) {
            ("period", []) => assert_eq!(period(&cells), Some((numbers[0], (0, 0))), "{name}"),
            ("period", &[x, y]) => assert_eq!(period(&cells), Some((numbers[0], (x, y))), "{name}"),
            ("dies", []) => {
                let end = cells.generations().take(1000).position(|plane| plane.0.is_empty());
                assert_eq!(end, Some(steps), "{name}");
            }
            ("settles", []) => assert_eq!(settles_at(&cells, steps + 100), steps, "{name}"),
            ("gun", []) => {
                for (shots, plane) in cells.generations().step_by(steps).take(4).enumerate() {
                    assert!(plane.0.is_superset(&cells.0), "{name}");
                    assert_eq!(plane.0.len(), cells.0.len() + shots * GLIDER_CELLS, "{name}");
                }
            }
            ("puffer", &[x, y]) => {
                let (early, late) = (cells.after(5 * steps), cells.after(15 * steps));
                let front = |plane: &Plane, periods| {
                    let mut front = plane.moved(-x * periods, -y * periods);
                    front.0.retain(|cell| cell.0 >= 0);
                    front
                };
                assert!(!front(&early, 5).0.is_empty(), "{name}");
                assert_eq!(front(&early, 5), front(&late, 15), "{name}");
                assert!(late.0.len() > early.0.len(), "{name} leaves nothing behind");
            }
            _ => panic!("{name} has an unknown check: {check}"),
        }
    }
}

#[test]
fn each_pattern_is_described_and_stamped_in_all_eight_orientations() {
    for (index, pattern) in library().iter().enumerate() {
        let dir = Scratch::new();
        let run = press(paused_with(&dir, &Plane::default()), &["l"]);
        let mut run = look(press(run, &vec!["{down}"; index]), "list");
        run = press(run, &["\n"]);
        // The pattern that is shown is in the world as a stamp would put it.
        let keys = ["t", "t", "t", "m", "t", "t", "t", "m"];
        for (n, key) in keys.iter().enumerate() {
            run = press(keep_colony(run, &n.to_string()), &[key]);
        }
        finish(run, &["t", " ", "{stop}"]);

        assert_eq!(message(&dir, "list"), pattern.does);
        let turned = |plane: &Plane| plane.map(|x, y| (-y, x));
        let shape = |plane: &Plane| plane.with_corner_at(0, 0);
        let mut expected = pattern.cells.clone();
        for (n, key) in keys.iter().enumerate() {
            assert_eq!(shape(&colony(&dir, &n.to_string())), shape(&expected), "{}", pattern.name);
            expected = if *key == "t" { turned(&expected) } else { expected.map(|x, y| (-x, y)) };
        }
        assert_eq!(shape(&colony(&dir, "end")), shape(&turned(&expected)), "{}", pattern.name);
    }
}

#[test]
fn showing_a_pattern_over_a_colony_changes_nothing() {
    let all = (200..300).flat_map(|x| (150..250).map(move |y| (x, y)));
    let start = Plane(all.filter(|(x, y)| (x + y) % 2 == 0).collect());
    let dir = Scratch::new();
    finish(paused_with(&dir, &start), &["l", "\n", "t", "{right}", "m", "l", "\n", "{stop}"]);
    assert_eq!(colony(&dir, "end"), start);
}

#[test]
fn a_click_stamps_as_often_as_wanted_and_the_edges_clip_or_wrap() {
    let glider = &library()[0].cells;
    // The whole world is in view at two cells a pixel, and the pattern's middle is at the pointer.
    let stamps = [glider.moved(-1, -1), glider.moved(99, 39)];
    for wrap in [false, true] {
        let dir = Scratch::new();
        let run = paused_with(&dir, &Plane::default()).args(["--mouse", "1"]);
        let run = press(run, &["-", "-", "-", "-", if wrap { "w" } else { "x" }, "l", "\n"]);
        let click = "Frames(20), Mouse(0, 0, [Left]), Frames(3), Mouse(0, 0, []), Frames(20)";
        let run = run.steps(format!("Mouse(-320, -200, []), {click}, Mouse(50, 20, []), {click}"));
        finish(run, &["{stop}"]);

        let mut expected = Plane(&stamps[0].0 | &stamps[1].0);
        expected.0.retain(|&(x, y)| wrap || (x >= 0 && y >= 0));
        let expected = expected.map(|x, y| (x.rem_euclid(WORLD_WIDTH), y.rem_euclid(WORLD_HEIGHT)));
        assert_eq!(colony(&dir, "end"), expected);
    }
}
