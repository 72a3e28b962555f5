use super::kit::Tables;

fn found(tables: Tables) -> Vec<String> {
    tables
        .report()
        .problems()
        .iter()
        .map(|problem| format!("{} {}", problem.finding.code.name, problem.location()))
        .collect()
}

fn strike(cells: &[(&str, &str)]) -> Tables {
    Tables::blank()
        .row("cards", "strike", &[("plus_effects", "")])
        .row("cards", "strike", cells)
}

#[test]
fn each_mistake_gets_exactly_its_own_problem() {
    let rat = |cells| Tables::blank().row("enemies", "rat", cells);
    let heart = |cells| {
        Tables::blank()
            .row("relics", "ember_heart", &[("text", "")])
            .row("relics", "ember_heart", cells)
    };
    let crowd = "rat, ".repeat(33);
    for (tables, expected) in [
        (
            strike(&[("text", "Deal {dmg}.")]),
            "unknown-placeholder cards › strike › text",
        ),
        (
            strike(&[("text", "Gain {b}.")]),
            "idle-placeholder cards › strike › text",
        ),
        (
            strike(&[("effects", "damge 6")]),
            "unknown-keyword cards › strike › effects[0].op",
        ),
        (
            strike(&[("effects", "damage six")]),
            "wrong-type cards › strike › effects",
        ),
        (
            strike(&[("effects", "damage 6 x1001")]),
            "out-of-range cards › strike › effects[0].times",
        ),
        (
            strike(&[("effects", "damage 6; add_card bash 1001")]),
            "out-of-range cards › strike › effects[1].amount",
        ),
        (
            strike(&[("effects", "damage 6; add_card bsah")]),
            "missing-reference cards › strike › effects[1].card",
        ),
        (
            strike(&[("effects", r#"[{"op":"damage"},{"op":"apply"}]"#)]),
            "missing-value cards › strike › effects[1].status",
        ),
        (
            strike(&[("effects", "damage 6 >hand")]),
            "ignored-field cards › strike › effects[0].pile",
        ),
        (
            strike(&[("effects", "damage 6; draw -1")]),
            "no-effect cards › strike › effects[1].amount",
        ),
        (
            strike(&[("target", "self")]),
            "unaimed-effect cards › strike › target",
        ),
        (
            strike(&[("rarity", "mythic")]),
            "unusual-keyword cards › strike › rarity",
        ),
        (strike(&[("draft", "yes")]), "missing-starter cards"),
        (
            Tables::blank().card("lost", "add_card lost", &[("rarity", "special")]),
            "unobtainable cards › lost › rarity",
        ),
        (
            rat(&[("hp_min", "30")]),
            "reversed-range enemies › rat › hp_max",
        ),
        (rat(&[("moves", "")]), "missing-value enemies › rat › moves"),
        (
            rat(&[("moves", "Bite (0): damage 1")]),
            "impossible-moves enemies › rat › moves",
        ),
        (
            rat(&[("moves", "Bite: damage 1 | Nap (0):")]),
            "unused-move enemies › rat › moves[1].weight",
        ),
        (
            rat(&[("moves", "Hex: apply vulnerable 1")]),
            "fleeting-vulnerable enemies › rat › moves[0].effects[0].amount",
        ),
        (
            rat(&[("first_move", "Bit")]),
            "missing-reference enemies › rat › first_move",
        ),
        (
            rat(&[("starts_with", r#"[{"op":"block","status":"weak"}]"#)]),
            "unknown-keyword enemies › rat › starts_with[0].op",
        ),
        (
            Tables::blank().enemy("ghost", 5, "Boo:", &[]),
            "unused-enemy enemies › ghost › id",
        ),
        (
            heart(&[("trigger", "")]),
            "no-effect relics › ember_heart › trigger",
        ),
        (
            heart(&[("trigger", "pickup"), ("effects", "block 3")]),
            "no-effect relics › ember_heart › effects[0].op",
        ),
        (
            Tables::blank().row("encounters", "rat_swarm", &[("pool", "elite")]),
            "empty-pool encounters",
        ),
        (
            Tables::blank().row("encounters", "rat_swarm", &[("enemies", &crowd)]),
            "out-of-range encounters › rat_swarm › enemies",
        ),
        (
            Tables::blank().setting("fight_gold_min", "21"),
            "reversed-range settings › fight_gold_min › value",
        ),
        (
            Tables::blank()
                .setting("floors", "2")
                .setting("treasure_row", "0"),
            "out-of-range settings › floors › value",
        ),
        (
            Tables::blank().row("acts", "cellar", &[("settings", "floors=8")]),
            "no-effect acts › cellar › settings",
        ),
        (
            strike(&[("text", ""), ("effects", "apply chill 1")]).row("statuses", "chill", &[]),
            "no-effect statuses › chill › hooks",
        ),
        (
            Tables::blank().setting("starting_relics", "ember_heart, nope"),
            "missing-reference settings › starting_relics › value[1]",
        ),
    ] {
        assert_eq!(found(tables), [expected]);
    }
}

#[test]
fn typed_numbers_are_compared_with_the_effects() {
    for (text, effects, contradicts) in [
        ("Deal 6 damage.", "damage 6", false),
        ("Deal 7 damage.", "damage 6", true),
        ("Deal 5 damage. Gain 6 block.", "damage 6; block 5", true),
        ("Deal {d} damage 2 times.", "damage 6 x3", true),
        ("Deal 3 damage 2 times.", "damage 3 x2", false),
        ("Apply 2 Weak.", "apply weak 1", true),
        ("Heal 5 HP. Lose 2 HP.", "heal 5; lose_hp 2", false),
        ("Verursache 7 Schaden.", "damage 6", true),
        ("Attackers take 3 damage.", "apply thorns 3", false),
        (
            "Deal {d}. It takes 50% more. Forged in 1066.",
            "damage 6",
            false,
        ),
    ] {
        let expected =
            Vec::from_iter(contradicts.then_some("text-contradicts-effects cards › strike › text"));
        let mut problems = found(strike(&[("text", text), ("effects", effects)]));
        problems.dedup();
        assert_eq!(problems, expected, "{text}");
    }
    let kept = Tables::blank().row("cards", "strike", &[("text", "Deal 6 damage.")]);
    assert_eq!(
        found(kept),
        ["text-contradicts-effects cards › strike › plus_text"]
    );
}

#[test]
fn what_the_rules_allow_raises_nothing() {
    let tables = Tables::blank()
        .card("token", "add_card inner", &[("rarity", "special")])
        .card("inner", "", &[("type", "status")])
        .row("relics", "cell", &[("energy", "1")])
        .row("statuses", "mark", &[])
        .card("hunt", "apply mark 1; block self.mark", &[("rarity", "common"), ("target", "self")])
        .row("enemies", "rat", &[("moves", "Spit (whatever): add_card token | Nap:"), ("first_move", "-1")])
        .row(
            "enemies",
            "rat",
            &[(
                "starts_with",
                r#"[{"op":"apply","amount":2,"times":1,"status":"weak","target":"","card":"","pile":""}]"#,
            )],
        );
    assert_eq!(found(tables), [""; 0]);
}
