//! The keys of a link, read by their declarations.

use num_bigint::BigInt;

use super::failure::quoted;
use super::{Failure, Kind, LINK_VERSION, Param};
use crate::picture::figure::Tab;
use crate::picture::words::grouped;
use crate::picture::{Digits, LaneWindow};
use crate::text::bytes::parse_bytes;
use crate::text::link::Link;
use crate::text::number::parse_integer;
use crate::text::polynomial::parse_polynomials;
use crate::trace::StepNumber;

/// Every lab takes these beside its own.
const COMMON_KEYS: [&str; 5] = ["v", "step", "show", "window", "figure"];
const DIGITS: [(&str, Digits); 3] =
    [("hex", Digits::Hex), ("decimal", Digits::Decimal), ("binary", Digits::Binary)];

/// Given for a number that a preset fixes, it has the number derived instead.
pub const AUTO: &str = "auto";

#[derive(Clone)]
pub struct Keys {
    pub lab: &'static str,
    params: Vec<Param>,
    pub pairs: Vec<(String, String)>,
}

impl Keys {
    pub fn new(lab: &'static str, params: Vec<Param>, pairs: Vec<(String, String)>) -> Self {
        Self { lab, params, pairs }
    }

    pub fn remove(&mut self, keys: &[&str]) {
        self.pairs.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    pub fn keep_only(&mut self, keys: &[&str]) {
        self.pairs.retain(|(key, _)| keys.contains(&key.as_str()));
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.remove(&[key]);
        if !value.trim().is_empty() {
            self.pairs.push((key.into(), value.into()));
        }
    }

    #[inline(always)]
    pub fn text(&self, key: &str) -> Option<&str> {
        self.untrimmed(key).map(str::trim)
    }

    #[inline(always)]
    pub fn untrimmed(&self, key: &str) -> Option<&str> {
        // The opening example has no keys, so its module needs none of their readers.
        self.pairs.iter().find(|(known, _)| crate::IS_WHOLE && known == key).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    /// Refuses another version, an unknown key and an empty value.
    pub fn check(&self) -> Result<(), Failure> {
        if let Some(version) = self.text("v").filter(|&version| version != LINK_VERSION) {
            let message = format!(
                "Version {} of the link format is unknown; this release reads version {LINK_VERSION}.",
                quoted(version)
            );
            return Err(Failure::of("v", message));
        }
        let known = || self.params.iter().map(|param| param.key).chain(COMMON_KEYS);
        for (key, value) in &self.pairs {
            if !known().any(|known| known == key) {
                let known: Vec<&str> = known().collect();
                let message = format!(
                    "The {} lab has no key {}; its keys are {}.",
                    self.lab,
                    quoted(key),
                    known.join(", ")
                );
                return Err(Failure::general(message).with_fix("Leave it out", key, ""));
            }
            if value.trim().is_empty() {
                let failure = Failure::of(
                    key,
                    "The value is missing, as in a cut-off link; give one, or leave the key out.",
                );
                return Err(failure.with_fix("Leave it out", key, ""));
            }
        }
        Ok(())
    }

    fn kind(&self, key: &str) -> Option<&Kind> {
        self.params.iter().find(|param| param.key == key).map(|param| &param.kind)
    }

    /// One of the declared values, whatever its letter case, spaces and hyphens.
    pub fn choice(&self, key: &str) -> Result<Option<&'static str>, Failure> {
        let Some(Kind::Choice { options }) = self.kind(key) else { return Ok(None) };
        self.one_of(key, &options.iter().map(|option| (option.value, option.value)).collect::<Vec<_>>())
    }

    pub fn one_of<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<Option<T>, Failure> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let bare = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        match options.iter().find(|(name, _)| bare(name) == bare(text)) {
            Some(&(_, value)) => Ok(Some(value)),
            None => {
                let names: Vec<&str> = options.iter().map(|&(name, _)| name).collect();
                Err(Failure::of(
                    key,
                    format!("{} is unknown; use one of {}.", quoted(text), names.join(", ")),
                ))
            }
        }
    }

    pub fn integer(&self, key: &str) -> Result<Option<u64>, Failure> {
        self.text(key).map(|text| self.integer_in(key, text)).transpose()
    }

    /// `text` as a number in the range declared for `key`.
    pub fn integer_in(&self, key: &str, text: &str) -> Result<u64, Failure> {
        let (min, max) = match self.kind(key) {
            Some(&Kind::Integer { min, max }) => (min, max),
            _ => (0, u32::MAX.into()),
        };
        let number = parse_integer(text).map_err(|message| Failure::of(key, message))?;
        u64::try_from(number).ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| {
            Failure::of(
                key,
                format!(
                    "{} is out of range; use a whole number from {min} to {}.",
                    quoted(text),
                    grouped(max)
                ),
            )
        })
    }

    /// With a point or a comma. The range is too small for either to separate thousands.
    pub fn decimal(&self, key: &str) -> Result<Option<f64>, Failure> {
        let (Some(text), Some(&Kind::Decimal { max })) = (self.text(key), self.kind(key)) else {
            return Ok(None);
        };
        let plain: String = crate::text::located(text)
            .into_iter()
            .map(|(sign, _)| if sign == ',' { '.' } else { sign })
            .collect();
        let value = plain.parse::<f64>().ok().filter(|value| (0.0..=max).contains(value));
        value.map(|value| Some(value.abs())).ok_or_else(|| {
            Failure::of(
                key,
                format!("{} is not a number from 0 to {max}; write one such as 2 or 0.5.", quoted(text)),
            )
        })
    }

    /// The number given, `None` for `auto`, and otherwise the preset's.
    pub fn integer_or_auto(&self, key: &str, preset: Option<u64>) -> Result<Option<u64>, Failure> {
        match self.text(key) {
            Some(text) if text.eq_ignore_ascii_case(AUTO) => Ok(None),
            _ => Ok(self.integer(key)?.or(preset)),
        }
    }

    pub fn polynomials(
        &self,
        key: &str,
        most_coefficients: usize,
    ) -> Result<Option<Vec<Vec<BigInt>>>, Failure> {
        let parse =
            |text| parse_polynomials(text, most_coefficients).map_err(|message| Failure::of(key, message));
        self.text(key).map(parse).transpose()
    }

    pub fn number(&self, key: &str) -> Result<Option<BigInt>, Failure> {
        self.text(key)
            .map(|text| parse_integer(text).map_err(|message| Failure::of(key, message)))
            .transpose()
    }

    /// Exactly `len` bytes. `what` names them in a refusal, as in "A Saber public key".
    pub fn bytes(&self, key: &str, len: usize, what: &str) -> Result<Option<Vec<u8>>, Failure> {
        let Some(text) = self.text(key) else { return Ok(None) };
        // A + in hex can only be a form's space.
        let bytes = parse_bytes(&text.replace('+', " ")).and_then(|bytes| match bytes.len() {
            found if found == len => Ok(bytes),
            found => Err(format!(
                "{what} has {len} bytes, which is {} hex digits; this has {found} bytes.",
                2 * len
            )),
        });
        bytes
            .map(Some)
            .map_err(|message| Failure::of(key, message).with_fix("Draw it from the seed", key, ""))
    }

    pub fn figure(&self, tabs: &[Tab]) -> Result<Option<&'static str>, Failure> {
        if tabs.is_empty() && self.has("figure") {
            return Err(Failure::of("figure", "This run has no figures.").with_fix(
                "Leave it out",
                "figure",
                "",
            ));
        }
        self.one_of("figure", &tabs.iter().map(|tab| (tab.name, tab.name)).collect::<Vec<_>>())
    }

    pub fn viewpoint(&self) -> Result<Viewpoint, Failure> {
        let window = |text: &str| {
            let (first, last) = text
                .split_once('-')
                .ok_or_else(|| Failure::of("window", "Give the first and last lane, as in 128-135."))?;
            let [first, last] = [self.integer_in("window", first)?, self.integer_in("window", last)?]
                .map(|lane| lane.min(1 << 20) as usize);
            Ok::<_, Failure>(LaneWindow { first: first.min(last), count: first.abs_diff(last) + 1 })
        };
        Ok(Viewpoint {
            step: self.integer("step")?,
            digits: self.one_of("show", &DIGITS)?,
            window: self.text("window").map(window).transpose()?,
            figure: None,
        })
    }
}

/// Writes a link: its version, then whichever keys have a value.
pub fn write_link<'a>(lab: &str, keys: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let keys = keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
    Link { lab: lab.into(), pairs: [("v".into(), LINK_VERSION.into())].into_iter().chain(keys).collect() }
        .to_string()
}

/// Lists as links and fields hold them: `1,2|3,4`.
pub fn write_lists(lists: &[Vec<i128>], comma: &str, bar: &str) -> String {
    let list = |values: &Vec<i128>| values.iter().map(i128::to_string).collect::<Vec<_>>().join(comma);
    lists.iter().map(list).collect::<Vec<_>>().join(bar)
}

/// The keys that choose what to look at, and change nothing in the run.
pub struct Viewpoint {
    pub step: Option<StepNumber>,
    pub digits: Option<Digits>,
    pub window: Option<LaneWindow>,
    pub figure: Option<&'static str>,
}

impl Viewpoint {
    pub fn check(&self, steps: StepNumber) -> Result<(), Failure> {
        match self.step.filter(|&step| step > steps) {
            Some(step) => {
                Err(Failure::of("step", format!("There is no step {step}; this run has steps 0 to {steps}."))
                    .with_fix("Open it at the start", "step", ""))
            }
            None => Ok(()),
        }
    }

    /// To follow a link.
    pub fn written(&self) -> String {
        let show = DIGITS
            .iter()
            .find(|(_, digits)| Some(*digits) == self.digits)
            .map(|(name, _)| format!("&show={name}"));
        let window =
            self.window.map(|window| format!("&window={}-{}", window.first, window.first + window.count - 1));
        [
            show,
            window,
            self.figure.map(|name| format!("&figure={name}")),
            self.step.map(|step| format!("&step={step}")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
