//! Pictures that no [`View`](crate::View) can describe, on which each renderer is tested.

use super::{Axis, Cell, Label, Layout, Outline, Picture, Piece, Place, Step};
use crate::Mark;

/// Seven hexagons. X has a line through the middle, and one cell is blocked.
pub fn hexagons() -> Picture {
    let cells = cells(&[
        ("north-west", 1, 3),
        ("north-east", 3, 3),
        ("west", 0, 2),
        ("hive", 2, 2),
        ("east", 4, 2),
        ("south-west", 1, 1),
        ("south-east", 3, 1),
    ]);
    let hexagon = Outline::Polygon(vec![[0, 58], [50, 29], [50, -29], [0, -58], [-50, -29], [-50, 29]]);
    let rows = Axis::Labelled(["", "S", "", "N"].map(String::from).into());
    let mut layout = Layout::listed(Axis::unlabelled(5), rows, cells, hexagon);
    layout.labels = vec![Label { text: "sw".into(), x: 0, y: 0 }, Label { text: "se".into(), x: 4, y: 0 }];

    let mut picture = Picture::of_one_board(layout);
    picture.step = Step { x: 50, y: 87 };
    let line = vec![place(1, 1), place(2, 2), place(3, 3)];
    put(&mut picture, Mark::X, &line);
    put(&mut picture, Mark::O, &[place(0, 2)]);
    picture.contents_mut(place(0, 2)).last = true;
    picture.contents_mut(place(3, 1)).blocked = true;
    picture.lines.push(line);
    picture
}

/// Seven points: a triangle, with one path down its middle and one across it.
pub fn paths() -> Picture {
    let cells = cells(&[
        ("peak", 2, 3),
        ("wood", 1, 2),
        ("well", 2, 2),
        ("farm", 3, 2),
        ("mill", 0, 1),
        ("ford", 2, 1),
        ("port", 4, 1),
    ]);
    let mut layout = Layout::listed(Axis::unlabelled(5), Axis::unlabelled(4), cells, Outline::Point);
    layout.paths = vec![vec![[0, 1], [2, 3], [4, 1], [0, 1]], vec![[2, 3], [2, 1]], vec![[1, 2], [3, 2]]];
    layout.labels = vec![Label { text: "ford".into(), x: 2, y: 0 }];

    let mut picture = Picture::of_one_board(layout);
    put(&mut picture, Mark::X, &[place(2, 3), place(0, 1)]);
    put(&mut picture, Mark::O, &[place(3, 2)]);
    picture.contents_mut(place(3, 2)).last = true;
    picture.contents_mut(place(4, 1)).forbidden = Some("The port is shut.".into());
    picture
}

fn cells(list: &[(&str, i64, i64)]) -> Vec<Cell> {
    list.iter().map(|&(name, x, y)| Cell { name: name.into(), x, y, outline: 0 }).collect()
}

fn place(x: i64, y: i64) -> Place {
    Place { board: 0, x, y }
}

fn put(picture: &mut Picture, mark: Mark, places: &[Place]) {
    for &place in places {
        picture.contents_mut(place).pieces.push(Piece::of_mark(mark, None));
    }
}
