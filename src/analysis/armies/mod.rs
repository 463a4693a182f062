//! Questions about armies that are bought with points.
//!
//! | Module | Job |
//! |---|---|
//! | `prices` | Points, and what each kind costs |
//! | `army_key` | The key of a scenario that holds an army, and the kinds that it can have |
//! | `scoring` | An aim's figure with given armies |
//! | `candidates` | Every army for a budget, and those near one |
//! | `search` | Which armies are tried |
//! | `purchase` | The best army for a budget, or the cheapest that reaches a chance |
//! | `balance`, `duels`, `fair_costs` | Each kind against each other, and the costs that would make that fair |

mod army_key;
mod balance;
mod candidates;
mod duels;
mod fair_costs;
mod prices;
mod purchase;
mod scoring;
mod search;
#[cfg(test)]
mod tests;

pub use army_key::BATTLE_SIDES;
pub use balance::{Balance, BalanceRequest};
pub use duels::Chances;
pub use fair_costs::FairCost;
pub use prices::Points;
pub use purchase::{BoughtArmy, Purchase, PurchaseRequest};
