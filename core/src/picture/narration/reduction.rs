//! Lane-wise Barrett, the conditional subtraction and splitting.

use super::{Telling, Told, told};
use crate::math::bit_length;
use crate::math::lanes::LaneLayout;
use crate::picture::words::{counted, grouped, superscript};
use crate::trace::{Phase, Role};

pub fn tell(at: &Telling) -> Option<Told> {
    match at.step.phase {
        Phase::Barrett => barrett(at),
        Phase::Subtract => subtraction(at),
        Phase::Mask if at.step.role == Role::Constant => told(
            "For a power of two, a mask is all it takes",
            format!(
                "q = {} is 2{}, so a residue is just <the low {}> of its lane.",
                at.stage.q,
                superscript(at.stage.q.bits() as usize),
                counted(at.stage.q.bits(), "bit")
            ),
        ),
        Phase::Mask => told(
            format!("One AND reduces {}", counted(at.lanes(), "lane")),
            format!(
                "No quotient and no subtraction: <every lane> is below {} after {}.",
                at.stage.q,
                at.cycles()
            ),
        ),
        Phase::Split => split(at),
        _ => None,
    }
}

fn barrett(at: &Telling) -> Option<Told> {
    let (stage, sheet, q) = (at.stage, at.sheet, at.stage.q);
    let (lanes, shift) = (at.lanes(), at.constant("shift"));
    let stray = counted(
        sheet.strips.iter().rev().map(|strip| strip.stray_bits).find(|&bits| bits > 0).unwrap_or(0),
        "stray bit",
    );
    match at.step.role {
        Role::PreShift => told(
            "A first shift keeps the lanes narrow",
            format!(
                "The quotient depends on a lane's top bits, so the low {shift} can go before any multiplication. But the \
                 whole register moved, and each lane caught |{stray}|."
            ),
        ),
        Role::PreMask => told(
            "A mask wipes what spilled over",
            format!(
                "With the |{stray}| gone, <the top bits u> reach {} at most: small enough to multiply within a lane.",
                grouped(sheet.result().largest())
            ),
        ),
        Role::Estimate => told(
            format!("One product by m serves {}", counted(lanes, "lane")),
            format!(
                "Barrett divides by {q} by multiplying by m = {} and shifting. Multiplying the register multiplies \
                 <each lane>; the largest is now {}, and a lane holds {}.",
                at.constant("m"),
                grouped(sheet.result().largest()),
                grouped(stage.layout().radix() - 1)
            ),
        ),
        Role::PostShift => told(
            "The shift spills bits over the borders",
            format!(
                "Shifting by {shift} divides every lane by 2{}. But a shift knows no borders, so each lane caught \
                 |{stray}| from its left neighbour.",
                superscript(shift as usize)
            ),
        ),
        Role::Constant => told(
            "Duplication builds the mask",
            format!(
                "One instruction repeats <{}> in every lane, with zeros over the |{stray}|.",
                counted(bit_length(sheet.result().largest() as u128), "one")
            ),
        ),
        Role::Quotient => told(
            format!("One AND cleans {}", counted(lanes, "quotient")),
            format!(
                "The mask clears the |{stray}| and leaves a <quotient estimate t> in every lane. It may fall short, but is never too large."
            ),
        ),
        Role::Multiple => told(
            "The quotients become multiples of q",
            match at.step.constant("d") {
                Some(multiple) => format!(
                    "Here m·q = {} is one constant. <Each multiple> is at most the value that it came from, so it fits its lane.",
                    grouped(multiple)
                ),
                None => format!(
                    "<t × {q}> is at most the value that t came from, so it fits its lane. A product by one word takes {}.",
                    at.cycles()
                ),
            },
        ),
        Role::Remainder => {
            let result = sheet.result();
            let short =
                result.active.clone().filter(|&lane| result.value(lane) >= i128::from(q.get())).count();
            told(
                "Subtracting leaves small remainders",
                format!(
                    "No lane borrows. The largest value was {} and is now <{}>{}.",
                    grouped(sheet.operand().largest()),
                    grouped(result.largest()),
                    match short {
                        0 => ", already below q; but the program may not count on that".into(),
                        _ => format!("; the estimate fell short in {}", counted(short, "lane")),
                    }
                ),
            )
        }
        _ => None,
    }
}

fn subtraction(at: &Telling) -> Option<Told> {
    let (stage, sheet, lanes) = (at.stage, at.sheet, at.lanes());
    let multiple = stage.multiple_being_subtracted(at.step)?;
    let flag_bit = crate::math::ceil_log2(multiple as u128) as usize;
    let (power, marked) =
        (format!("2{}", superscript(flag_bit)), counted(sheet.operand().marked_count(), "lane"));
    match at.step.role {
        Role::Constant if at.step.writes[0].name.base == "c" => told(
            "Compare without comparing",
            format!(
                "|{marked}| must still lose {multiple}, but a branch would tell which. So fill a register with \
                 <c = {power} − {multiple} = {}>.",
                (1 << flag_bit) - multiple
            ),
        ),
        Role::FlagSum => told(
            format!("Adding c sets bit {flag_bit} where r ≥ {multiple}"),
            format!("<r + c> reaches {power} exactly when r reaches {multiple}. That is so in |{marked}|."),
        ),
        Role::FlagShift => told(
            "The telling bit moves to the bottom",
            format!(
                "A shift by {flag_bit} makes it <the lowest bit of each lane>. Above it lie |stray bits| from the neighbour."
            ),
        ),
        Role::Constant => told(
            "A mask that keeps one bit",
            "Duplication puts <a 1 in every lane>, right under the bit that tells.",
        ),
        Role::Flag => told(
            "Flags rise where a lane is too large",
            format!(
                "One AND leaves |{}| among {}: 1 where r ≥ {multiple}, and 0 elsewhere.",
                counted(sheet.result().marked_count(), "flag"),
                counted(lanes, "lane")
            ),
        ),
        Role::FlagMultiple => told(
            format!("Each flag becomes {multiple}"),
            format!(
                "One product turns |{}| into {multiple}, and leaves the zeros alone.",
                counted(sheet.result().marked_count(), "flag")
            ),
        ),
        Role::Subtract => told(
            format!("{}, no branch", counted(lanes, "conditional subtraction")),
            format!(
                "{multiple} comes off |{marked}| and 0 off the rest, in one instruction. <The largest lane> is now {}.",
                sheet.result().active.clone().map(|lane| sheet.result().value(lane)).max()?
            ),
        ),
        _ => None,
    }
}

fn split(at: &Telling) -> Option<Told> {
    let count = counted(at.lanes(), "coefficient");
    let how = match at.stage.layout() {
        LaneLayout::Binary { .. } => "shifts and masks",
        LaneLayout::Decimal { .. } => "repeated division",
    };
    let is_reduced = at.step.writes[0].name.base == "result";
    let ending = match at.stage.problem {
        _ if !is_reduced => "None is reduced yet.".into(),
        None => format!("Each is below {}, and nothing was divided.", at.stage.q),
        Some(_) => format!("Each is already below {}: the CPU reduced none of them.", at.stage.q),
    };
    told(
        "The lanes fall apart into coefficients",
        format!("The CPU takes out <{count}> by {how}, in {}. {ending}", at.cycles()),
    )
}
