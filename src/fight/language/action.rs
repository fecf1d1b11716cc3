//! The spelling of a fighter's actions, read and written side by side so that the two agree.

use glam::Vec2;
use strum::VariantNames;

use super::Vocabulary;
use crate::basics::{Name, fold, look_up, suggest};
use crate::fight::{Aim, Intent, Setup};
use crate::text::{Error, Words, quote};

pub fn read_switch(words: &mut Words<'_>) -> Result<bool, Error> {
    let word = words.next("`on` or `off`")?;
    if word.is("on") || word.is("off") {
        Ok(word.is("on"))
    } else {
        Err(word.span.error("expected `on` or `off`"))
    }
}

/// `other_verbs` are the caller's own, which an error may suggest.
pub fn read_intent(
    words: &mut Words<'_>,
    names: &Vocabulary<'_>,
    other_verbs: &[&str],
) -> Result<Intent, Error> {
    let verb = words.next("an action, such as `strike`")?;
    Ok(match fold(&verb.text).as_str() {
        "move" => Intent::Move(words.next("a direction")?.choice("direction", &[])?),
        "turn" => Intent::Turn(words.next("`left`, `right` or `stop`")?.choice("way to turn", &[])?),
        "guard" if words.accept("off") => Intent::Guard(None),
        "guard" => Intent::Guard(Some(words.next("a guard")?.choice("guard", &["off"])?)),
        "target" if words.accept("next") => Intent::Target(Aim::Next),
        "target" if words.accept("off") => Intent::Target(Aim::Off),
        "target" => Intent::Target(Aim::At(names.fighter(words.next("a fighter, `next` or `off`")?)?)),
        "consent" => Intent::Consent(names.fighter(words.next("a fighter")?)?),
        "pvp" => Intent::Pvp(read_switch(words)?),
        "attack" => Intent::Attack(names.read_attack(words)?),
        "use" => read_use(words, names.setup)?,
        bare => {
            let unknown =
                || verb.span.error(suggest("action", &verb.text, Intent::VARIANTS.iter().chain(other_verbs)));
            Intent::BARE.into_iter().find(|intent| <&str>::from(intent) == bare).ok_or_else(unknown)?
        }
    })
}

impl Vocabulary<'_> {
    pub fn read_attack(&self, words: &mut Words<'_>) -> Result<Name, Error> {
        let word = words.next("an attack")?;
        let found = look_up(&self.setup.rules.melee.attacks, "attack", &word.name());
        Ok(found.map_err(|fault| word.span.error(fault.message))?.0)
    }
}

fn read_use(words: &mut Words<'_>, setup: &Setup) -> Result<Intent, Error> {
    let word = words.next("a move or an ability")?;
    let ability = setup.rules.usable(&word.name()).map_err(|fault| word.span.error(fault.message))?;
    let at = if words.accept("at") {
        Some(Vec2::new(words.next("X and Y")?.number()?, words.next("Y")?.number()?))
    } else {
        None
    };
    Intent::using(ability, at).map_err(|message| words.line.error(message))
}

pub fn spell_intent(intent: &Intent, setup: &Setup) -> String {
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
