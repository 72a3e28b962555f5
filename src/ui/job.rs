//! Work that goes on beside the window. Dropping a job stops it.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::game::SetupError;
use crate::lab::{Failure, Progress};

pub struct Job<T> {
    pub progress: Arc<Progress>,
    /// The whole result once it has ended well, and until then as much as there is.
    pub result: Option<T>,
    pub failure: Option<Failure>,
    /// Only the latest is kept, however long nobody looks.
    news: Arc<Mutex<Option<T>>>,
    worker: Option<JoinHandle<Result<T, Failure>>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        ctx: &egui::Context,
        work: impl FnOnce(&Progress, &mut dyn FnMut(T)) -> Result<T, Failure> + Send + 'static,
    ) -> Self {
        let progress = Arc::<Progress>::default();
        let news = Arc::<Mutex<Option<T>>>::default();
        let own_progress = progress.clone();
        let outbox = news.clone();
        let tell =
            move |result| *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        let worker = std::thread::Builder::new().spawn(move || work(&own_progress, &mut { tell }));
        ctx.request_repaint();
        let mut job = Self {
            progress,
            result: None,
            failure: None,
            news,
            worker: None,
        };
        match worker {
            Ok(worker) => job.worker = Some(worker),
            Err(error) => {
                job.failure = Some(internal_failure(&format!(
                    "no thread could be started: {error}"
                )))
            }
        }
        job
    }

    /// Takes in what has happened since the last frame, and asks for another while there may be
    /// more.
    pub fn poll(&mut self, ctx: &egui::Context) {
        let ended = self
            .worker
            .take_if(|worker| worker.is_finished())
            .map(JoinHandle::join);
        self.result = self
            .news
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .or(self.result.take());
        match ended {
            Some(Ok(Ok(result))) => self.result = Some(result),
            Some(Ok(Err(failure))) => self.failure = Some(failure),
            Some(Err(panic)) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let message = formatted
                    .or(panic.downcast_ref::<&str>().copied())
                    .unwrap_or("no cause given");
                self.failure = Some(internal_failure(&format!(
                    "it ran into a fault in Deckbench ({message})"
                )));
            }
            None if self.is_running() => ctx.request_repaint_after_secs(0.08),
            None => {}
        }
    }

    /// A job counts as running until a poll has seen it end.
    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }
}

fn internal_failure(cause: &str) -> Failure {
    log::error!("Work in the background stopped: {cause}");
    SetupError::Request(cause.into()).into()
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.stop();
    }
}
