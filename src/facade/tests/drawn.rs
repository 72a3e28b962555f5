//! Pictures of cards, and playable builds.

use super::*;
use crate::table::export::{Delivery, ExportError};

struct Site(TempDir);

impl Site {
    /// The project has a red picture for its first card.
    fn of(tables: Tables) -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        let tables = tables.with("cards strike: art=art/red.png");
        Store::create(&site.path("My game"), &tables.0, None).unwrap();
        fs::create_dir(site.path("My game/art")).unwrap();
        let red = image::RgbImage::from_pixel(1024, 600, image::Rgb([255, 0, 0]));
        red.save(site.path("My game/art/red.png")).unwrap();
        site
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn export(&self, format: Format, options: ExportOptions) -> Result<Delivery, ExportError> {
        let project = Project::open(self.path("My game")).unwrap();
        let export = Export {
            document: project.document(),
            store: Some(&project.store),
            format,
            folder: &self.path("out"),
            game: &ExportOptions {
                players: Some(self.path("program/bin")),
                ..options
            },
        };
        export.write(&Home::at(self.path("home")), Overwrite::Refuse)
    }

    fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.path("out").join(name))
            .unwrap()
            .into_rgba8()
    }
}

#[test]
fn each_card_is_a_picture_at_300_dpi_and_what_does_not_fit_is_told() {
    let long = format!(
        "cards con: effects=block 1 | text={}",
        "Many words. ".repeat(60)
    );
    let site = Site::of(Tables::of("blank").with(&long));
    let delivery = site.export(Format::Png, ExportOptions::default()).unwrap();
    assert_eq!(delivery.warnings, ["cards/con_.png: its text does not fit"]);
    assert!(delivery.files.contains(&"cards/strike+.png".into()));
    let strike = site.picture("cards/strike.png");
    assert_eq!(strike.dimensions(), (750, 1050));
    assert_eq!(strike[(375, 350)].0, [255, 0, 0, 255]);
    assert_eq!(strike[(0, 0)].0[3], 0);
    let is_ink = |pixel: &&image::Rgba<u8>| pixel.0[..3].iter().all(|channel| *channel > 200);
    assert!(strike.pixels().skip(750 * 650).filter(is_ink).count() > 2000);
    let file = fs::File::open(site.path("out/cards/strike.png")).unwrap();
    let reader = png::Decoder::new(std::io::BufReader::new(file))
        .read_info()
        .unwrap();
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 11_811);

    let object = read(site.path("out/tabletop/decks.json"));
    let start = &object["ObjectStates"][0];
    assert_eq!(start["DeckIDs"].as_array().unwrap()[..2], [100, 100]);
    let sheet = &start["CustomDeck"]["1"];
    let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as u32);
    let picture = site.picture("tabletop/sheet-1.png");
    assert_eq!(picture.dimensions(), (400 * columns, 560 * rows));
    assert_eq!(picture[(200, 187)].0, [255, 0, 0, 255]);
    assert!(
        sheet["BackURL"]
            .as_str()
            .unwrap()
            .ends_with("/out/tabletop/back.png")
    );
}

#[test]
fn a_bleed_carries_the_border_on_and_a_cut_card_leaves_the_folder() {
    let site = Site::of(Tables::of("blank").with("cards spare: effects=block 1"));
    site.export(
        Format::Png,
        ExportOptions {
            bleed: 3.0,
            ..Default::default()
        },
    )
    .unwrap();
    let strike = site.picture("cards/strike.png");
    assert_eq!(strike.dimensions(), (820, 1120));
    assert_eq!(strike[(0, 0)], strike[(38, 500)]);

    let cards = site.path("My game/cards.data");
    let as_a_draft = fs::read_to_string(&cards)
        .unwrap()
        .replace("\"id\": \"spare\"", "\"id\": \"spare\", \"draft\": true");
    fs::write(cards, as_a_draft).unwrap();
    site.export(Format::Png, ExportOptions::default()).unwrap();
    assert!(!site.path("out/cards/spare.png").exists());
    assert!(
        site.export(
            Format::Png,
            ExportOptions {
                bleed: f32::NAN,
                ..Default::default()
            }
        )
        .is_err()
    );
}

#[test]
fn a_build_has_the_game_and_its_art_and_nothing_of_the_designers() {
    let site = Site::of(Tables::of("blank").with(
        "cards strike: notes=SECRET | own=SECRET
         cards later: name=SECRET | draft=true | art=art/SECRET.png",
    ));
    let refusal = site
        .export(Format::Web, ExportOptions::default())
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("run `scripts/build-web-player`")
    );

    fs::create_dir_all(site.path("program/web-player")).unwrap();
    fs::copy(
        site.path("My game/art/red.png"),
        site.path("My game/art/SECRET.png"),
    )
    .unwrap();
    for name in ["deckbench-player.js", "deckbench-player_bg.wasm"] {
        fs::write(site.path("program/web-player").join(name), name).unwrap();
    }
    let title = Some("<Rats> & co".into());
    let delivery = site
        .export(
            Format::Web,
            ExportOptions {
                title,
                ..Default::default()
            },
        )
        .unwrap();
    assert_eq!(
        delivery.files,
        [
            "index.html",
            "deckbench-player.js",
            "deckbench-player_bg.wasm",
            "game/game.json",
            "game/art/red.png"
        ]
    );
    let text = |name: &str| fs::read_to_string(site.path("out").join(name)).unwrap();
    assert!(
        !text("game/game.json").contains("SECRET") && text("game/game.json").contains("Strike")
    );
    assert!(text("index.html").contains("<title>&lt;Rats&gt; &amp; co</title>"));
    assert_eq!(site.picture("game/art/red.png").dimensions(), (512, 300));
}

#[test]
fn a_desktop_build_is_a_program_named_after_the_game() {
    let site = Site::of(Tables::of("blank"));
    let suffix = std::env::consts::EXE_SUFFIX;
    fs::create_dir_all(site.path("program/bin")).unwrap();
    fs::write(
        site.path(&format!("program/bin/deckbench-player{suffix}")),
        "the player",
    )
    .unwrap();
    site.export(Format::Desktop, ExportOptions::default())
        .unwrap();
    let program = site.path(&format!("out/My game{suffix}"));
    assert_eq!(fs::read(&program).unwrap(), b"the player");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&program.metadata().unwrap()) & 0o111,
        0o111
    );
}

#[test]
fn a_translation_that_does_not_fit_is_a_problem_on_its_cell() {
    let tables = Tables::of("blank").in_capitals("de");
    let long = "Viele Worte. ".repeat(60);
    let tables = tables.row("translations", "cards.strike.name", &[("de", &long)]);
    let report = checker(CheckContext::default()).check(&tables.0);
    let problems: Vec<_> = report
        .problems()
        .iter()
        .map(|problem| (problem.finding.code.name, problem.location()))
        .collect();
    assert_eq!(
        problems,
        [(
            "translation-overflow",
            "translations › cards.strike.name › de".to_owned()
        )]
    );
}
