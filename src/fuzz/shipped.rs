//! What comes back from outside the workbench: `content.json`, saves, kept runs, testers' files and
//! merges.

use super::damage::damaged;
use super::targets::{Sample, auto, session};
use crate::ExportOptions;
use crate::engine::{Rng, Seed};
use crate::game::playable::{Recap, RunsFile, TesterRun};
use crate::game::script::Scripted;
use crate::game::session::Script;
use crate::game::timeline::Timeline;
use crate::game::{Previews, Setup, stored};
use crate::lab::testers::SentRuns;
use crate::lab::{Batch, Lab, Progress, Version};
use crate::rule_sets::exported::ExportedGame;
use crate::table::export::{Export, Format};
use crate::table::{Table, conflict_markers, git, json};

const SETUP: &str = r#"{"seed":7,"bot":"random","cheats":true,"language":null,"level":0}"#;

impl Sample {
    pub fn content_file(&self, luck: &mut Rng, input: &mut String) {
        let export = Export {
            document: &self.document,
            store: None,
            format: Format::Json,
            folder: "".as_ref(),
            game: &ExportOptions::default(),
        };
        let mut texts = [json::pretty(&export.content()), SETUP.to_owned()];
        let chosen = &mut texts[luck.index(4) / 3];
        *chosen = damaged(chosen, chosen, luck);
        input.clone_from(chosen);
        let mut game = ExportedGame::open(texts[0].as_bytes(), texts[1].as_bytes());
        for _ in 0..20 {
            let reply: serde_json::Value =
                serde_json::from_str(&game.send(br#"{"cmd":"legal"}"#)).unwrap();
            let Some(command) = reply["legal"]
                .as_array()
                .and_then(|legal| luck.pick(legal.iter()))
            else {
                return assert!(reply["legal"].is_array() || reply["state"]["load_error"] != "");
            };
            assert!(
                game.send(command.to_string().as_bytes())
                    .contains(r#""error":"""#)
            );
        }
    }

    /// A refused one changes nothing, and one that is taken can be played on.
    pub fn save<G: Scripted + Previews>(&self, luck: &mut Rng, input: &mut String) {
        let mut game =
            session::<G>(&self.document, &self.report, &Setup::default(), "random", 5).unwrap();
        game.send(&auto(luck.index(60)));
        let Ok(save) = game.save() else { return };
        for _ in 0..10 {
            let before = game.save();
            *input = damaged(&save.to_string(), &save.to_string(), luck);
            game.send(&format!(r#"{{"cmd":"load","save":{input}}}"#));
            assert!(game.reply()["state"]["error"] == "" || game.save() == before);
            game.send(&auto(30));
        }
    }

    /// One that can be read can be shown, rewound and saved as a replay.
    pub fn kept_run<G: Scripted>(&self, luck: &mut Rng, input: &mut String) {
        let game = G::prepare(&self.document, &self.report, &self.replay.setup).unwrap();
        let actions = self.replay.actions.clone();
        let mut timeline = Timeline::new(self.replay.seed, None, actions, usize::MAX);
        timeline.play_all(&game).unwrap();
        let text = serde_json::to_string(&timeline).unwrap();
        for _ in 0..10 {
            *input = damaged(&text, &text, luck);
            if let Ok(mut timeline) = serde_json::from_str::<Timeline>(input)
                && timeline.play_all(&game).is_ok()
            {
                assert!(timeline.captions().count() >= timeline.taken());
                timeline.go_to(luck.index(timeline.recorded() + 1));
                if let Ok(state) = timeline.play_again(&game) {
                    timeline.longest_replay(&game, &state);
                }
            }
        }
    }

    pub fn runs_file(&self, luck: &mut Rng, input: &mut String) {
        let recap = Recap {
            floor: 3,
            offered: [("strike".into(), 2)].into(),
            picked: [("strike".into(), 1)].into(),
            ..Recap::default()
        };
        let run = TesterRun {
            remark: "Hard".into(),
            recap,
            replay: self.replay.clone(),
        };
        let text = serde_json::to_string(&RunsFile::new(self.document.schema.game, "A", vec![run]))
            .unwrap();
        *input = damaged(&text, &text, luck);
        let mut sent = SentRuns::default();
        match stored::parse("a.runs".as_ref(), input.as_bytes(), "a file of runs") {
            Ok(file) => sent.add_runs("a.runs", file, &self.document),
            Err(fault) => return assert!(fault.to_string().starts_with("a.runs")),
        }
        let setup = Setup::default();
        let batch = &Batch {
            setup,
            bot: "random".into(),
            games: 1,
            seed: Seed::FIXED,
        };
        let version = Version {
            document: self.document.clone(),
            problems: self.report.clone(),
        };
        let found = Lab {
            batch,
            progress: &Progress::default(),
        }
        .testers(&version, &sent, &mut |_| {})
        .unwrap();
        let counted: usize = found.groups.iter().map(|group| group.runs.len()).sum();
        assert_eq!(
            counted + found.skipped.len(),
            sent.runs.len() + sent.skipped.len()
        );
        found
            .groups
            .iter()
            .for_each(|group| drop(group.comparisons(&self.document)));
    }

    /// A merge that is refused leaves our file alone, and one with no conflict can be read.
    pub fn merge(&self, table: &Table, luck: &mut Rng, input: &mut String) {
        let base = table.to_text();
        let sides = [
            base.clone(),
            damaged(&base, &base, luck),
            damaged(&base, &base, luck),
        ];
        *input = sides[1..].join("\n=======\n");
        let folder = tempfile::tempdir().unwrap();
        let files = ["base", "ours", "theirs"].map(|name| folder.path().join(name));
        files
            .iter()
            .zip(&sides)
            .for_each(|(file, text)| std::fs::write(file, text).unwrap());
        let outcome = git::merge_files(table.schema, files.each_ref().map(|file| file.as_path()));
        let merged = std::fs::read_to_string(&files[1]).unwrap();
        match outcome {
            Ok(conflicts) if conflicts.is_empty() => {
                drop(Table::from_text(table.schema, "ours", &merged).unwrap())
            }
            Ok(_) => {
                assert!(conflict_markers::conflict_in("ours", &merged).is_some());
                for text in [damaged(&merged, &merged, luck), merged] {
                    if let Some(marked) = conflict_markers::MarkedFile::read(table.schema, &text) {
                        marked.resolved(&marked.usual_choices());
                    }
                }
            }
            Err(_) => assert_eq!(merged, sides[1]),
        }
    }
}
