//! The built command, on temporary trees with a made-up home folder.
#![cfg(feature = "cli")]

mod baselines;
mod commands;
mod comparing;
mod fixing;
mod privacy;
mod sandbox;
#[cfg(unix)]
mod system;
