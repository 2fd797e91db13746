//! Long work: it runs without the interpreter's lock, reports progress, stops at Ctrl-C, and may panic.

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sprague::Progress;

use crate::failure::{Failure, Result};

/// A thread that only waits for the work looks for a signal this often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The limits of a call, and a function to tell of its progress.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Budget {
    pub(crate) time_limit: Option<Duration>,
    limits: sprague::Budget,
    listener: Option<Py<PyAny>>,
}

#[pymethods]
impl Budget {
    #[new]
    fn new(
        time_limit: Option<f64>,
        memory_limit: Option<u64>,
        threads: Option<NonZeroUsize>,
        listener: Option<Py<PyAny>>,
    ) -> Self {
        // A limit that is too long to hold is as good as none.
        let time_limit = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let mut limits = sprague::Budget::default();
        if let Some(time_limit) = time_limit {
            limits = limits.with_time_limit(time_limit);
        }
        if let Some(bytes) = memory_limit {
            limits = limits.with_memory_limit(bytes);
        }
        if let Some(threads) = threads {
            limits = limits.with_threads(threads);
        }
        Self { time_limit, limits, listener }
    }

    /// The memory limit in bytes, whether it was given or is the default.
    #[getter]
    pub(crate) fn memory_limit(&self) -> u64 {
        self.limits.memory_limit()
    }
}

impl Budget {
    /// Does `work` on this thread, while others may use the interpreter.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Send + FnOnce(&sprague::Budget) -> Result<T>,
    ) -> Result<T> {
        let call = self.start(py);
        let budget = &call.budget;
        call.finish(py.detach(|| without_panic(|| work(budget))))
    }

    /// The same for work whose own thread waits for others, and so would not see a signal.
    pub(crate) fn run_beside<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Send + FnOnce(&sprague::Budget) -> Result<T>,
    ) -> Result<T> {
        let call = self.start(py);
        let (sender, receiver) = mpsc::channel();
        let work_and_send = || {
            let _ = sender.send(without_panic(|| work(&call.budget)));
        };
        let call = &call;
        let result = py.detach(move || {
            thread::scope(|scope| {
                thread::Builder::new().spawn_scoped(scope, work_and_send).map_err(PyErr::from)?;
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Ok(result) => return result,
                        Err(RecvTimeoutError::Timeout) => call.watch.attend(None),
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(Failure::internal("the work ended with no result"));
                        }
                    }
                }
            })
        });
        call.finish(result)
    }

    /// Does work that calls Python all the time, and so keeps the interpreter's lock. Waiting for the
    /// lock at each call could take far longer than the calls do.
    pub(crate) fn run_attached<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&sprague::Budget, &Watch) -> Result<T>,
    ) -> Result<T> {
        let call = self.start(py);
        call.finish(without_panic(|| work(&call.budget, &call.watch)))
    }

    fn start(&self, py: Python<'_>) -> Call {
        let watch = Arc::new(Watch {
            listener: self.listener.as_ref().map(|listener| listener.clone_ref(py)),
            interrupt: Arc::default(),
            failure: Mutex::default(),
        });
        // An analysis keeps its last budget, which must not keep Python's objects alive.
        let weak = Arc::downgrade(&watch);
        let listener = move |progress| {
            if let Some(watch) = weak.upgrade() {
                watch.attend(Some(progress));
            }
        };
        let budget = self.limits.clone().with_interrupt(watch.interrupt.clone());
        Call { budget: budget.with_progress(listener), watch }
    }
}

/// One call of the library, in progress.
struct Call {
    budget: sprague::Budget,
    watch: Arc<Watch>,
}

impl Call {
    /// An exception that stopped the work comes before whatever the library made of being stopped.
    fn finish<T>(&self, result: Result<T>) -> Result<T> {
        let failure = self.watch.failure.lock().unwrap_or_else(PoisonError::into_inner).take();
        failure.map_or(result, Err)
    }
}

/// What a call needs from Python while it runs.
pub(crate) struct Watch {
    listener: Option<Py<PyAny>>,
    interrupt: Arc<AtomicBool>,
    failure: Mutex<Option<Failure>>,
}

impl Watch {
    /// Stops the work, which then raises this exception, unless another has stopped it already.
    pub(crate) fn fail(&self, failure: impl Into<Failure>) {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(failure.into());
        self.interrupt.store(true, Relaxed);
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    /// Runs the handlers of any signals, and reports any progress.
    fn attend(&self, progress: Option<Progress>) {
        let result = Python::attach(|py| {
            // Work that keeps the lock gives other threads their turn here.
            py.detach(|| ());
            py.check_signals()?;
            if let (Some(listener), Some(progress)) = (&self.listener, progress) {
                listener.call1(py, (progress.done, progress.total, progress.unit))?;
            }
            PyResult::Ok(())
        });
        if let Err(exception) = result {
            self.fail(exception);
        }
    }
}

/// Turns a panic into an exception that `except Exception` catches.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let describe = |panic: Box<dyn Any + Send>| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        Failure::internal(owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic"))
    };
    catch_unwind(AssertUnwindSafe(work)).map_err(describe)?
}

/// Panics as a bug in the library would. No input is known to do that, so the tests need this.
#[pyfunction]
pub(crate) fn panic_in_work(py: Python<'_>, budget: &Budget, message: &str) -> Result<()> {
    budget.run(py, |_| panic!("{message}"))
}

/// Half of the memory that this process may have.
#[pyfunction]
pub(crate) fn default_memory_limit() -> u64 {
    sprague::Budget::default().memory_limit()
}

/// How many threads this process can run at once.
#[pyfunction]
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Reads a size such as `512M`, as the command line does.
#[pyfunction]
pub(crate) fn read_size(text: &str) -> Result<u64> {
    crate::cli::limits::size(text).map_err(|cause| Failure::input(format!("memory_limit: {cause}")))
}
