//! The Multiply lab: one problem by one method, in a race with the others.

mod operands;
pub(super) mod params;
mod presets;
mod request;

use std::rc::Rc;

use serde_json::json;

use super::card_run::{CardRun, Teller, first_recorder, spoiled};
use super::keys::{AUTO, Keys};
use super::summary::{Notice, Racer};
use super::{Failure, Fix, Lab, Run, Story};
use crate::machine::Chip;
use crate::math::lanes::LaneLayout;
use crate::multiply::{Method, Operands, Problem, Program, Shape, execute};
use crate::picture::Stage;
use crate::trace::{Recorder, Tally, Tape};
use presets::{PRESETS, Preset};
use request::Request;

/// Every run races whichever of these it is not.
const RIVALS: [&str; 3] = ["packed", "ntt", "toom4"];

pub fn lab() -> Lab {
    Lab { name: "multiply", title: "Multiply", params: params::params(), open, make_way }
}

fn make_way(keys: &mut Keys, key: &str, value: &str) {
    let gives_method = |name: Option<&str>| {
        name.and_then(Preset::named).is_some_and(|preset| preset.key("method").is_some())
    };
    match key {
        "preset" if gives_method(Some(value)) || gives_method(keys.text("preset")) => keys.keep_only(&[]),
        "preset" => keys.keep_only(&["method"]),
        "method" => keys.remove(&["lane", "base"]),
        "base" => keys.remove(&["lane"]),
        "shape" => keys.remove(&["rank", "rows"]),
        "seed" => keys.remove(&["a", "b"]),
        // A bound of q/2 was only the default, spelled out.
        "q" if keys.integer("bound").ok().flatten() == keys.integer("q").ok().flatten().map(|q| q / 2) => {
            keys.remove(&["bound"])
        }
        _ => {}
    }
    // A worked example's operands belong to its own size and shape.
    let own = keys.text("preset").and_then(Preset::named).filter(|_| matches!(key, "n" | "shape" | "domain"));
    for (operand, text) in own.map_or(&[][..], |preset| preset.keys) {
        if matches!(*operand, "a" | "b") && keys.text(operand) == Some(&text.replace(' ', "")) {
            keys.remove(&[operand]);
        }
    }
}

fn open(keys: &Keys, recording: bool) -> Result<Box<dyn Run>, Failure> {
    let (request, chip) = (Request::read(keys)?, Chip::CARD);
    let (problem, method) = (request.problem.clone(), request.method);
    let refused = |reason: String| {
        let failure = Failure::of("method", format!("{} cannot run here: {reason}.", method.title));
        if method.name == RIVALS[0] {
            failure
        } else {
            failure.with_fix("Use the packed method", "method", RIVALS[0])
        }
    };
    let program: Rc<dyn Program> = (method.plan)(&problem, &chip, request.layout).map_err(refused)?.into();
    let outcome = execute(&*program, &problem, &chip, first_recorder(recording)).map_err(refused)?;
    let replay = {
        let (program, problem, chip) = (program.clone(), problem.clone(), chip.clone());
        move |recorder| {
            execute(&*program, &problem, &chip, recorder)
                .map(|outcome| outcome.execution.steps)
                .unwrap_or_default()
        }
    };
    let (execution, operands) = (outcome.execution, Operands::of(&problem, &chip));
    let expected = problem.expected();
    let stage = Stage {
        tape: Tape::new(execution.tally.steps, execution.steps, replay),
        q: problem.q,
        lanes: program.lanes(),
        inputs: [&operands.a, &operands.b, &operands.c]
            .iter()
            .filter_map(|lists| Some(lists.first()?.all().value()))
            .collect(),
        design: program.describe(),
        spoiled: spoiled(&outcome.rows, &expected),
        expected,
        crossing: None,
        problem: Some(problem),
    };
    let result = match request.shape {
        Shape::Product => json!({ "product": outcome.rows[0] }),
        _ => json!({ "products": outcome.rows }),
    };
    let (link, tally, counts) = (request.link(), execution.tally, execution.counts);
    Ok(CardRun { lab: request, link, result, chip, tally, counts, stage }.boxed(recording))
}

fn count(method: &Method, problem: &Problem, chip: &Chip) -> Result<Tally, String> {
    let program = (method.plan)(problem, chip, None)?;
    Ok(execute(&*program, problem, chip, Recorder::counting())?.execution.tally)
}

impl Teller for Request {
    fn complete(run: &CardRun<Self>, story: Story) -> Story {
        let (request, problem) = (&run.lab, &*run.lab.problem);
        let same_ring = |preset: &&Preset| {
            (preset.n, preset.q, preset.ring) == (problem.n, problem.q.get(), problem.ring)
        };
        let published = PRESETS.iter().find(same_ring).and_then(|preset| preset.published);
        let own = run.racer(request.method.title);
        let rival = |method: &'static Method| Racer {
            switch: Some(Fix::new(format!("Watch {}", method.title), "method", method.name)),
            published: published
                .filter(|(rival, _)| (request.method.name, method.name) == (RIVALS[0], rival))
                .map(|(_, ratio)| ratio),
            ..Racer::new(method.title, count(method, problem, &run.chip).as_ref().map_err(String::clone))
                .against(&own)
        };
        let rivals: Vec<Racer> = RIVALS
            .into_iter()
            .filter(|&name| name != request.method.name)
            .filter_map(Method::named)
            .map(rival)
            .collect();
        let published = if rivals.iter().any(|rival| rival.published.is_some()) {
            "Published by Greuet, Montoya and Vermeersch, for workloads that their talk does not name."
        } else {
            "Published by Greuet et al. for packed: Kyber 1.3–2.9× over NTT, Saber 20–30× over Toom-Cook."
        };
        Story {
            fields: request.fields(run.stage.lanes.map(|lanes| lanes.layout)),
            race: [own].into_iter().chain(rivals).collect(),
            published: published.into(),
            notice: narrow_lane_notice(run),
            ..story
        }
    }
}

fn narrow_lane_notice(run: &CardRun<Request>) -> Option<Notice> {
    let lanes = run.stage.lanes?;
    let LaneLayout::Binary { bits } = lanes.layout else {
        return run.lesson(
            &format!("Base {} is too small.", lanes.layout.radix()),
            Fix::new("Use binary lanes", "base", 2),
        );
    };
    let fix = Fix::new("Use a safe lane", "lane", AUTO);
    let cause = format!("The worst case needs {} bits, and these lanes have {bits}.", lanes.safe_bits);
    let by_luck = || Notice {
        text: format!("{cause} These operands happen to fit."),
        step: None,
        fix: Some(fix.clone()),
    };
    run.lesson(&cause, fix.clone()).or_else(|| (bits < lanes.safe_bits).then(by_luck))
}
