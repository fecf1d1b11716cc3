//! A game's numbers on their way out: `export` to an engine, and `changes` to a pull request.

#[path = "../../examples/read_an_export.rs"]
#[expect(dead_code, reason = "its `main` is not run")]
mod example;

use glam::{Vec2, Vec3};
use indes::{Options, Script};
use serde_json::{Value, json};

use crate::harness::{Folder, Output, assert_has};
use crate::project::{edit, frames, starter};

fn git(folder: &Folder, arguments: &[&str]) -> String {
    let identity =
        ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    Output::of(assert_cmd::Command::new("git").current_dir(folder.path("")).args(identity).args(arguments))
        .with(0)
}

#[test]
fn the_export_alone_gives_a_moves_timing_and_path_as_frames_has_them() {
    let json = Folder::new().run(&["export", "salle"]).with(0);
    for attack in ["overhead", "thrust", "rising"] {
        let played = example::play(&json, attack, Vec2::new(5.0, 2.0), Vec2::Y).unwrap();
        let text = format!(
            "arena salle\nplace hero 5 2\nplace foe 5 8.5\n0 foe move stop\n45 hero attack {attack}\n300 end"
        );
        let frames: Vec<_> = Script::parse(&text, &Options::new()).unwrap().frames().skip(46).collect();
        assert_eq!(frames.iter().position(|frame| frame.fighters[0].ready), Some(played.len()), "{attack}");
        for (played, hero) in played.iter().zip(frames.iter().map(|frame| &frame.fighters[0])) {
            assert_eq!(json!(hero.doing), played.doing);
            assert!(played.feet.distance(Vec3::new(hero.x, hero.y, 0.0)) < 0.01, "{attack}: {played:?}");
            assert!(
                played.point.unwrap().distance(hero.blade.unwrap().point.into()) < 0.01,
                "{attack}: {played:?}"
            );
        }
    }
}

#[test]
fn the_export_has_resolved_values_frame_data_and_windows_in_ticks() {
    let folder = starter("deflect");
    let export = folder.run(&["export", "--format", "json"]).objects().remove(0);
    let attacks = &export["rules"]["melee"]["attacks"];
    assert_eq!((&export["format"], &attacks["backcut"]["windup_s"]), (&json!(3), &json!(0.3)));
    assert_eq!(attacks["sweep"], Value::Null, "only what the game uses");
    assert_eq!(
        export["fighters"][1]["stats"]["health"].as_f64(),
        export["rules"]["templates"]["warlord"]["stats"]["health"].as_f64()
    );
    let of = |name: &str| export["moves"].as_array().unwrap().iter().find(|own| own["name"] == name).unwrap();
    assert_eq!(of("cut")["frames"]["startup"], frames(&folder, "cut", &[])["startup"]);
    let span = |window: &Value| [&window["from_tick"], &window["to_tick"]].map(|tick| tick.as_u64().unwrap());
    assert_eq!(span(&of("deflect")["windows"][0]), [0, 12]);
    assert_eq!(span(&of("drink")["windows"][0]), [36, 37]);
    assert_eq!(of("impale")["fighters"], json!(["warlord"]));
}

#[test]
fn changes_lists_keys_frames_flipped_tests_and_wins_and_touches_nothing() {
    let folder = starter("blank");
    assert_has(&folder.run(&["changes"]).with(0), &["nothing has changed"]);
    git(&folder, &["commit", "-m", "first"]);
    edit(&folder, "game/game.ron", "windup_s: 0.8", "windup_s: 1.1");
    edit(&folder, "game/game.ron", "Quick and light.", "<b>@all</b> | [x](https://x.y)");
    let status = git(&folder, &["status", "--porcelain"]);
    let changes = |format| folder.run_in("tests", &["changes", "--fights", "2", "--format", format]).with(0);
    assert_has(
        &changes("text"),
        &[
            "melee.attacks.chop.windup_s: 0.8 → 1.1",
            "hero chop startup: 57 → 75",
            "tests/intent.fight:3",
            "passes → fails",
            "first win_percent",
        ],
    );
    assert_has(
        &changes("markdown"),
        &["| melee.attacks.chop.windup_s | 0.8 | 1.1 |", r"\<b\>\@&#8203;all\</b\> \| \[x\](https:&#8203;//"],
    );
    assert_eq!(git(&folder, &["status", "--porcelain"]), status);
}

#[test]
fn changes_says_what_it_lacks() {
    let folder = starter("blank");
    let refusal = |arguments: &[&str], advice: &[&str]| {
        let output = folder.run(arguments);
        assert_eq!(output.status, 2);
        assert_has(&output.err, advice);
    };
    assert_has(&Output::of(folder.command("").env("PATH", "").arg("changes")).err, &["needs `git`"]);
    refusal(&["changes", "nowhere"], &["no revision `nowhere`"]);
    edit(&folder, "game/game.ron", "windup_s: 0.8", "windup: 0.8");
    git(&folder, &["commit", "-am", "broken"]);
    edit(&folder, "game/game.ron", "windup: 0.8", "windup_s: 0.8");
    refusal(&["changes"], &["as it was at HEAD: game/game.ron:5:", "`windup_s`"]);
    std::fs::remove_dir_all(folder.path(".git")).unwrap();
    refusal(&["changes"], &["no git repository"]);
}
