//! Simulations: start one, ask after it until it is done, or cancel it.

use axum::{Json, response::NoContent};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{InCampaign, Routes};
use crate::{
    access::Gm,
    error::Result,
    extract::{Body, Path},
    simulations::{Simulation, SimulationRequest},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(simulate)).routes(routes!(simulation, cancel_simulation))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct OfSimulation {
    simulation: String,
}

/// Starts a simulation on a copy of the campaign as it stands, and answers as asking after it does.
#[utoipa::path(post, path = "/api/campaigns/{campaign}/simulations", params(InCampaign),
    request_body = SimulationRequest, responses((status = OK, body = Simulation)))]
async fn simulate(Gm(gm): Gm, Body(request): Body<SimulationRequest>) -> Result<Json<Simulation>> {
    request.check()?;
    let sandbox = gm.run(|hall, _| Ok(hall.sandbox())).await?;
    let id = gm.house.simulations.start(&gm.campaign, sandbox, request)?;
    Ok(Json(gm.house.simulations.ask_after(&gm.campaign, id).await?))
}

/// What it has found so far. The answer comes once it is done, or else in a quarter of a second.
#[utoipa::path(get, path = "/api/campaigns/{campaign}/simulations/{simulation}", params(InCampaign, OfSimulation),
    responses((status = OK, body = Simulation)))]
async fn simulation(Gm(gm): Gm, Path(of): Path<OfSimulation>) -> Result<Json<Simulation>> {
    Ok(Json(gm.house.simulations.ask_after(&gm.campaign, of.simulation).await?))
}

/// Stops a simulation and forgets it.
#[utoipa::path(delete, path = "/api/campaigns/{campaign}/simulations/{simulation}", params(InCampaign, OfSimulation),
    responses((status = NO_CONTENT)))]
async fn cancel_simulation(Gm(gm): Gm, Path(of): Path<OfSimulation>) -> NoContent {
    gm.house.simulations.cancel(&gm.campaign, of.simulation);
    NoContent
}
