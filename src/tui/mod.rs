//! The explorer. The only user of ratatui and crossterm.
//!
//! `runtime` owns the terminal and the threads, and turns what happens into updates. `app` applies
//! those updates to `state` and returns effects, with no I/O. `screen`, `views` and `dialogs` draw
//! that state.

mod app;
mod basic_colours;
mod canvas;
mod controls;
mod dialogs;
mod doors;
mod header;
mod keys;
mod layout;
mod lesson;
mod look;
mod picture;
mod runtime;
mod screen;
mod state;
mod tab;
#[cfg(test)]
mod tests;
mod theme;
mod views;
mod waiting;
mod widgets;

pub use runtime::{explore, restore_terminal};
