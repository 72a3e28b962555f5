mod bots;
mod checks;
mod fights;
mod kit;
mod properties;
mod runs;
mod text;
