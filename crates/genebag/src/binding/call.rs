//! A request at work on threads of its own.
//!
//! The interpreter's thread only polls, so it handles Ctrl-C and warnings in its own way.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use genebag_core::{Note, Stop};
use genebag_io::Held;
use indicatif::HumanDuration;

use super::failure::{self, Failure};
use super::language::Language;
use super::replies::{self, Reply};
use super::request::Request;
use super::respell::Speller;
use crate::job::{Front, Job, reworded};
use crate::threads;

const POLL: Duration = Duration::from_millis(50);
/// Reading and the audit cannot stop midway. After this long they are left to end by themselves.
const PATIENCE: Duration = Duration::from_millis(700);

/// Dropping it stops the work.
#[derive(Debug)]
pub struct Call {
    events: Mutex<Receiver<Event>>,
    progress: Arc<Mutex<Option<Progress>>>,
    stop: Stop,
}

/// What a call has to say.
#[derive(Debug)]
pub enum Event {
    /// A note or a warning, in the language's own words.
    Note(Note),
    /// The end. No thread of the call works after this.
    Done(Result<Reply, Failure>),
}

#[derive(Debug)]
struct Progress {
    doing: &'static str,
    since: Instant,
    /// Splits that were done at the start, that are done now, and that there are.
    counts: Option<(usize, usize, usize)>,
}

impl Call {
    /// Starts the work.
    pub fn start(request: Request, language: Language) -> Self {
        let ((sender, events), progress, stop) = (channel(), Arc::default(), Stop::new());
        let call = Self { events: Mutex::new(events), progress, stop };
        let (progress, stop, own) = (Arc::clone(&call.progress), call.stop.clone(), sender.clone());
        let work = move || {
            let outcome =
                catch_unwind(AssertUnwindSafe(|| run(request, language, &own, &progress, stop)));
            let fault = "genebag has met a fault of its own, which it printed; please report it";
            let _ = own.send(Event::Done(outcome.unwrap_or_else(|_| Err(Failure::other(fault)))));
        };
        if let Err(cause) = std::thread::Builder::new().spawn(work) {
            let _ = sender
                .send(Event::Done(Err(Failure::other(format!("cannot start a thread: {cause}")))));
        }
        call
    }

    /// The next event, if one comes within a twentieth of a second.
    pub fn wait(&self) -> Option<Event> {
        match lock(&self.events).recv_timeout(POLL) {
            Ok(event) => Some(event),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Event::Done(Err(Failure::other("the call is over"))))
            }
        }
    }

    /// One line, such as `evaluating: 12/50 splits, 3 minutes left`.
    pub fn progress(&self) -> String {
        let Some(Progress { doing, since, counts }) = &*lock(&self.progress) else {
            return String::new();
        };
        match *counts {
            Some((first, done, total)) if first < done && done < total => {
                let left = since.elapsed().mul_f64((total - done) as f64 / (done - first) as f64);
                format!("{doing}: {done}/{total} splits, {} left", HumanDuration(left))
            }
            _ => format!("{doing}: {}", HumanDuration(since.elapsed())),
        }
    }

    /// Ends the work, and waits a little so that its folder is free for the next call.
    pub fn stop(&self) {
        self.stop.request();
        let start = Instant::now();
        while start.elapsed() < PATIENCE && !matches!(self.wait(), Some(Event::Done(_))) {}
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.stop.request();
    }
}

fn run(
    mut request: Request,
    language: Language,
    events: &Sender<Event>,
    progress: &Mutex<Option<Progress>>,
    stop: Stop,
) -> Result<Reply, Failure> {
    let cli = replies::parse(&mut request);
    let speller = Speller::new(language);
    let front = Messenger { events, progress, speller: &speller, held: &request.held };
    let job = Job { front: &front, stop, held: request.held.clone() };
    let work = || {
        let cli = cli?;
        let (pool, note) = threads::pool(cli.as_ref().and_then(|cli| cli.threads))?;
        job.notes(&note);
        let answer = || replies::answer(&request, cli, &speller, &job);
        pool.build_scoped(|thread| thread.run(), |pool| pool.install(answer))?
    };
    work().map_err(|error| Failure {
        kind: failure::kind_of(&error),
        message: front.respelt(&format!("{error:#}")),
    })
}

struct Messenger<'a> {
    events: &'a Sender<Event>,
    progress: &'a Mutex<Option<Progress>>,
    speller: &'a Speller,
    held: &'a Held,
}

impl Messenger<'_> {
    fn respelt(&self, message: &str) -> String {
        self.speller.message(&self.held.with_names(message))
    }
}

impl Front for Messenger<'_> {
    fn tell(&self, note: &Note) {
        // Nobody listens to a call that was given up.
        let _ = self.events.send(Event::Note(reworded(note, self.respelt(note.text()))));
    }

    fn step(&self, doing: Option<&'static str>) {
        *lock(self.progress) =
            doing.map(|doing| Progress { doing, since: Instant::now(), counts: None });
    }

    fn count(&self, done: usize, total: usize) {
        if let Some(Progress { counts, .. }) = &mut *lock(self.progress) {
            *counts = Some((counts.map_or(done, |(first, ..)| first), done, total));
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
