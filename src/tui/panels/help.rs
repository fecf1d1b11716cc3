//! Every key, as it is really bound.

use crate::melee::Button;
use crate::play::{Command as C, Scene};
use crate::tui::keymap::KeyMap;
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
    (&[C::Receipt, C::Contacts, C::Panels], "receipt; contacts; panels"),
    (&[C::ZoomIn, C::ZoomOut, C::Overview], "zoom in; out; whole arena"),
    (&[C::RosterUp, C::RosterDown], "scroll the roster"),
    (&[C::NextTarget], "in playback: another's view"),
    (&[C::SaveRecording, C::SaveTest], "save a recording; a test"),
    (&[C::Suspend, C::Quit], "suspend; quit"),
];

/// What a row says in this game, if its keys do anything there.
fn in_this_game<'a>(commands: &[C], usual: &'a str, scene: Scene<'a>) -> Option<&'a str> {
    let (blades_meet, fencer) = (scene.rules().melee.blades_meet, &scene.fighter(scene.viewer).fencer);
    let own = |button| scene.fight.move_for(scene.viewer, button).map(|(name, _)| name.as_str());
    match commands.first() {
        Some(C::Parry) => own(Button::Parry).or(blades_meet.then_some(usual)),
        Some(C::Dodge) => own(Button::Dodge).or(Some(usual)),
        Some(C::Strike) if !blades_meet => Some("strike"),
        Some(C::GuardOff) if !blades_meet => Some("let go of a held move"),
        Some(C::Stand) if fencer.moveset.heavy.is_empty() && !blades_meet => None,
        Some(C::GuardHigh | C::Beat | C::Bash | C::Wind | C::Withdraw | C::Grapple) => {
            blades_meet.then_some(usual)
        }
        Some(C::Grab | C::Stab) => (blades_meet || scene.has_grapples()).then_some(usual),
        _ => Some(usual),
    }
}

pub fn draw(screen: &mut Pane<'_>, scene: Scene<'_>, keys: &KeyMap) {
    let pane = &mut screen.dialog(80, 23);
    for (x, column) in [(1, FIGHTING), (41, TOOLS)] {
        let mut rows: Vec<_> = column
            .iter()
            .filter_map(|&(commands, text)| Some((commands, in_this_game(commands, text, scene)?)))
            .collect();
        rows.pop_if(|(commands, _)| commands.is_empty());
        for (y, (commands, text)) in (1..).zip(rows) {
            let row = if commands.is_empty() {
                [theme::heading(text), label("")]
            } else {
                [bold(format!("{:<10} ", keys.names(commands)), theme::TEXT), label(text)]
            };
            pane.text(x, y, row);
        }
    }
}
