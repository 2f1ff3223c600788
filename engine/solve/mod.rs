//! Searches over the step rule: routes, distance fields, and the check and repair that make a level fair.

mod bucket_queue;
mod damage_graph;
mod dijkstra;
mod fairness;
mod flood_fill;
mod flow_field;
mod lookahead;
mod metrics;
mod move_graph;
mod random_walk;
mod repair;
mod rollout;
mod route;
mod search;
mod trap_repair;

pub use fairness::{Demands, Unfair, check};
pub(crate) use flood_fill::spread;
pub(crate) use flow_field::FlowField;
pub(crate) use lookahead::Lookahead;
pub use metrics::Figures;
pub use random_walk::expected_steps_in_tree;
pub use repair::{repair, repair_roughly};
pub(crate) use rollout::{RolloutSimulator, Trial};
pub use route::{DistanceField, Route, cheapest_route};
pub use search::{Search, Solver};
