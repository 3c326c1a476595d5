//! The one shape of every refusal.

use std::fmt::Display;

use axum::{
    Json,
    extract::{
        rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection},
        ws::rejection::WebSocketUpgradeRejection,
    },
    http::StatusCode,
    response::{IntoResponse, Response},
};
use fablehowl_campaign::{Failure, HistoryError};
use fablehowl_store::StoreError;
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = ApiError> = std::result::Result<T, E>;

#[derive(Debug, Serialize, ToSchema, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    #[serde(skip)]
    pub status: StatusCode,
    /// Ready to show.
    pub message: String,
    /// The GM may send the command again with `waive`.
    pub waivable: bool,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), waivable: false }
    }

    pub fn bad_input(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn no_seat() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "You have no seat at this table. Ask the GM for the invitation.")
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    /// Something went wrong on our side. Only the log is told the cause, which may quote the GM's secrets.
    pub fn fault(message: &str, cause: impl Display) -> Self {
        tracing::error!("{message} {cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{message} The host's terminal says more."))
    }

    fn rejected(status: StatusCode, reason: String) -> Self {
        match status {
            StatusCode::PAYLOAD_TOO_LARGE => Self::new(
                status,
                "That is too large. A portrait may be 1 MB, a backdrop or the picture of a place 4 MB, a wiki page 2 MB, and anything else 256 KB.",
            ),
            _ => Self::bad_input(reason),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused { message, waivable } => Self { waivable, ..Self::refused(message) },
            Failure::Forbidden(message) => Self::forbidden(message),
            Failure::History(error) => error.into(),
        }
    }
}

impl From<HistoryError> for ApiError {
    fn from(HistoryError(cause): HistoryError) -> Self {
        Self::fault("The campaign's log could not be read.", cause)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::DiskFull => Self::fault("The host's disk is full, so nothing was changed.", error),
            StoreError::Damaged => Self::fault("The host's database is damaged, so nothing was changed.", error),
            _ => Self::fault("The saved campaigns could not be reached.", error),
        }
    }
}

impl From<serde_json::Error> for ApiError {
    fn from(error: serde_json::Error) -> Self {
        Self::fault("Part of the campaign could not be read or written.", error)
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for ApiError {
            fn from(rejection: $rejection) -> Self {
                Self::rejected(rejection.status(), rejection.body_text())
            }
        }
    )*};
}

from_rejections!(BytesRejection, JsonRejection, PathRejection, QueryRejection, WebSocketUpgradeRejection);
