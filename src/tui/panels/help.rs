//! Every key, as it is really bound.

use crate::tui::keymap::{Command as C, KeyMap};
use crate::tui::pane::Pane;
use crate::tui::theme::{self, bold, label};

/// A row with no keys is a heading.
type Column = &'static [(&'static [C], &'static str)];

const FIGHTING: Column = &[
    (&[], "FIGHTING"),
    (&[C::Forward, C::Left, C::Back, C::Right], "step; it picks the attack"),
    (&[C::ForwardLeft, C::ForwardRight, C::BackLeft, C::BackRight], "step diagonally"),
    (&[C::Stand, C::Heavy], "stand still; heavy attack"),
    (&[C::Strike], "strike; again: feint, bind"),
    (&[C::GuardHigh, C::GuardLow, C::GuardLeft, C::GuardRight], "guard high low left right"),
    (&[C::GuardOff], "lower the guard"),
    (&[C::Parry], "parry from the guard"),
    (&[C::Beat], "beat a thrust aside"),
    (&[C::Dodge], "dodge"),
    (&[C::Bash, C::Tilt], "shield bash; tilt"),
    (&[C::Grab], "grapple or pick up"),
    (&[C::NextTarget, C::Lock], "next target; lock on, off"),
    (&[C::TurnLeft, C::TurnRight], "turn"),
    (&[C::Ability1, C::Ability9], "abilities, and those between"),
    (&[C::Flag, C::Consent], "PvP flag; consent"),
    (&[], "IN A BIND, IN A GRAPPLE"),
    (&[C::Wind, C::Displace], "wind; displace"),
    (&[C::Withdraw, C::Pommel], "withdraw; pommel"),
    (&[C::Grapple], "grapple"),
    (&[C::Stab, C::Absorb, C::Escape], "stab; absorb; escape"),
];

const TOOLS: Column = &[
    (&[], "LEARNING"),
    (&[C::Tutorial], "the tutorial: start here"),
    (&[C::Arenas], "choose an arena"),
    (&[C::Drills], "the dummy; skip a lesson"),
    (&[C::Punishes], "sure punishes from this tick"),
    (&[C::SavePosition, C::Positions, C::LastPosition], "position: save; list; return"),
    (&[], "TIME"),
    (&[C::Pause, C::Restart], "pause; restart"),
    (&[C::Slower, C::Faster], "slower, to 0.1x; faster"),
    (&[C::TickBack, C::TickForward], "a tick back; forward"),
    (&[C::PreviousContact, C::NextContact], "previous; next contact"),
    (&[C::SeekBack, C::SeekForward], "5 s back; forward"),
    (&[C::SeekStart, C::SeekEnd], "the start; the end"),
    (&[C::TakeOver], "take over from this tick"),
    (&[], "LOOKING AND KEEPING"),
    (&[C::Receipt, C::Contacts], "the full receipt; contacts"),
    (&[C::ZoomIn, C::ZoomOut, C::Overview], "zoom in; out; whole arena"),
    (&[C::RosterUp, C::RosterDown], "scroll the roster"),
    (&[C::NextTarget], "in playback: another's view"),
    (&[C::SaveRecording, C::SaveTest], "save a recording; a test"),
    (&[C::Suspend, C::Quit], "suspend; quit"),
];

pub fn draw(screen: &mut Pane<'_>, keys: &KeyMap) {
    let pane = &mut screen.dialog(80, 23);
    for (x, column) in [(1, FIGHTING), (41, TOOLS)] {
        for (y, &(commands, text)) in (1..).zip(column) {
            let row = if commands.is_empty() {
                [theme::heading(text), label("")]
            } else {
                [bold(format!("{:<10} ", keys.names(commands)), theme::TEXT), label(text)]
            };
            pane.text(x, y, row);
        }
    }
}
