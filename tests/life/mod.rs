//! The editions of Life, played through the keyboard and watched on the screen.

mod editor;
mod files;
mod generations;
mod lite;
mod menu;
mod player;
mod simulator;
mod tiny;
mod turbo;
mod world;
