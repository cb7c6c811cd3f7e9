//! Tests that a floor plan is sound SVG, and is known again when a rerun is about to replace it.

mod support;

use fragmind_check::{FloorPlan, is_plan};
use fragmind_testkit::MapBuilder;

/// Release 0.1.0 wrote this file. It has self-closing tags, and no checksum.
const RELEASED_PLAN: &str = include_str!("data/released_plan.svg");

fn plan_with_waypoint(name: &str) -> String {
    let room = MapBuilder::room([-256, -256, 0], [256, 256, 256]).spawn_point([0, 0, 0]);
    let venue = support::load(&room.waypoint(name, [100, 0, 0], name, &[]));
    let mut plan = FloorPlan::new(&venue);
    plan.draw_waypoints(&venue.level.waypoints);
    plan.to_svg()
}

fn is_recognised(contents: &str) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    is_plan(file.path())
}

#[test]
fn a_plan_is_recognised_until_it_is_edited() {
    let plan = plan_with_waypoint("a");
    assert!(is_recognised(&plan));
    assert!(!is_recognised(&plan.replace("spawn point", "my note")));
}

#[test]
fn a_plan_of_the_last_release_is_recognised() {
    assert!(is_recognised(RELEASED_PLAN));
}

#[test]
fn another_picture_is_not_taken_for_a_plan() {
    assert!(!is_recognised(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\">\n<rect x=\"1\"></rect>\n</svg>\n"
    ));
    assert!(!is_recognised(""));
}

/// SVG is XML, which unlike HTML has no elements that may be left open.
#[test]
fn every_element_is_closed() {
    let plan = plan_with_waypoint("a");
    for element in ["svg", "rect", "polyline", "circle", "text"] {
        let opened = plan.matches(&format!("<{element} ")).count();
        let closed = plan.matches(&format!("</{element}>")).count();
        assert!(opened > 0, "{element}");
        assert_eq!(opened, closed, "{element}");
    }
}

#[test]
fn markup_in_a_waypoints_name_stays_text() {
    let plan = plan_with_waypoint("<b>&");
    assert!(plan.contains(">&lt;b&gt;&amp;</text>"));
}
