//! Boards that are not grids of squares. The bundled games are tested in a real terminal.

use noughts_core::picture::{Picture, Place, samples};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Camera, Overlay, Plan, draw};

const SIZES: [(u16, u16); 4] = [(60, 24), (44, 20), (24, 11), (18, 7)];

fn plan(picture: &Picture, (width, height): (u16, u16)) -> Plan {
    Plan::new(picture, Rect::new(0, 0, width, height), &mut Camera::default())
}

fn screen(picture: &Picture, size: (u16, u16), cursor: Option<Place>) -> String {
    let plan = plan(picture, size);
    let mut buffer = Buffer::empty(plan.area);
    draw(&mut buffer, picture, &plan, &Overlay { cursor, ..Overlay::default() }, false);
    let line = |y| (0..plan.area.width).map(|x| buffer[(x, y)].symbol()).collect::<String>();
    let lines: Vec<String> = (0..plan.area.height).map(|y| line(y).trim_end().to_owned()).collect();
    lines.join("\n")
}

fn at_each_size(picture: &Picture, cursor: Place) -> String {
    let titled = |size: (u16, u16)| format!("{}×{}\n{}", size.0, size.1, screen(picture, size, Some(cursor)));
    SIZES.map(titled).join("\n")
}

#[test]
fn hexagons() {
    insta::assert_snapshot!(at_each_size(&samples::hexagons(), Place { board: 0, x: 4, y: 2 }));
}

#[test]
fn paths() {
    insta::assert_snapshot!(at_each_size(&samples::paths(), Place { board: 0, x: 2, y: 1 }));
}

#[test]
fn a_click_on_a_cell_means_that_cell_at_every_size() {
    for picture in [samples::hexagons(), samples::paths()] {
        for size in SIZES {
            let plan = plan(&picture, size);
            assert_eq!(plan.cells().count(), 7);
            for (place, area) in plan.cells() {
                let middle = Position::new(area.x + area.width / 2, area.y + area.height / 2);
                assert_eq!(plan.place_at(middle), Some(place));
            }
        }
    }
}

#[test]
fn a_click_where_there_is_no_cell_means_none() {
    let plan = plan(&samples::paths(), SIZES[0]);
    let frame = plan.panes[0].frame;
    assert_eq!(plan.place_at(Position::new(frame.x + 2, frame.y + 2)), None);
}

#[test]
fn the_cursor_crosses_from_one_board_of_hexagons_to_the_next() {
    let mut picture = samples::hexagons();
    picture.boards.push(picture.boards[0].clone());
    picture.boards_in_a_row = 2;
    let plan = plan(&picture, (80, 24));
    let east = Place { board: 0, x: 4, y: 2 };
    let west_of_next = Place { board: 1, x: 0, y: 2 };
    assert_eq!(plan.step(&picture, east, 1, 0), Some(west_of_next));
    assert_eq!(plan.step(&picture, west_of_next, -1, 0), Some(east));
}
