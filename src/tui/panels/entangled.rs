//! The bind and the grapple: where things stand, and the key for each way out.

use crate::basics::units::{Real, nearest_count};
use crate::melee::{Bind, Exit, Grapple};
use crate::play::{Command, Scene, spaced};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, length};
use crate::tui::theme::{self, bold, ink, label};

pub fn draw(pane: &mut Pane<'_>, scene: Scene<'_>, keys: &KeyMap) {
    let viewer = scene.viewer;
    if let Some((bind, side)) = scene.bind_of(viewer).and_then(|bind| Some((bind, bind.side_of(viewer)?))) {
        draw_bind(pane, scene, keys, bind, side);
    } else if let Some(grapple) = scene.grapple_of(viewer) {
        draw_grapple(pane, scene, keys, grapple);
    }
}

fn draw_bind(pane: &mut Pane<'_>, scene: Scene<'_>, keys: &KeyMap, bind: &Bind, side: usize) {
    let leverage = bind.leverage(side);
    pane.text(0, 0, [bold("BIND", theme::POISE)]);
    pane.right(0, [label("hilt → point")]);
    let width = length(pane.width() - 10);
    for (y, binder) in [(1, &bind.sides[side]), (2, &bind.sides[1 - side])] {
        let at = nearest_count(binder.along_m / binder.length_m * width.real()).min(width);
        let color = theme::fighter(scene, binder.id);
        pane.text(
            0,
            y,
            [
                theme::tag(scene, binder.id),
                ink(format!(" ┃{}", "━".repeat(at)), color),
                ink("✸", theme::POISE),
                ink("─".repeat(width - at), color),
            ],
        );
        pane.right(y, [label(format!("{:.2}m", binder.along_m))]);
    }
    let holder = match leverage {
        _ if leverage > 0.55 => bold("yours", theme::PLAYER),
        _ if leverage < 0.45 => bold("theirs", theme::FOE),
        _ => bold("even", theme::TEXT),
    };
    pane.text(0, 3, [label("leverage "), holder]);
    pane.right(3, [ink(format!("{:.0}:{:.0}", 100.0 * leverage, 100.0 * (1.0 - leverage)), theme::TEXT)]);
    pane.text(
        0,
        4,
        bind.sides[1 - side]
            .effort
            .map(|effort| theme::filled(format!(" they {}! ", effort.exit), theme::FOE)),
    );

    for (y, (command, exit)) in (5..).zip(Command::EXITS) {
        let is_good = bind.favours(side, exit, scene.world(), &scene.rules().melee);
        let need = match exit {
            Exit::Wind => "room, not weak",
            Exit::Displace => "leverage",
            Exit::Withdraw => "any time",
            Exit::Pommel => "when near",
            Exit::Grapple => "very near",
        };
        pane.text(
            0,
            y,
            [
                bold(keys.name(command), theme::TEXT),
                ink(format!(" {exit}"), if is_good { theme::PLAYER } else { theme::LABEL }),
            ],
        );
        pane.right(y, [label(need), if is_good { ink(" ✓", theme::PLAYER) } else { label(" ✗") }]);
    }
    let steps = [
        (&[Command::Forward][..], "gain leverage, close"),
        (&[Command::Left, Command::Right], "gain leverage"),
        (&[Command::Back], "leave"),
    ];
    for (y, (commands, effect)) in (10..).zip(steps) {
        pane.text(0, y, [bold(keys.names(commands), theme::TEXT)]);
        pane.right(y, [label(effect)]);
    }
}

fn draw_grapple(pane: &mut Pane<'_>, scene: Scene<'_>, keys: &KeyMap, grapple: &Grapple) {
    pane.text(0, 0, [bold("GRAPPLE", theme::MAGIC)]);
    pane.right(0, [theme::tag(scene, grapple.holder), label(" holds "), theme::tag(scene, grapple.held)]);
    pane.text(0, 1, [label("reached: "), ink(spaced(grapple.context), theme::TEXT)]);
    let action = grapple.action.map_or("holding".into(), |action| action.to_string());
    for (y, name, share, id) in [
        (3, action, grapple.action_progress(&scene.rules().melee), grapple.holder),
        (4, "struggle".into(), grapple.struggle, grapple.held),
    ] {
        pane.text(0, y, [label(name)]);
        pane.right(y, theme::bar(share, 14, theme::fighter(scene, id)));
    }
    let holder_keys = [(Command::Stab, "stab"), (Command::Absorb, "absorb"), (Command::Back, "let go")];
    let offers = if grapple.holder == scene.viewer {
        &holder_keys[..]
    } else {
        &[(Command::Escape, "escape: keep pressing")]
    };
    for (y, (command, effect)) in (6..).zip(offers) {
        pane.text(0, y, [bold(keys.name(*command), theme::TEXT), ink(format!(" {effect}"), theme::PLAYER)]);
    }
}
