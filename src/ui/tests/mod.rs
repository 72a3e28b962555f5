mod driver;
mod editing;
mod files;
mod playtest;
mod story;
