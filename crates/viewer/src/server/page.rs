//! The page's three files, which `build.rs` bundles and the binary embeds.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! build_output {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// The error of a build in which npm could not bundle the page.
#[derive(Debug, thiserror::Error)]
#[error(
    "this fragmind was built without the viewer's page, because {cause}. Install Node.js 20.19 or \
     later with npm, and then build again: in a checkout, after `cargo clean --release -p \
     fragmind-viewer`; otherwise with `cargo install --force`. `play --report` works without it"
)]
pub struct PageNotBuilt {
    /// The build script reported this failure.
    pub cause: &'static str,
}

pub(super) fn check() -> Result<(), PageNotBuilt> {
    match build_output!("problem.txt") {
        "" => Ok(()),
        cause => Err(PageNotBuilt { cause }),
    }
}

pub(super) fn routes<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let file = |content_type: &'static str, contents: &'static str| {
        get(async move || ([(header::CONTENT_TYPE, content_type)], contents))
    };
    Router::new()
        .route(
            "/",
            file("text/html; charset=utf-8", build_output!("index.html")),
        )
        .route(
            "/viewer.js",
            file("text/javascript; charset=utf-8", build_output!("viewer.js")),
        )
        .route(
            "/viewer.css",
            file("text/css; charset=utf-8", build_output!("viewer.css")),
        )
}
