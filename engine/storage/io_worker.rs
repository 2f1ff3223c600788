//! A thread that does the writing, in the order that it is asked, so that a slow disk never costs a frame.

use std::sync::mpsc::{Receiver, Sender, channel};

type Job = Box<dyn FnOnce() -> Result<(), String> + Send>;

pub struct IoWorker {
    jobs: Sender<Job>,
    complaints: Receiver<String>,
}

impl Default for IoWorker {
    fn default() -> Self {
        let ((jobs, waiting), (complain, complaints)) = (channel::<Job>(), channel());
        std::thread::spawn(move || {
            waiting.into_iter().filter_map(|job| job().err()).for_each(|complaint| _ = complain.send(complaint))
        });
        Self { jobs, complaints }
    }
}

impl IoWorker {
    pub fn ask(&self, job: impl FnOnce() -> Result<(), String> + Send + 'static) {
        self.jobs.send(Box::new(job)).ok();
    }

    /// Returns once all that has been asked is done.
    pub fn wait(&self) {
        let (done, finished) = channel();
        self.ask(move || done.send(()).or(Ok(())));
        finished.recv().ok();
    }

    /// What has failed since the last call.
    pub fn complaints(&self) -> Vec<String> {
        self.complaints.try_iter().collect()
    }
}
