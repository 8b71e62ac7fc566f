//! The words of the language, for errors, completion, help on hover and the manual.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Word {
    pub name: &'static str,
    pub usage: &'static str,
    pub help: &'static str,
}

const fn word(name: &'static str, usage: &'static str, help: &'static str) -> Word {
    Word { name, usage, help }
}

pub const WORDS: [Word; 19] = [
    word("add", "add r, x, y", "r = x + y. A lane that overflows carries into the next."),
    word("sub", "sub r, x, y", "r = x − y. A lane that goes below zero borrows from the next."),
    word(
        "mul",
        "mul r, x, y",
        "r = x · y. By a constant it scales every lane; by a register it multiplies polynomials.",
    ),
    word("shl", "shl r, x, 4", "Shifts the whole of x left. Bits cross the lanes' borders."),
    word(
        "shr",
        "shr r, x, 4",
        "Shifts the whole of x right. Bits cross the lanes' borders, so a mask usually follows.",
    ),
    word("and", "and r, x, mask", "Keeps the bits that are set in both."),
    word("dup", "dup r, 0x0F", "Puts one constant into every lane of r."),
    word("addmod", "addmod r, x, y, f", "r = (x + y) mod f, for the whole register."),
    word("submod", "submod r, x, y, f", "r = (x − y) mod f, for the whole register."),
    word("mulmod", "mulmod r, x, y, f", "r = x · y mod f, for the whole register."),
    word("pack", "pack r, coefficients", "The CPU lays a list into lanes, in two's complement."),
    word(
        "split",
        "split coefficients, x",
        "The CPU takes the lanes of one or more registers out into a list.",
    ),
    word("lane", "lane 8", "Sets the bits of a lane, once and before any register. It is also a constant."),
    word(
        "const",
        "const q = 7",
        "Names a number, which may be worked out with + - * / % ^ << >> and brackets.",
    ),
    word(
        "input",
        "input a = [8, 7, 19]",
        "A register that is there from the start. Its lanes are listed from lane 0 up.",
    ),
    word(
        "list",
        "list b = [2, -1, 0]",
        "Coefficients that are there from the start, each in a word of its own.",
    ),
    word(
        "repeat",
        "repeat 3 as i",
        "Runs the lines up to end so many times. The constant i, if named, counts from 0.",
    ),
    word("end", "end", "Closes a repeat."),
    word("phase", "phase barrett", "Colours and tallies the lines that follow."),
];

/// What people try who know other machines.
pub(super) fn instead_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "div" | "mod" | "rem" => "The card cannot divide: multiply by about 2^k / q, and shift right by k.",
        "or" | "orr" | "xor" | "eor" => {
            "The coprocessor has only and. Where no bits overlap, add joins two registers."
        }
        "not" | "neg" => "Subtract from a register of ones, or from 0, with sub.",
        "mov" | "move" | "ld" | "load" | "set" | "let" => {
            "Use input for a register, const for a number, or add r, x, 0 to copy."
        }
        "if" | "cmp" | "jmp" | "beq" | "bne" | "goto" => {
            "There are no branches: work out a flag in each lane, and multiply by it."
        }
        "for" | "loop" | "while" => "Write repeat 3, then the lines, then end.",
        "lsl" | "sll" => "Write shl.",
        "lsr" | "srl" | "sar" | "asr" => "Write shr.",
        _ => return None,
    })
}

/// " Did you mean …?", if one of `known` is close.
pub(super) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let distances = known.map(|known| (strsim::osa_distance(name, known), known));
    let closest = distances
        .filter(|&(distance, _)| distance <= name.len().div_ceil(3) && distance < name.len())
        .min_by_key(|near| near.0);
    closest.map_or(String::new(), |(_, known)| format!(" Did you mean {known}?"))
}
