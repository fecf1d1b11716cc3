//! The bottom line: the keys that matter now, as many as fit.

use crate::play::{Command, KeyContext, View};
use crate::tui::keymap::KeyMap;
use crate::tui::pane::{Pane, width_of};
use crate::tui::playback::PlaybackState;
use crate::tui::theme::{self, bold, label};

type Hint<'a> = (&'static [Command], &'a str);

#[derive(Clone, Copy)]
pub struct KeyBar<'a> {
    pub view: &'a View,
    pub keys: &'a KeyMap,
    pub playback: PlaybackState,
    pub shows_result: bool,
    pub has_dummy: bool,
    pub has_saved_position: bool,
}

fn hints<'a>(bar: KeyBar<'a>) -> Vec<Hint<'a>> {
    use Command as C;
    let KeyBar { view, playback, .. } = bar;
    let only_if = |condition: bool, hint: Hint<'a>| condition.then_some(hint);
    let is_playback = !playback.is_live || playback.is_reviewing;
    let hints: Vec<Option<Hint<'a>>> =
        if playback.is_online && (bar.shows_result || playback.is_paused || playback.is_reviewing) {
            vec![
                only_if(playback.is_paused, (&[C::Pause], "play")),
                only_if(playback.can_rematch, (&[C::Restart], "rematch")),
                Some((&[C::Receipt], "receipt")),
                Some((&[C::SaveRecording], "save")),
                Some((&[C::Quit], "quit")),
            ]
        } else if bar.shows_result {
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
        } else {
            let offers = view.offers.iter().map(|offer| Some((offer.commands, offer.name.as_str())));
            let mut hints: Vec<_> = offers.collect();
            if view.context == KeyContext::Fighting {
                // In training these matter more than anything after the parry.
                let after_parry = view
                    .offers
                    .iter()
                    .position(|offer| [[C::Bash], [C::Dodge]].iter().any(|own| own == offer.commands));
                let at = after_parry.unwrap_or(hints.len());
                hints.splice(
                    at..at,
                    [
                        only_if(bar.has_saved_position, (&[C::LastPosition], "return")),
                        only_if(bar.has_dummy, (&[C::Drills], "dummy")),
                    ],
                );
                hints.extend([
                    Some((&[C::ForwardLeft, C::ForwardRight, C::BackLeft, C::BackRight][..], "diagonals")),
                    Some((&[C::Pause], "pause")),
                    only_if(!playback.is_online, (&[C::Arenas], "arenas")),
                ]);
            }
            hints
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
