//! A stand-in for the Pulumi engine that records what a program asks for.
//!
//! It speaks the engine's protocol, so a program in any language can run against it. A resource's outputs are its inputs
//! and whatever the [`Answers`] add. No provider runs, and neither do hooks or state migrations.
//!
//! ```
//! use pulumi_rust_recorder::{Recorder, Settings};
//!
//! let recorder = Recorder::new(Settings::new("shop", "dev"));
//! let serving = recorder.serve()?;
//! // Run a program with PULUMI_MONITOR and PULUMI_ENGINE set to `serving.address()`.
//! assert!(recorder.take().resources.is_empty());
//! # std::io::Result::Ok(())
//! ```

mod answers;
mod functions;
mod position;
mod recording;
mod resources;
mod service;
mod serving;
mod transforms;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pulumi_rust_wire::grpc::{Client, Status};
use pulumi_rust_wire::proto::resource::Callback;

pub use answers::{Answer, Answers, NoAnswers};
pub use position::Position;
pub use recording::{FunctionCall, Kind, Log, Recording, Request, Resource, Skip};
pub use serving::Serving;

/// The deployment that the recorder pretends to run.
#[derive(Clone)]
pub struct Settings {
    pub project: String,
    pub stack: String,
    pub organization: String,
    /// By `namespace:key`, with secrets in the clear.
    pub config: BTreeMap<String, String>,
    pub secret_keys: Vec<String>,
    /// In a preview, IDs and the outputs that nothing answers are unknown.
    pub preview: bool,
    /// Asks a Rust program for the origins of its outputs, and to say when an unknown makes it skip code.
    pub offline_plan: bool,
    /// Features of the protocol to deny, as an older engine would.
    pub without_features: Vec<i32>,
    /// Whether to fill [`Recording::requests`], which doubles the memory that a recording takes.
    pub keep_requests: bool,
    /// Source positions under this folder are made relative to it.
    pub source_root: PathBuf,
}

impl Settings {
    /// A preview with no config, by an engine that has every feature.
    pub fn new(project: impl Into<String>, stack: impl Into<String>) -> Settings {
        Settings {
            project: project.into(),
            stack: stack.into(),
            organization: "organization".to_owned(),
            config: BTreeMap::new(),
            secret_keys: Vec::new(),
            preview: true,
            offline_plan: false,
            without_features: Vec::new(),
            keep_requests: true,
            source_root: PathBuf::new(),
        }
    }
}

/// Records one run of one program. Clones share the recording.
#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

struct Shared {
    settings: Settings,
    answers: Box<dyn Answers>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    recording: Recording,
    root: String,
    /// By URN: a resource's own transforms, then its ancestors'.
    transforms: HashMap<String, Vec<Callback>>,
    stack_transforms: Vec<Callback>,
    invoke_transforms: Vec<Callback>,
    /// By address.
    callback_servers: HashMap<String, Client>,
}

impl Recorder {
    pub fn new(settings: Settings) -> Recorder {
        Recorder::with_answers(settings, NoAnswers)
    }

    pub fn with_answers(settings: Settings, answers: impl Answers) -> Recorder {
        Recorder(Arc::new(Shared { settings, answers: Box::new(answers), state: Mutex::default() }))
    }

    /// Hands over what has been recorded. Call it once the program has ended.
    pub fn take(&self) -> Recording {
        std::mem::take(&mut *self.state()).recording
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, request: impl FnOnce() -> Request) {
        if self.0.settings.keep_requests {
            self.state().recording.requests.push(request());
        }
    }

    fn refuse(&self, reason: String) -> Status {
        self.state().recording.refusals.push(reason.clone());
        Status::failed(reason)
    }
}
