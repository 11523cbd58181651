//! The explorer without a terminal: keys go in, and screens come out as text.

mod behaviour;
mod driver;
mod forest;
mod lost_work;
mod play;
mod random_use;
mod screens;
mod small_screens;
mod study;
