//! The bottom line: the keys that matter now, as many as fit.

use crate::melee::Button;
use crate::tui::keymap::{Command, KeyMap};
use crate::tui::pane::{Pane, width_of};
use crate::tui::playback::PlaybackState;
use crate::tui::scene::Scene;
use crate::tui::theme::{self, bold, label};

type Hint<'a> = (&'static [Command], &'a str);

#[derive(Clone, Copy)]
pub struct KeyBar<'a> {
    pub scene: Scene<'a>,
    pub keys: &'a KeyMap,
    pub playback: PlaybackState,
    pub shows_result: bool,
    pub has_dummy: bool,
    pub has_saved_position: bool,
}

fn hints<'a>(bar: KeyBar<'a>) -> Vec<Hint<'a>> {
    use Command as C;
    let (KeyBar { scene, playback, .. }, viewer) = (bar, bar.scene.viewer);
    let only_if = |condition: bool, hint: Hint<'a>| condition.then_some(hint);
    let is_playback = !playback.is_live || playback.is_reviewing;
    let hints: Vec<Option<Hint<'a>>> = if bar.shows_result {
        vec![
            Some((&[C::Restart], "again")),
            Some((&[C::Arenas], "arenas")),
            Some((&[C::Tutorial], "tutorial")),
            Some((&[C::PreviousContact], "review")),
            Some((&[C::SaveRecording], "save")),
            Some((&[C::Quit], "quit")),
        ]
    } else if playback.is_paused || is_playback {
        vec![
            Some((&[C::Pause], if playback.is_paused { "play" } else { "pause" })),
            Some((&[C::TickBack, C::TickForward], "tick")),
            only_if(is_playback, (&[C::TakeOver], "take over")),
            only_if(playback.is_paused, (&[C::Punishes], "punishes")),
            Some((&[C::PreviousContact, C::NextContact], "contact")),
            only_if(bar.has_dummy, (&[C::SavePosition], "save position")),
            Some((&[C::Receipt], "receipt")),
            Some((&[C::Restart], "restart")),
            Some((&[C::SaveRecording], "save")),
            Some((&[C::SaveTest], "test")),
            Some((&[C::Contacts], "contacts")),
            only_if(!playback.is_live, (&[C::NextTarget], "view")),
            Some((&[C::Quit], "quit")),
        ]
    } else if scene.bind_of(viewer).is_some() {
        vec![
            Some((&[C::Wind], "wind")),
            Some((&[C::Displace], "displace")),
            Some((&[C::Withdraw], "withdraw")),
            Some((&[C::Pommel], "pommel")),
            Some((&[C::Grapple], "grapple")),
        ]
    } else if let Some(grapple) = scene.grapple_of(viewer) {
        let holds = grapple.holder == viewer;
        vec![
            only_if(holds, (&[C::Stab], "stab")),
            only_if(holds, (&[C::Absorb], "absorb")),
            only_if(!holds, (&[C::Escape], "escape")),
        ]
    } else {
        let has_shield = scene.fighter(viewer).fencer.shield.is_some();

        let (blades_meet, has_own_parry) =
            (scene.rules().melee.blades_meet, scene.has_own(viewer, Button::Parry));
        let own =
            |button, usual| scene.fight.move_for(viewer, button).map_or(usual, |(name, _)| name.as_str());
        vec![
            only_if(scene.weapon_in_reach(viewer).is_some(), (&[C::Grab], "pick up")),
            only_if(
                scene.has_grapples()
                    && scene.mark_of(viewer).is_some_and(|mark| scene.openness(mark).is_some()),
                (&[C::Grab], "grapple"),
            ),
            Some((&[C::Forward, C::Left, C::Back, C::Right], "move")),
            Some((&[C::Strike], "strike")),
            only_if(!scene.fighter(viewer).fencer.moveset.heavy.is_empty(), (&[C::Heavy], "heavy")),
            only_if(blades_meet, (&[C::GuardHigh, C::GuardLeft, C::GuardLow, C::GuardRight], "guard")),
            only_if(blades_meet || has_own_parry, (&[C::Parry], own(Button::Parry, "parry"))),
            only_if(bar.has_saved_position, (&[C::LastPosition], "return")),
            only_if(bar.has_dummy, (&[C::Drills], "dummy")),
            only_if(has_shield, (&[C::Bash], "bash")),
            Some((&[C::Dodge], own(Button::Dodge, "dodge"))),
            only_if(scene.setup().entrants.len() > 2, (&[C::NextTarget], "target")),
            only_if(blades_meet && !has_own_parry, (&[C::Beat], "beat")),
            Some((&[C::ForwardLeft, C::ForwardRight, C::BackLeft, C::BackRight], "diagonals")),
            Some((&[C::Pause], "pause")),
            Some((&[C::Arenas], "arenas")),
        ]
    };
    hints.into_iter().flatten().collect()
}

pub fn draw(pane: &mut Pane<'_>, bar: KeyBar<'_>) {
    pane.clear(theme::PANEL);
    let spans =
        |(commands, name): Hint<'_>| [bold(bar.keys.names(commands), theme::TEXT), label(format!(" {name}"))];
    // A small screen has no room in its title for the input mode and the speed.
    let mode = (pane.width() < 120)
        .then(|| label(format!("{}  ", bar.playback.speed().unwrap_or_else(|| bar.playback.input.into()))));
    let last: Vec<_> = mode.into_iter().chain(spans((&[Command::Help], "help "))).collect();
    let (room, gap) = (pane.width() - width_of(&last) - 2, if pane.width() < 120 { 2 } else { 3 });
    pane.right(0, last);
    let mut x = 1;
    for hint in hints(bar).into_iter().map(spans) {
        if x + width_of(&hint) <= room {
            x = pane.text(x, 0, hint) + gap;
        }
    }
}
