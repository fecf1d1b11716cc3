//! `FIGHTER ACTION`, as a timeline has it.

use super::lexer::lines;
use crate::bout::Input;
use crate::fight::{Order, Setup, Vocabulary, read_intent, read_switch};
use crate::text::{Error, Source, Words};

pub(super) fn read(words: &mut Words<'_>, setup: &Setup) -> Result<Input, Error> {
    let names = Vocabulary::of(setup);
    let by = names.fighter(words.next("a fighter, `set` or `end`")?)?;
    Ok(if words.accept("brain") {
        Input::Brain { by, is_on: read_switch(words)? }
    } else {
        Input::Order(Order { by, intent: read_intent(words, &names, &["brain"])? })
    })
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
