//! The spelling of a fighter's actions, read and written side by side so that the two agree.

use glam::Vec2;
use strum::VariantNames;

use super::lexer::lines;
use crate::basics::{FighterId, fold, look_up, suggest};
use crate::bout::Input;
use crate::fight::{Aim, Intent, Order, Setup};
use crate::text::{Error, Source, Word, Words, quote};

pub(super) fn fighter(word: &Word, setup: &Setup) -> Result<FighterId, Error> {
    setup.find_or_suggest(&word.name()).map_err(|message| word.span.error(message))
}

fn switch(words: &mut Words<'_>) -> Result<bool, Error> {
    let word = words.next("`on` or `off`")?;
    if word.is("on") || word.is("off") {
        Ok(word.is("on"))
    } else {
        Err(word.span.error("expected `on` or `off`"))
    }
}

/// Reads `FIGHTER ACTION`.
pub(super) fn read(words: &mut Words<'_>, setup: &Setup) -> Result<Input, Error> {
    let by = fighter(words.next("a fighter, `set` or `end`")?, setup)?;
    let verb = words.next("an action, such as `strike`")?;
    let intent = match fold(&verb.text).as_str() {
        "brain" => return Ok(Input::Brain { by, is_on: switch(words)? }),
        "move" => Intent::Move(words.next("a direction")?.choice("direction", &[])?),
        "turn" => Intent::Turn(words.next("`left`, `right` or `stop`")?.choice("way to turn", &[])?),
        "guard" if words.accept("off") => Intent::Guard(None),
        "guard" => Intent::Guard(Some(words.next("a guard")?.choice("guard", &["off"])?)),
        "target" if words.accept("next") => Intent::Target(Aim::Next),
        "target" if words.accept("off") => Intent::Target(Aim::Off),
        "target" => Intent::Target(Aim::At(fighter(words.next("a fighter, `next` or `off`")?, setup)?)),
        "consent" => Intent::Consent(fighter(words.next("a fighter")?, setup)?),
        "pvp" => Intent::Pvp(switch(words)?),
        "attack" => {
            let word = words.next("an attack")?;
            let found = look_up(&setup.rules.melee.attacks, "attack", &word.name());
            Intent::Attack(found.map_err(|fault| word.span.error(fault.message))?.0)
        }
        "use" => read_use(words, setup)?,
        bare => {
            use Intent::{
                Absorb, Bash, Beat, Displace, Dodge, Escape, Grapple, Heavy, Parry, Pickup, Pommel, Press,
                Square, Stab, Strike, Tilt, Wind, Withdraw,
            };
            let known = [
                Strike, Heavy, Parry, Beat, Dodge, Bash, Tilt, Square, Press, Wind, Displace, Withdraw,
                Pommel, Grapple, Stab, Absorb, Escape, Pickup,
            ];
            let unknown =
                || verb.span.error(suggest("action", &verb.text, Intent::VARIANTS.iter().chain(&["brain"])));
            known.into_iter().find(|intent| <&str>::from(intent) == bare).ok_or_else(unknown)?
        }
    };
    Ok(Input::Order(Order { by, intent }))
}

fn read_use(words: &mut Words<'_>, setup: &Setup) -> Result<Intent, Error> {
    const FURTHEST_M: f32 = 10_000.0;
    let (word, abilities) = (words.next("an ability")?, &setup.rules.abilities);
    let (ability, _) = abilities
        .get_key_value(&word.name())
        .ok_or_else(|| word.span.error(suggest("ability", &word.text, abilities.keys())))?;
    let at = if words.accept("at") {
        Some(Vec2::new(words.next("X and Y")?.number()?, words.next("Y")?.number()?))
    } else {
        None
    };
    if at.is_some_and(|at| at.abs().max_element() > FURTHEST_M) {
        return Err(words
            .line
            .error(format!("this point is out of range: X and Y are within {FURTHEST_M} m")));
    }
    Ok(Intent::Use { ability: ability.clone(), at })
}

/// Reads one `FIGHTER ACTION` on its own.
pub(crate) fn parse_input(text: &str, setup: &Setup) -> Result<Input, Error> {
    let whole = Source::new("<input>", text).whole();
    let lines = lines(&whole)?;
    let [line] = lines.as_slice() else {
        return Err(whole.error("expected one fighter and one action, as in `hero strike`"));
    };
    let mut words = line.reader();
    let input = read(&mut words, setup)?;
    words.finish().map(|()| input)
}

pub(super) fn write(intent: &Intent, setup: &Setup) -> String {
    let name = |id| quote(setup.name_of(id).as_str());
    let object = match intent {
        Intent::Move(footwork) => footwork.to_string(),
        Intent::Turn(turn) => turn.to_string(),
        Intent::Guard(Some(guard)) => guard.to_string(),
        Intent::Guard(None) | Intent::Target(Aim::Off) | Intent::Pvp(false) => "off".into(),
        Intent::Pvp(true) => "on".into(),
        Intent::Target(Aim::Next) => "next".into(),
        Intent::Target(Aim::At(other)) | Intent::Consent(other) => name(*other),
        Intent::Attack(name) | Intent::Use { ability: name, at: None } => quote(name.as_str()),
        Intent::Use { ability, at: Some(at) } => format!("{} at {} {}", quote(ability.as_str()), at.x, at.y),
        _ => return <&str>::from(intent).to_owned(),
    };
    format!("{} {object}", <&str>::from(intent))
}
