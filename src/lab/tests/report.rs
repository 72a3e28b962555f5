//! The report and its files.

use super::*;

#[test]
fn a_report_adds_up_and_is_the_same_on_any_number_of_threads() {
    for template in ["deck", "advanced"] {
        let tables = Tables::of(template);
        let batch = runs(12);
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| study(&batch, |lab| lab.report(&version(&tables), &mut |_| {})))
        };
        let report = on(1);
        let json = on(3).json();
        assert_eq!(report.json(), json);
        assert_eq!(
            report.summary,
            study(&batch, |lab| lab.summary(&version(&tables), &mut |_| {}))
        );
        let sum = |table: &str, of: &dyn Fn(&serde_json::Value) -> f64| {
            json["report"][table]
                .as_array()
                .unwrap()
                .iter()
                .map(of)
                .sum::<f64>()
                .round()
        };
        let number = |row: &serde_json::Value, name: &str| row[name].as_f64().unwrap_or_default();
        assert_eq!(
            sum("floors", &|row| 12.0 * number(row, "ended")),
            12.0 - report.summary.wins as f64
        );
        assert_eq!(
            sum("encounters", &|row| number(row, "deaths")),
            report.summary.losses as f64
        );
        assert_eq!(
            sum("encounters", &|row| number(row, "turns")
                * number(row, "fights")),
            (12.0 * report.summary.turns.mean).round()
        );
        assert!(
            sum("cards", &|row| number(row, "picked")) > 24.0
                && sum("cards", &|row| f64::from(
                    number(row, "picked") > number(row, "offered")
                )) == 0.0
        );
    }
}

#[test]
fn a_report_leaves_no_sheet_of_an_earlier_one_and_its_figures_are_numbers() {
    let tables = gamble(0);
    let folder = tempfile::tempdir().unwrap();
    for (batch, has_floors) in [
        (runs(2), true),
        (fights("blow", "doom", "greedy", 2), false),
    ] {
        let report = study(&batch, |lab| lab.report(&version(&tables), &mut |_| {}));
        report
            .write_sheets(
                folder.path(),
                &Home::at(folder.path().join("home")),
                Overwrite::Refuse,
            )
            .unwrap();
        assert_eq!(folder.path().join("report_floors.csv").exists(), has_floors);
    }
    let summary = std::fs::read_to_string(folder.path().join("report_summary.csv")).unwrap();
    assert!(
        summary.contains("\r\ngreedy,1,2,0,2,0,0,0,0,0.6576,70,1,"),
        "{summary}"
    );
}
