//! The loop: wait for something to happen, let time pass, and draw if anything changed.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEvent, KeyEventKind};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::{App, Launch, LoopRequest};
use super::reload::Files;
use super::repeats::Repeats;
use super::terminal::{self, Signal};
use crate::play::Command;
use crate::text::Error;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How often an idle loop checks that the terminal is still there.
const IDLE: Duration = Duration::from_millis(250);
/// An editor's save can be several events. This waits for the last of them.
const SETTLE: Duration = Duration::from_millis(40);

pub fn check_terminal() -> Result<(), Error> {
    if !terminal::is_present() {
        return Err(Error::new(
            "there is no terminal to play in; `indes run SCRIPT` runs a fight without one",
        ));
    }
    if terminal::is_dumb() {
        return Err(Error::new(
            "this terminal can't draw a screen (TERM is `dumb`); `indes run SCRIPT` runs a fight without one",
        ));
    }
    Ok(())
}

/// Plays until told to stop, and returns a last word for the user, if there is one.
pub fn play(launch: Launch) -> Result<io::Result<Option<String>>, Error> {
    let mut app = App::new(launch)?;
    check_terminal()?;
    if terminal::is_known_to_report_releases() {
        app.keyboard.presume_releases();
    }
    terminal::give_back_on_panic();
    let outcome = catch_unwind(AssertUnwindSafe(|| run(&mut app)));
    terminal::give_back();
    let farewell = match app.session.keep() {
        Ok(path) => {
            path.map(|path| format!("The fight was kept: indes watch {}", path.display())).or(app.last_word)
        }
        Err(error) => Some(error.to_string()),
    };
    // An error that comes of the terminal having closed is only a way out.
    Ok(outcome
        .unwrap_or_else(|panic| resume_unwind(panic))
        .or_else(|error| if terminal::has_closed(&error) { Ok(()) } else { Err(error) })
        .map(|()| farewell))
}

fn run(app: &mut App) -> io::Result<()> {
    let (sender, signals) = mpsc::channel();
    terminal::listen(&sender)?;
    terminal::take()?;
    let mut files =
        Files::new(sender).inspect_err(|error| app.notify(format!("saved files won't reload: {error}"))).ok();
    // Dropping a `Terminal` prints, and that aborts the process if the terminal has closed.
    let mut screen = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(terminal::output()))?);
    let (mut frame_at, mut reload_at, mut repeats) = (Instant::now(), None, Repeats::default());
    loop {
        if let Some(files) = files.as_mut().filter(|_| std::mem::take(&mut app.has_new_files)) {
            files.watch(&app.paths());
        }
        if std::mem::take(&mut app.is_stale) {
            queue!(screen.backend_mut(), BeginSynchronizedUpdate)?;
            screen.draw(|frame| app.draw(frame.buffer_mut()))?;
            execute!(screen.backend_mut(), EndSynchronizedUpdate)?;
        }
        let wake_at = if app.is_running() { frame_at + FRAME } else { Instant::now() + IDLE };
        for signal in
            wait(&signals, reload_at.map_or(wake_at, |reload_at| wake_at.min(reload_at)), app.is_running())
        {
            let request = match signal {
                Signal::Terminal(event, at) => handle(app, &event, at, &mut repeats),
                Signal::Saved(path) => {
                    reload_at = files
                        .as_ref()
                        .filter(|files| {
                            path.as_ref().is_none_or(|path| files.concerns(path, app.fault.is_some()))
                        })
                        .map(|_| Instant::now() + SETTLE)
                        .or(reload_at);
                    None
                }
                Signal::Suspend => Some(LoopRequest::Suspend),
                Signal::Quit => Some(LoopRequest::Quit),
            };
            match request {
                Some(LoopRequest::Quit) => return Ok(()),
                Some(LoopRequest::Suspend) => suspend(app, &mut screen)?,
                None => {}
            }
        }
        if !terminal::is_present() {
            return Ok(());
        }
        if reload_at.take_if(|reload_at| *reload_at <= Instant::now()).is_some() {
            // Watching first leaves no moment in which a save could be missed.
            if let Some(files) = &mut files {
                files.watch(&app.paths());
            }
            app.reload();
        }
        if !app.is_running() {
            frame_at = Instant::now();
        } else if frame_at.elapsed() >= FRAME {
            // Time lost to a stall is dropped, and not made up in a burst.
            frame_at = if frame_at.elapsed() > 3 * FRAME { Instant::now() } else { frame_at + FRAME };
            app.frame();
        }
    }
}

/// Every signal until the deadline. When nothing is moving, the first one ends the wait.
fn wait(signals: &Receiver<Signal>, deadline: Instant, is_running: bool) -> Vec<Signal> {
    if is_running {
        std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }
    let first = signals.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    first.into_iter().chain(signals.try_iter()).collect()
}

fn handle(app: &mut App, event: &Event, at: Instant, repeats: &mut Repeats) -> Option<LoopRequest> {
    match *event {
        Event::Key(key @ KeyEvent { kind: KeyEventKind::Press, .. }) if !app.keyboard.is_holding() => {
            let command = app.keys.command(key.into(), app.scene().context());
            let is_repeat = repeats.is_repeat(key.into(), command, at);
            if !is_repeat || command.is_some_and(Command::repeats) {
                return app.key(key);
            }
        }
        Event::Key(key) => return app.key(key),
        Event::FocusLost => app.lose_focus(),
        Event::Resize(..) => app.is_stale = true,
        _ => {}
    }
    None
}

fn suspend(app: &mut App, screen: &mut Terminal<CrosstermBackend<impl Write>>) -> io::Result<()> {
    app.lose_focus();
    terminal::suspend()?;
    // `clear` would ask where the cursor is, and wait on a terminal that doesn't answer.
    let area = screen.size()?.into();
    screen.resize(area)
}
