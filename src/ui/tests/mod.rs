mod driver;
mod editing;
mod files;
mod playtest;
mod rewinding;
mod safety;
mod spreadsheet;
mod story;
