//! Refuses requests that come from the pages of other sites.
//!
//! Such a page could get here by a name of its own that resolves to this machine, or by opening the
//! socket. The `Host` header reveals the first, and `Origin` the second.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'";

/// Refuses a foreign request, and adds the security headers to the response to any other.
pub(super) async fn guard(
    State(listen_address): State<IpAddr>,
    request: Request,
    next: Next,
) -> Response {
    if !is_same_origin(request.headers(), listen_address) {
        return (
            StatusCode::FORBIDDEN,
            "Open the address that fragmind has printed.\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(CONTENT_SECURITY_POLICY),
    );
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

fn is_same_origin(headers: &HeaderMap, listen_address: IpAddr) -> bool {
    let Some(host) = headers.get(header::HOST) else {
        return false;
    };
    let Ok(authority) = Authority::try_from(host.as_bytes()) else {
        return false;
    };
    let expected_origin = format!("http://{authority}");
    names_this_server(authority.host(), listen_address)
        && headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| *origin == expected_origin)
}

fn names_this_server(host: &str, listen_address: IpAddr) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => {
            address.is_loopback() || address == listen_address || listen_address.is_unspecified()
        }
        Err(_) => host.eq_ignore_ascii_case("localhost"),
    }
}
