//! Finds the polynomials in a text, and hands each to the reader of lists or of algebra.

use super::clean::{clean, is_digit};
use super::literal::not_a_number;
use super::token::{Kind, Token, excerpt, tokens};
use super::{algebra, list, quote};
use num_bigint::BigInt;
use num_traits::Zero;

/// Each level of brackets costs a stack frame and a pass over the tokens.
const MAX_DEPTH: usize = 16;
/// Calls that only wrap a list. Others, such as numpy's `poly1d`, may reverse its order.
const WRAPPERS: &[&str] = &["array", "np.array", "numpy.array", "vector", "list", "tensor"];
/// Starts of lines that hold no value: comments, and a spreadsheet's separator hint.
/// The space tells a comment from a cell such as `#N/A`.
const REMARKS: &[&str] = &["# ", "// ", "sep="];
/// What programs print for a value that they lack. Taken for a title, it would shift every degree.
const MISSING: &[&str] = &["nan", "inf", "infinity", "null", "none", "na", "n/a"];

/// Reads one or more polynomials, lowest degree first, with at most `max_coefficients` in all.
///
/// A list keeps its trailing zeros. Algebra ends at its highest non-zero term, and zero is `[0]`.
pub fn parse_polynomials(text: &str, max_coefficients: usize) -> Result<Vec<Vec<BigInt>>, String> {
    let text = clean(text);
    let text: String = text.split_inclusive('\n').filter(|line| !is_remark(line.trim())).collect();
    let body = skip_title(&text)?;
    if body.contains("...") {
        return Err("The “...” stands for values that were left out; print or write all of them.".into());
    }
    let mut reader = Reader { polynomials: Vec::new(), used: 0, limit: max_coefficients };
    // No sensible text needs this many tokens, and the cap bounds the memory that they take.
    let cap = max_coefficients.saturating_mul(16).saturating_add(1 << 16);
    let tokens: Vec<_> = tokens(body).take(cap).collect::<Result<_, _>>()?;
    if tokens.len() == cap {
        return Err(reader.too_many());
    }
    check_brackets(&tokens)?;
    reader.read(&tokens)?;
    if ['"', '\''].iter().any(|&mark| body.matches(mark).count() % 2 == 1) {
        return Err("A quotation mark has no partner; check that the whole text was copied.".into());
    }
    Ok(reader.polynomials)
}

struct Reader {
    polynomials: Vec<Vec<BigInt>>,
    used: usize,
    limit: usize,
}

impl Reader {
    fn read(&mut self, tokens: &[Token]) -> Result<(), String> {
        let mut depth = 0;
        for part in tokens.split(|token| nest(&mut depth, token) == 0 && token.kind == Kind::Bar) {
            let part = undress(part);
            match bracketed(part) {
                Some(groups) => groups.into_iter().try_for_each(|group| self.read(group))?,
                None => self.read_innermost(part)?,
            }
        }
        Ok(())
    }

    fn read_innermost(&mut self, tokens: &[Token]) -> Result<(), String> {
        if tokens.is_empty() {
            return Err(
                "A polynomial is empty; write coefficients like 3, -1, 2 or algebra like 2x + 3.".into()
            );
        }
        if let Some(word) = tokens.iter().find(|token| token.kind == Kind::Word) {
            return Err(match word.text.strip_prefix(['x', 'X']) {
                Some(digits) if digits.chars().all(is_digit) => {
                    format!(
                        "{} lacks an operator; write a power as x^2 and a multiple as 2x.",
                        quote(word.text)
                    )
                }
                _ => not_a_number(word.text),
            });
        }
        if count(tokens, Kind::X) == 0 {
            self.spend(count(tokens, Kind::Number))?;
            self.polynomials.push(list::parse(tokens)?);
            return Ok(());
        }
        for pair in tokens.windows(2).filter(|pair| pair[1].gap == ",") {
            if list::could_be_groups(pair[0].text, pair[1].text) {
                return Err(list::thousands_message(pair[0].text, ",", pair[1].text));
            }
        }
        for part in tokens.chunk_by(|_, next| next.delimiters() == 0) {
            check_delimiters(part)?;
            if count(part, Kind::X) == 0 && count(part, Kind::Number) > 1 {
                return Err(format!("{} mixes a list with algebra; put | between them.", excerpt(part)));
            }
            let mut coefficients = algebra::parse(part, self.limit)?;
            self.spend(coefficients.len())?;
            coefficients.truncate(coefficients.iter().rposition(|c| !c.is_zero()).unwrap_or(0) + 1);
            self.polynomials.push(coefficients);
        }
        Ok(())
    }

    fn spend(&mut self, coefficients: usize) -> Result<(), String> {
        self.used = self.used.saturating_add(coefficients);
        if self.used > self.limit { Err(self.too_many()) } else { Ok(()) }
    }

    fn too_many(&self) -> String {
        format!("There are too many coefficients; give at most {} in all.", self.limit)
    }
}

fn count(tokens: &[Token], kind: Kind) -> usize {
    tokens.iter().filter(|token| token.kind == kind).count()
}

/// Follows the brackets, and returns the depth after `token`.
fn nest(depth: &mut isize, token: &Token) -> isize {
    *depth += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
    *depth
}

fn check_delimiters(part: &[Token]) -> Result<(), String> {
    if part.first().is_some_and(|first| first.delimiters() > 1 && !first.gap.contains('\n')) {
        return Err(format!("There is an empty cell before {}; write 0 in it or remove it.", excerpt(part)));
    }
    Ok(())
}

fn check_brackets(tokens: &[Token]) -> Result<(), String> {
    let unmatched =
        |bracket| format!("The bracket “{bracket}” has no partner; check that the whole text was copied.");
    let mut open = Vec::new();
    for token in tokens {
        if token.kind == Kind::Open {
            open.push(token.text);
        } else if token.kind == Kind::Close
            && !matches!((open.pop(), token.text), (Some("("), ")") | (Some("["), "]") | (Some("{"), "}"))
        {
            return Err(unmatched(token.text));
        }
        if open.len() > MAX_DEPTH {
            return Err(format!("The brackets are nested too deeply; use at most {MAX_DEPTH} levels."));
        }
    }
    open.pop().map_or(Ok(()), |bracket| Err(unmatched(bracket)))
}

/// The contents of the brackets, if the tokens are nothing but brackets side by side.
fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Vec<&'t [Token<'a>]>> {
    // Without a comma between them, brackets are a product unless they are the rows that numpy prints.
    let is_algebra = count(tokens, Kind::X) > 0;
    let (mut depth, mut groups) = (0, Vec::new());
    for group in tokens.split_inclusive(|token| nest(&mut depth, token) == 0) {
        let [open, inside @ .., _] = group else { return None };
        let apart = match open.delimiters() {
            0 => !is_algebra && (open.text != "(" || open.gap.contains('\n')),
            delimiters => delimiters == 1,
        };
        if !apart && !groups.is_empty() {
            return None;
        }
        groups.push(inside);
    }
    (!groups.is_empty()).then_some(groups)
}

/// Drops what code puts around values: `a =`, `a(x) =`, `a[4] =`, `array` and `dtype=int16`.
fn undress<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    use Kind::*;
    let kinds: Vec<_> = tokens.iter().take(5).map(|token| token.kind).collect();
    let name = match kinds[..] {
        [Word | X, Equals, ..] => 2,
        [Word, Open, Close, Equals, ..] => 4,
        [Word, Open, X | Word | Number, Close, Equals] => 5,
        _ => 0,
    };
    match &tokens[name..] {
        [call, open, ..] if WRAPPERS.contains(&call.text) && open.text == "(" => &tokens[name + 1..],
        [values @ .., key, equals, _] if key.text == "dtype" && equals.kind == Equals => values,
        values => values,
    }
}

fn is_remark(line: &str) -> bool {
    let is_fence = line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    is_fence || REMARKS.iter().any(|start| line.starts_with(start))
}

fn skip_title(text: &str) -> Result<&str, String> {
    let is_filler = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let start =
        text[..text.len() - text.trim_start_matches(is_filler).len()].rfind('\n').map_or(0, |i| i + 1);
    let Some((line, body)) = text[start..].split_once('\n') else { return Ok(text) };
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    // `x - y` is broken algebra and `FF` is hex without its 0x, but `a` is a name.
    let is_prose = words().any(|word| word.len() > 1 && !word.chars().all(|c| c.is_ascii_hexdigit()));
    let is_name = !line.contains(['-', '*'])
        && words().all(|word| word.len() == 1)
        && words().any(|word| !word.eq_ignore_ascii_case("x"));
    let is_code = line.contains(|c: char| c.is_numeric() || "+^=[]{}|$".contains(c))
        || line.matches('(').count() != line.matches(')').count();
    let cell = line.trim_matches(|c| is_filler(c) || c == '-').to_lowercase();
    let is_missing = cell.starts_with('#') || MISSING.contains(&cell.as_str());
    if is_code || is_missing || !(is_prose || is_name) || body.chars().all(is_filler) {
        return Ok(text);
    }
    // Read row by row, the columns of a table such as `degree,value` would be shuffled together.
    let cells = |line: &str| line.split(is_filler).filter(|cell| !cell.is_empty()).count();
    let mut rows = body.lines().map(cells).filter(|&cells| cells > 0);
    let headings = line.split([',', ';', '\t']).filter(|heading| cells(heading) > 0).count();
    if let (Some(columns @ 2..), Some(_)) = (rows.next(), rows.next())
        && (columns == headings || columns == cells(line))
    {
        return Err(format!("{} heads several columns; give only the column of coefficients.", quote(line)));
    }
    Ok(body)
}
