//! The one way in: a link names a lab and its parameters, and opens a run.

mod barrett;
mod card_run;
mod chip;
mod compare;
#[doc(hidden)]
pub mod exercise;
mod facts;
mod failure;
mod keys;
mod leakage;
mod lwe;
mod multiply;
mod param;
mod playground;
mod rns;
mod saber;
mod scheme;
mod slides;
mod stream;
mod summary;
mod way;

pub use failure::{Failure, Fix};
pub use param::{Kind, Param};
pub use summary::{Report, Story, Summary};

use serde::Serialize;

use crate::picture::figure::{Figure, Tab};
use crate::picture::{Door, Frame, History, Pick, View};
use crate::text::link::Link;
use crate::trace::{Cycles, StepNumber};
use keys::{Keys, Viewpoint};

/// The version of the link format that this release writes.
const LINK_VERSION: &str = "1";

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[doc(hidden)]
pub struct Lab {
    pub name: &'static str,
    pub title: &'static str,
    pub params: Vec<Param>,
    /// `recording` is false for a run that only counts.
    #[serde(skip)]
    open: fn(&Keys, bool) -> Opening,
    /// Before the page changes a key, drops the others that would only get in its way.
    #[serde(skip)]
    make_way: fn(&mut Keys, &str, &str),
}

type Opening = Result<Box<dyn Run>, Failure>;

/// The first is where an empty link leads.
#[doc(hidden)]
pub fn labs() -> Vec<Lab> {
    if !crate::IS_WHOLE {
        return vec![multiply::lab()];
    }
    vec![
        multiply::lab(),
        barrett::lab(),
        compare::lab(),
        rns::lab(),
        scheme::lab(),
        lwe::lab(),
        leakage::lab(),
        playground::lab(),
        exercise::lab(),
    ]
}

/// The page's navigation. A story names its section by the label.
#[doc(hidden)]
pub fn sections() -> Vec<Door> {
    [
        ("Multiply", "multiply"),
        ("Barrett", "barrett"),
        (saber::SECTION, saber::OPENING),
        (rns::SECTION, "rns"),
        (compare::SECTION, "compare"),
        (scheme::SECTION, scheme::OPENING),
        (leakage::SECTION, "leakage"),
        (playground::SECTION, "playground"),
    ]
    .map(|(label, link)| Door::new(label, link))
    .into()
}

/// A finished run of any lab.
pub trait Run {
    /// Its link leaves out the viewpoint.
    fn report(&self) -> Report;

    /// Also runs the rivals.
    #[doc(hidden)]
    fn story(&self) -> Story;

    #[doc(hidden)]
    fn frame(&self, view: &View) -> Frame;

    /// The step that is under way at this clock.
    fn step_at(&self, _clock: Cycles) -> StepNumber {
        0
    }

    #[doc(hidden)]
    fn history(&self, _: &Pick) -> History {
        History::default()
    }

    #[doc(hidden)]
    fn tabs(&self) -> Vec<Tab> {
        Vec::new()
    }

    /// What a link opens if it names neither a step nor a figure.
    fn usual_figure(&self) -> Option<&'static str> {
        None
    }

    /// `name` is one of the tabs'. A long figure does a slice of its work at each call.
    fn figure(&self, _name: &str) -> Figure {
        Figure::default()
    }

    /// One line of JSON, or `None` past the end.
    fn trace_line(&self, step: StepNumber) -> Option<String>;
}

/// A run, and the point of view that its link asks for.
pub struct Opened {
    /// Its report and its trace.
    pub run: Box<dyn Run>,
    lab: &'static str,
    viewpoint: Viewpoint,
}

impl Opened {
    /// With the viewpoint in its link.
    pub fn report(&self) -> Report {
        let report = self.run.report();
        Report { link: report.link + &self.viewpoint.written(), ..report }
    }

    /// The figure that the link names, with all its work done.
    #[doc(hidden)]
    pub fn whole_figure(&self) -> Result<Figure, Failure> {
        let names: Vec<&str> = self.run.tabs().iter().map(|tab| tab.name).collect();
        let unnamed = || {
            Failure::of(
                "figure",
                if names.is_empty() {
                    "This run has no figures.".into()
                } else {
                    format!("Name one of {}.", names.join(", "))
                },
            )
        };
        let name = self.viewpoint.figure.ok_or_else(unnamed)?;
        Ok(std::iter::repeat_with(|| self.run.figure(name))
            .find(|figure| figure.progress.is_none())
            .unwrap_or_default())
    }

    #[doc(hidden)]
    pub fn summary(&self) -> Summary {
        let (Self { run, lab, .. }, &Viewpoint { step, digits, window, figure }) = (self, &self.viewpoint);
        let Report { link, correct, steps, .. } = run.report();
        let (tabs, usual_figure, story) = (run.tabs(), run.usual_figure(), run.story());
        Summary { lab, link, correct, steps, step, digits, window, figure, tabs, usual_figure, story }
    }
}

/// Opens `link` with some keys changed; an empty value removes its key.
pub fn open(link: &str, edits: &[(String, String)]) -> Result<Opened, Failure> {
    open_as(link, edits, true)
}

/// What `lanewise run` prints. No step is recorded.
pub fn report(link: &str) -> Result<Report, Failure> {
    Ok(open_as(link, &[], false)?.report())
}

fn open_as(link: &str, edits: &[(String, String)], recording: bool) -> Result<Opened, Failure> {
    let Link { lab: name, pairs } =
        if crate::IS_WHOLE { Link::parse(link).map_err(Failure::general)? } else { Link::default() };
    let mut labs = labs();
    let Some(index) = labs.iter().position(|lab| lab.name == name || name.is_empty()) else {
        let known: Vec<&str> = labs.iter().map(|lab| lab.name).collect();
        return Err(Failure::general(format!(
            "There is no lab {}; the labs are {}.",
            failure::quoted(&name),
            known.join(", ")
        )));
    };
    let lab = labs.swap_remove(index);
    let mut keys = Keys::new(lab.name, lab.params, pairs);
    for (key, value) in edits {
        keys.remove(&["step", "figure"]);
        (lab.make_way)(&mut keys, key, value);
        keys.set(key, value);
    }
    let opened = keys.check().and_then(|()| {
        let mut viewpoint = keys.viewpoint()?;
        let run = (lab.open)(&keys, recording)?;
        if viewpoint.step.is_some() {
            viewpoint.check(run.report().steps)?;
        }
        viewpoint.figure =
            keys.figure(&run.tabs())?.or(run.usual_figure().filter(|_| viewpoint.step.is_none()));
        Ok(Opened { run, lab: lab.name, viewpoint })
    });
    opened.map_err(|failure| failure.within(&keys))
}
