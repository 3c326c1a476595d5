//! HTTP, WebSockets and seats.
