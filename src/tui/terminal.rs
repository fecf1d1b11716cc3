//! Taking over the terminal, and handing it back on every way out.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

use crossterm::event::{self, DisableFocusChange, EnableFocusChange, Event, KeyboardEnhancementFlags};
use crossterm::event::{PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whatever can wake the event loop.
#[derive(Debug)]
pub enum Signal {
    /// With when it was read.
    Terminal(Event, Instant),
    /// None if it may have been any file.
    Saved(Option<PathBuf>),
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Suspend,
    Quit,
}

pub fn is_present() -> bool {
    io::stdout().is_terminal()
}

fn name() -> String {
    std::env::var("TERM").unwrap_or_default()
}

/// Whether it says that it can't move its cursor.
pub fn is_dumb() -> bool {
    name() == "dumb"
}

/// Whether it is one of those that have always reported releases. Zellij keeps the name and drops them.
pub fn is_known_to_report_releases() -> bool {
    ["xterm-kitty", "xterm-ghostty", "foot"].contains(&name().as_str())
        && std::env::var_os("ZELLIJ").is_none()
}

/// Whether an error comes of the terminal having closed. Writes fail a moment before it is gone.
pub fn has_closed(error: &io::Error) -> bool {
    const EIO: i32 = 5;
    !is_present() || (cfg!(unix) && error.raw_os_error() == Some(EIO))
}

/// Asks for key releases without asking whether it can: terminals lie about that, and one that
/// stays silent would cost two seconds.
pub fn take() -> io::Result<()> {
    let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    // `Look` has settled the colours. Left to itself, crossterm would obey `NO_COLOR` over `--colors`.
    style::force_color_output(true);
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
        while event::read().is_ok_and(|event| sender.send(Signal::Terminal(event, Instant::now())).is_ok()) {}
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

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const INSIDE: &str = "INDES_TEST_IS_IN_A_PTY";

    /// Runs itself again inside a pseudo-terminal, where it takes the terminal and panics.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_is_reported() {
        if std::env::var_os(INSIDE).is_some() {
            super::give_back_on_panic();
            super::take().unwrap();
            panic!("planted");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());
        let output = String::from_utf8_lossy(&output);
        let (before, _) = output.split_once("planted").unwrap();
        assert!(
            ["\x1b[?1049h", "\x1b[<1u", "\x1b[?1049l", "\x1b[?25h"].iter().all(|code| before.contains(code)),
            "{output:?}"
        );
        assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
