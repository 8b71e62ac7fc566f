//! A lab declares each parameter once. The form, the link, the command line and the reference all follow it.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[doc(hidden)]
pub struct Param {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// In words, since most defaults depend on other keys.
    pub default: &'static str,
    pub kind: Kind,
    /// The button that reveals it; none if it is always in view.
    pub group: Option<&'static str>,
    /// The places of its slider, if it has one.
    pub stops: &'static [f64],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
#[doc(hidden)]
pub enum Kind {
    Choice {
        options: Vec<Choice>,
    },
    Integer {
        min: u64,
        max: u64,
    },
    /// A list of numbers, or algebra in x.
    Polynomials,
    /// A whole number of any size.
    Number,
    /// Whole numbers, perhaps in several lists.
    Lists,
    /// In hex.
    Bytes,
    Text,
    /// With a fraction, from 0 up.
    Decimal {
        max: f64,
    },
    /// In the card's assembly language.
    Program {
        words: Vec<crate::program::words::Word>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[doc(hidden)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

impl Kind {
    pub(super) fn choice(options: impl IntoIterator<Item = (&'static str, &'static str)>) -> Self {
        Self::Choice { options: options.into_iter().map(|(value, label)| Choice { value, label }).collect() }
    }
}

impl Param {
    pub(super) fn new(
        key: &'static str,
        label: &'static str,
        kind: Kind,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self { key, label, help, default, kind, group: Some("More parameters"), stops: &[] }
    }

    pub(super) fn sliding(self, stops: &'static [f64]) -> Self {
        Self { stops, ..self.prominent() }
    }

    pub(super) fn prominent(self) -> Self {
        Self { group: None, ..self }
    }

    pub(super) fn under(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    pub(super) fn seed() -> Self {
        let range = Kind::Integer { min: 0, max: (1 << 53) - 1 };
        Self::new(
            "seed",
            "Seed",
            range,
            "1",
            "Draws whatever operands are not given. The same seed always draws the same.",
        )
    }
}
