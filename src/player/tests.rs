//! The player, driven by the names of its controls.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{Event, PointerButton, TouchDeviceId, TouchId, TouchPhase};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::ExportOptions;
use crate::game::Game;
use crate::game::playable::{RunsFile, TesterRun};
use crate::game::replay::digest;
use crate::rule_sets::kit::Tables;
use crate::table::export::{Export, Format};

const LAPTOP: [f32; 2] = [1150.0, 660.0];
const PHONE: [f32; 2] = [430.0, 800.0];

/// Its files outlast the player, as a browser's storage outlasts a page.
#[derive(Clone, Default)]
struct Device {
    files: Rc<RefCell<BTreeMap<String, String>>>,
    is_full: bool,
    cannot_read_runs: bool,
}

impl Device {
    fn name_ending_in(&self, ending: &str) -> String {
        let files = self.files.borrow();
        files
            .keys()
            .find(|name| name.ends_with(ending))
            .unwrap()
            .clone()
    }
}

impl Host for Device {
    fn load(&self, name: &str) -> anyhow::Result<Option<String>> {
        anyhow::ensure!(
            !(self.cannot_read_runs && name.ends_with("-runs")),
            "in use"
        );
        Ok(self.files.borrow().get(name).cloned())
    }

    fn store(&self, name: &str, text: &str) -> anyhow::Result<()> {
        anyhow::ensure!(!self.is_full, "no room");
        self.files.borrow_mut().insert(name.into(), text.into());
        Ok(())
    }

    fn save_file(&self, name: &str, text: &str) -> anyhow::Result<String> {
        self.store(name, text).map(|()| name.into())
    }

    fn fresh_seed(&self) -> Seed {
        Seed::given_or_fresh(
            1 + self.files.borrow().values().map(String::len).sum::<usize>() as u64,
        )
    }

    fn art_root(&self) -> PathBuf {
        PathBuf::new()
    }

    fn language(&self) -> Option<String> {
        Some("de-AT".into())
    }
}

struct Tester(Harness<'static, Option<Window>>);

impl Tester {
    fn opens(tables: &Tables, device: &Device, size: [f32; 2]) -> Self {
        let export = Export {
            document: &tables.0,
            store: None,
            format: Format::Web,
            folder: "".as_ref(),
            game: &ExportOptions::default(),
        };
        let build = Build {
            version: 1,
            title: "Rats".into(),
            digest: digest(&tables.0),
            rules: with_game!(RuleSet::of(&tables.0), G => G::RULES_REVISION),
            language: None,
            content: export.content(),
        };
        let mut screen = Some(open(
            read_build(&serde_json::to_vec(&build).unwrap()).unwrap(),
            device.clone(),
        ));
        let show = move |ui: &mut Ui, window: &mut Option<Window>| match screen.take() {
            Some(screen) => *window = Some(Window::of(ui.ctx(), screen)),
            None => window.iter_mut().for_each(|window| (window.0)(ui)),
        };
        let mut tester = Self(
            Harness::builder()
                .with_size(size)
                .with_step_dt(0.5)
                .build_ui_state(show, None),
        );
        tester.0.run_steps(4);
        tester
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, text: &str) -> &mut Self {
        self.0
            .query_all_by_label_contains(text)
            .next_back()
            .expect(text)
            .click();
        self.0.run_steps(4);
        self
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.0.run_steps(12);
        self
    }

    fn tap(&mut self, text: &str) -> &mut Self {
        let pos = self
            .0
            .query_all_by_label_contains(text)
            .next()
            .expect(text)
            .rect()
            .center();
        let finger = |phase| Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(0),
            phase,
            pos,
            force: None,
        };
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.0
            .input_mut()
            .events
            .extend([button(true), finger(TouchPhase::Start)]);
        self.0.step();
        self.0.input_mut().events.extend([
            button(false),
            finger(TouchPhase::End),
            Event::PointerGone,
        ]);
        self.0.run_steps(4);
        self
    }

    fn assert_nothing_sticks_out(&self, [width, _]: [f32; 2]) {
        for node in self.0.query_all_by_role(egui::Role::Button) {
            assert!(
                node.rect().right() <= width + 0.5,
                "{:?}",
                node.accesskit_node().label()
            );
        }
    }
}

fn saved_runs(device: &Device) -> RunsFile {
    serde_json::from_str(&device.files.borrow()["Rats.runs"]).unwrap()
}

#[test]
fn a_run_outlasts_a_reload_and_is_saved_with_its_remark() {
    let tables = Tables::of("blank").setting("max_hp", "20");
    let device = Device::default();
    let mut tester = Tester::opens(&tables, &device, LAPTOP);
    tester.press(Key::Enter).press(Key::Num1).press(Key::E);
    assert!(tester.sees("Turn 2"));

    let mut tester = Tester::opens(&tables, &device, LAPTOP);
    assert!(tester.click("Continue").sees("Turn 2"));
    for _ in 0..30 {
        tester.press(Key::E);
    }
    assert!(tester.sees("You fell on floor 1"));
    tester.click("Save my runs").click("Remark 1");
    tester.0.get_by_label("Remark 1").type_text("Too hard");
    tester.0.run_steps(2);
    assert!(tester.click("Save the file").sees("Saved as Rats.runs"));
    let run = &saved_runs(&device).runs[0];
    assert_eq!(
        (run.remark.as_str(), run.recap.floor, &run.replay.content),
        ("Too hard", 1, &digest(&tables.0))
    );

    tester
        .click("Close")
        .click("Play again")
        .click("New run")
        .press(Key::Num1);
    tester
        .click("Menu")
        .click("Save my runs")
        .click("Save the file");
    let remarks: Vec<_> = saved_runs(&device)
        .runs
        .into_iter()
        .map(|run| run.remark)
        .collect();
    assert_eq!(remarks, ["Too hard", ""]);
}

#[test]
fn a_new_build_starts_afresh_and_keeps_the_runs_of_the_old_one() {
    let device = Device::default();
    Tester::opens(&Tables::of("blank"), &device, LAPTOP)
        .click("New run")
        .press(Key::Num1);
    let mut tester = Tester::opens(
        &Tables::of("blank").with("cards strike: cost=0"),
        &device,
        LAPTOP,
    );
    assert!(!tester.sees("Continue"));
    tester
        .click("New run")
        .press(Key::Num1)
        .press(Key::Escape)
        .click("Save my runs")
        .click("Save the file");
    let runs = saved_runs(&device).runs;
    assert!(runs.len() == 2 && runs[0].replay.content != runs[1].replay.content);
}

#[test]
fn on_a_phone_all_fits_and_a_first_tap_only_shows_a_card() {
    let tables = Tables::of("blank").setting("starting_deck", "defend x8");
    let mut tester = Tester::opens(&tables, &Device::default(), PHONE);
    tester.assert_nothing_sticks_out(PHONE);
    tester.tap("New run").assert_nothing_sticks_out(PHONE);
    tester
        .tap("Enter the fight")
        .assert_nothing_sticks_out(PHONE);
    assert!(tester.tap("Play Defend").sees("3/3 energy"));
    assert!(tester.tap("Play Defend").sees("2/3 energy"));
}

#[test]
fn it_starts_in_the_devices_language_and_can_change_it_in_a_run() {
    let tables = Tables::of("blank")
        .in_capitals("de")
        .with("translations _name: de=Deutsch");
    let mut tester = Tester::opens(&tables, &Device::default(), LAPTOP);
    assert!(
        tester.click("NEW RUN").press(Key::Num1).sees("END TURN") && tester.sees("DEAL 6 DAMAGE.")
    );
    assert!(
        tester
            .click("MENU")
            .click("English")
            .click("Back to the game")
            .sees("Deal 6 damage.")
    );
}

#[test]
fn a_device_that_keeps_nothing_says_so() {
    let device = Device {
        is_full: true,
        ..Device::default()
    };
    let mut tester = Tester::opens(&Tables::of("blank"), &device, LAPTOP);
    assert!(tester.click("New run").sees("cannot keep your runs"));
    assert!(
        tester
            .press(Key::Num1)
            .click("Menu")
            .click("Save my runs")
            .sees("Run 1: Not finished")
    );
}

#[test]
fn earlier_runs_that_cannot_be_read_are_not_written_over() {
    let tables = Tables::of("blank");
    let start_another = |device: &Device| {
        let mut tester = Tester::opens(&tables, device, LAPTOP);
        tester
            .click("New run")
            .click("Start a new one")
            .press(Key::Num1);
        tester
    };
    let device = Device::default();
    Tester::opens(&tables, &device, LAPTOP)
        .click("New run")
        .press(Key::Num1);
    start_another(&device);
    let name = device.name_ending_in("-runs");
    let before = device.files.borrow()[&name].clone();

    let tester = start_another(&Device {
        cannot_read_runs: true,
        ..device.clone()
    });
    assert!(tester.sees("cannot keep your runs"));
    assert_eq!(device.files.borrow()[&name], before);
}

#[test]
fn a_run_that_cannot_be_resumed_says_so_in_the_testers_language() {
    let tables = Tables::of("blank").in_capitals("de");
    let device = Device::default();
    Tester::opens(&tables, &device, LAPTOP)
        .click("NEW RUN")
        .press(Key::Num1);
    let name = device.name_ending_in("-run");
    let mut run: TesterRun = serde_json::from_str(&device.files.borrow()[&name]).unwrap();
    // A room cannot be chosen during a fight.
    run.replay.actions.extend_from_within(..);
    device
        .store(&name, &serde_json::to_string(&run).unwrap())
        .unwrap();

    let tester = Tester::opens(&tables, &device, LAPTOP);
    assert!(tester.sees("DISMISS") && !tester.sees("CONTINUE"));
}

#[test]
fn in_a_game_of_two_sides_the_bot_plays_the_other() {
    let device = Device::default();
    let mut tester = Tester::opens(&Tables::of("board"), &device, LAPTOP);
    tester.click("New run");
    for _ in 0..14 {
        tester.press(Key::E);
    }
    assert!(tester.sees("Turn ") && !tester.sees("Turn 1,") && !tester.sees("Turn 2,"));
}
