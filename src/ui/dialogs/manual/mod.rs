//! The manual, which is built into the program.

mod page;

use egui::{Button, Ui, vec2};
use page::{Page, anchor};

use super::{Dialog, DialogOutcome, buttons};
use crate::rule_sets::RuleSet;
use crate::table::words::label;
use crate::ui::app::{App, Tab};
use crate::ui::balance::BalancePage;

/// A page as it is listed.
struct Entry {
    /// The heading that it stands under.
    group: &'static str,
    /// Its name in `docs`, without `.md`.
    file: &'static str,
    title: &'static str,
    text: &'static str,
}

macro_rules! pages {
    ($($group:literal { $($file:literal $title:literal,)+ })+) => {
        &[$($(Entry {
            group: $group,
            file: $file,
            title: $title,
            text: include_str!(concat!("../../../../docs/", $file, ".md")),
        },)+)+]
    };
}

/// In the order of a designer's jobs, as on the front page.
const PAGES: &[Entry] = pages! {
    "Start here" {
        "README" "Contents",
        "tutorial" "Tutorial",
        "installing" "Installing",
    }
    "Bring in your sheet" {
        "sheets" "Spreadsheets and paper",
        "rules-text" "Rules text",
    }
    "Make a card" {
        "editor" "The editor",
        "deck-game" "The deck game",
        "cookbook" "Cookbook",
        "language" "The effect language",
        "whole-game" "A whole game",
    }
    "Playtest" {
        "playtest" "The playtest",
    }
    "Balance" {
        "lab" "The balance lab",
        "profiles" "Profiles",
    }
    "Share" {
        "sharing" "Share it with testers",
        "translations" "Translations",
    }
    "Ship" {
        "files" "Saving and exporting",
        "runtime" "Put it in your game",
    }
    "Other rule sets" {
        "line-game" "The line game",
        "board-game" "The board game",
        "tournaments" "Tournaments",
    }
    "Reference" {
        "glossary" "Glossary",
        "problems" "Problems",
        "deck-fields" "Fields: deck",
        "line-fields" "Fields: line",
        "board-fields" "Fields: board",
        "formats" "File formats",
        "command-line" "The command line",
        "performance" "Performance",
    }
};

pub struct Manual {
    /// The page's place among [`PAGES`].
    at: usize,
    page: Page,
    /// The heading that is yet to be scrolled to; empty for the top.
    wanted: Option<String>,
}

impl Manual {
    /// `link` is as the pages write it, such as `lab.md#power`.
    fn at(link: &str) -> Option<Self> {
        let (file, heading) = link.split_once('#').unwrap_or((link, ""));
        let at = PAGES
            .iter()
            .position(|entry| Some(entry.file) == file.strip_suffix(".md"))?;
        Some(Self {
            at,
            page: Page::parse(PAGES[at].text),
            wanted: Some(heading.into()),
        })
    }

    /// Opens at the page for what is on screen.
    pub fn about_the_screen(app: &App) -> Option<Self> {
        Self::at(&link_for(app))
    }
}

fn link_for(app: &App) -> String {
    let document = app.context.workspace.document();
    let game = document.schema.game;
    let is_deck = RuleSet::of(document) == RuleSet::Deck;
    let table = match app.tab {
        Tab::Playtest if is_deck => return "playtest.md".into(),
        Tab::Playtest => return format!("{game}-game.md#at-the-table"),
        Tab::Balance => {
            return match app.balance.page {
                BalancePage::Crosstable | BalancePage::Tournaments => "tournaments.md".into(),
                BalancePage::Testers => "sharing.md#their-runs-come-back".into(),
                BalancePage::Loops => "lab.md#loops-and-stalls".into(),
                page => format!("lab.md#{}", anchor(page.name())),
            };
        }
        Tab::Table(table) => document[table].schema.name,
    };
    match table {
        "profiles" | "tournaments" | "translations" => format!("{table}.md"),
        "scenarios" => "lab.md#scenarios".into(),
        "loadouts" => "playtest.md#starting".into(),
        "settings" => format!("{game}-fields.md#settings"),
        _ if !is_deck => format!("{game}-game.md"),
        "cards" | "enemies" | "relics" | "encounters" => "editor.md".into(),
        "statuses" | "characters" => "language.md#rows".into(),
        "phrases" => "rules-text.md#teaching-it-your-own-sentences".into(),
        "events" => "whole-game.md#events-and-menus".into(),
        "levels" | "unlocks" => "whole-game.md#levels-and-unlocks".into(),
        "zones" => "whole-game.md#zones-orbs-queues-and-delayed-effects".into(),
        "card_types" | "rarities" | "keywords" => "whole-game.md#kinds-of-your-own".into(),
        _ => format!("whole-game.md#{}", anchor(&label(table))),
    }
}

impl Dialog for Manual {
    fn title(&self) -> String {
        "Manual".into()
    }

    fn width(&self) -> f32 {
        1080.0
    }

    fn show(&mut self, ui: &mut Ui, _: &mut App) -> DialogOutcome {
        let height = ui.ctx().content_rect().height() - 170.0;
        let area = |name| {
            egui::ScrollArea::vertical()
                .id_salt(name)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
        };
        let mut link = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(190.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                area("contents").show(ui, |ui| {
                    for (at, entry) in PAGES.iter().enumerate() {
                        if at == 0 || PAGES[at - 1].group != entry.group {
                            ui.add_space(if at == 0 { 0.0 } else { 10.0 });
                            ui.weak(entry.group);
                        }
                        let Entry { file, title, .. } = entry;
                        let button = Button::selectable(at == self.at, *title).right_text("");
                        if ui
                            .add(button.min_size(vec2(ui.available_width(), 0.0)))
                            .accessible_name(format!("Page {title}"))
                            .clicked()
                        {
                            link = Some(format!("{file}.md"));
                        }
                    }
                });
            });
            ui.add_space(10.0);
            ui.vertical(|ui| {
                area("page").animated(false).show(ui, |ui| {
                    ui.set_max_width(ui.available_width() - 14.0);
                    page::scroll_by_keys(ui, height);
                    let wanted = if ui.is_sizing_pass() {
                        None
                    } else {
                        self.wanted.take()
                    };
                    link = self.page.show(ui, wanted.as_deref()).or(link.take());
                });
            });
        });
        let here = format!("{}.md", PAGES[self.at].file);
        if let Some(next) = link.and_then(|link| {
            Self::at(&if link.starts_with('#') {
                here + &link
            } else {
                link
            })
        }) {
            *self = next;
        }
        buttons(ui, &[], false).fate()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_leads_somewhere(link: &str, from: &str) {
        let Manual { page, wanted, .. } =
            Manual::at(link).unwrap_or_else(|| panic!("{link}, in {from}"));
        let heading = wanted.unwrap();
        assert!(
            heading.is_empty() || page.anchors().any(|known| known == heading),
            "{link}, in {from}"
        );
    }

    #[test]
    fn every_link_of_the_manual_leads_to_a_page_and_a_heading() {
        for Entry { file, text, .. } in PAGES {
            for link in Page::parse(text).links() {
                let own_page = if link.starts_with('#') {
                    format!("{file}.md")
                } else {
                    String::new()
                };
                assert_leads_somewhere(&(own_page + link), file);
            }
        }
    }

    #[test]
    fn every_page_for_designers_is_listed_and_the_front_page_leads_to_it() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        for file in std::fs::read_dir(folder).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if !name.ends_with(".md") || name == "architecture.md" {
                continue;
            }
            assert!(Manual::at(&name).is_some(), "{name} is not in PAGES");
            assert!(
                name == "README.md" || PAGES[0].text.contains(&format!("]({name})")),
                "the front page has no link to {name}"
            );
        }
    }

    #[test]
    fn every_screen_has_its_page() {
        use crate::rule_sets::templates::TEMPLATES;
        use crate::table::store::Home;
        use crate::ui::dialogs::FileDialogs;
        use crate::ui::workspace::Workspace;

        let home = tempfile::tempdir().unwrap();
        let mut app = App::new(
            Home::at(home.path().to_owned()),
            None,
            FileDialogs::InWindow,
        );
        for template in TEMPLATES {
            app.adopt(Workspace::of_template(template));
            let tables: Vec<_> = template
                .document()
                .tables()
                .map(|(id, _)| Tab::Table(id))
                .collect();
            for tab in tables.into_iter().chain([Tab::Playtest, Tab::Balance]) {
                app.tab = tab;
                assert_leads_somewhere(&link_for(&app), template.name);
            }
        }
        for page in BalancePage::ALL {
            app.balance.page = page;
            assert_leads_somewhere(&link_for(&app), page.name());
        }
    }
}
