//! The classic edition of Life, played through the keyboard and watched on the screen.

mod editor;
mod files;
mod generations;
mod menu;
mod player;
mod simulator;
mod turbo;
mod world;
