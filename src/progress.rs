//! A progress bar for simulated fights. It is drawn only on a terminal.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use fablehowl_sim::simulator::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(100);
const LOOK: &str = "{wide_bar} {human_pos} of {human_len} fights, {eta} left";

pub fn with_a_bar<R>(fights: u64, run: impl FnOnce(&Progress) -> R) -> R {
    let style = ProgressStyle::with_template(LOOK).expect("the template is well formed");
    let (bar, progress) = (&ProgressBar::new(fights).with_style(style), &Progress::default());
    let (running, over) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while over.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.played());
            }
            bar.finish_and_clear();
        });
        let _running = running;
        run(progress)
    })
}
