//! What every request has to pass, and the headers that every response carries.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{
    address::PublicUrl,
    door::Entrance,
    error::{ApiError, Result},
    house::House,
};

pub async fn guard(
    State(house): State<Arc<House>>,
    ConnectInfo(entrance): ConnectInfo<Entrance>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if house.latch.bars(entrance) {
        let closed = ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "The host has closed the table to phones.");
        ([(header::CONNECTION, "close")], closed).into_response()
    } else if let Err(refusal) = check(&request, house.address.public.as_ref()) {
        refusal.into_response()
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    // The rest of the content security policy is in the client's page, which knows the hashes of its scripts.
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static("frame-ancestors 'none'"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn check(request: &Request, public: Option<&PublicUrl>) -> Result<()> {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase());
    let host = text(header::HOST).unwrap_or_default();
    if !host.parse().is_ok_and(|host| is_ours(&host, public)) {
        return Err(ApiError::forbidden(
            "fablehowl does not answer to this name. Use its IP address, or start it with this name in --public-url.",
        ));
    }
    let acts = !request.method().is_safe() || request.headers().contains_key(header::UPGRADE);
    // Browsers send an origin with all of these. A program that sends none cannot be tricked by a web page.
    if let Some(origin) = text(header::ORIGIN).filter(|_| acts)
        && origin != format!("http://{host}")
        && public.is_none_or(|url| url.origin != origin)
    {
        return Err(ApiError::forbidden(
            "This request comes from another site. Behind a proxy, start fablehowl with --public-url.",
        ));
    }
    Ok(())
}

/// Any other name may be someone else's, pointed at this machine to get around the browser's rules.
fn is_ours(authority: &Authority, public: Option<&PublicUrl>) -> bool {
    let host = authority.host();
    host == "localhost"
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || public.is_some_and(|url| url.host == host)
}
