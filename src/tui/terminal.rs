//! Taking over the terminal, and handing it back on every way out.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::event::{self, DisableFocusChange, EnableFocusChange, Event, KeyboardEnhancementFlags};
use crossterm::event::{PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whatever can wake the event loop.
#[derive(Debug)]
pub enum Signal {
    Terminal(Event),
    Saved(PathBuf),
    Suspend,
    Quit,
}

pub fn is_present() -> bool {
    io::stdout().is_terminal()
}

/// Asks for key releases without asking whether it can: terminals lie about that, and one that
/// stays silent would cost two seconds.
pub fn take() -> io::Result<()> {
    let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
    _ = execute!(io::stdout(), PushKeyboardEnhancementFlags(flags));
    Ok(())
}

/// The one teardown. The terminal may be gone, so no step's failure stops the next.
pub fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
        _ = execute!(
            io::stdout(),
            DisableFocusChange,
            style::SetAttribute(style::Attribute::Reset),
            LeaveAlternateScreen,
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
}

pub fn give_back_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
    }));
}

/// Stops until the shell brings the program back.
pub fn suspend() -> io::Result<()> {
    give_back();
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    take()
}

/// Input has a thread of its own, since reading from a closed terminal may never return.
pub fn listen(signals: &Sender<Signal>) -> io::Result<()> {
    let sender = signals.clone();
    std::thread::Builder::new().spawn(move || {
        while event::read().is_ok_and(|event| sender.send(Signal::Terminal(event)).is_ok()) {}
        _ = sender.send(Signal::Quit);
    })?;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
        let (mut caught, sender) = (
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?,
            signals.clone(),
        );
        std::thread::Builder::new().spawn(move || {
            for signal in &mut caught {
                _ = sender.send(if signal == SIGTSTP { Signal::Suspend } else { Signal::Quit });
            }
        })?;
    }
    Ok(())
}

/// Standard output, a whole frame at a time.
pub fn output() -> impl Write {
    io::BufWriter::with_capacity(1 << 17, io::stdout())
}
