//! A byte string in hex, as test vectors, dumps and source code write it.

use super::clean::{clean, is_invisible};
use super::quote;

/// Reads `3fa9`, `0x3FA9`, `3f a9`, `3f:a9`, `[0x3f, 0xa9]` or `pk = 3FA9`, over any number of lines.
pub fn parse_bytes(text: &str) -> Result<Vec<u8>, String> {
    // Nearly every key comes clean, and is long.
    if let Ok(bytes) = hex::decode(text) {
        return Ok(bytes);
    }
    let cleaned = clean(text).replace(is_invisible, "");
    let body = cleaned.split_once('=').map_or(&*cleaned, |(_, body)| body);
    let is_separator = |c: char| c.is_whitespace() || ",:;_[]{}()\"'`".contains(c);
    let groups: Vec<&str> = body
        .split(is_separator)
        .flat_map(|group| group.split("\\x"))
        .filter(|group| !group.is_empty())
        .collect();
    let mut digits = String::with_capacity(body.len());
    for &group in &groups {
        let prefixed = group.strip_prefix("0x").or(group.strip_prefix("0X"));
        let own = prefixed.unwrap_or(group);
        if let Some(stray) = own.chars().find(|c| !c.is_ascii_hexdigit()) {
            return Err(format!(
                "“{stray}” in {} is not a hex digit; use only 0 to 9 and a to f.",
                quote(group)
            ));
        }
        // Source code writes the byte 0x05 as 0x5.
        if prefixed.is_some() && own.len() == 1 {
            digits.push('0');
        }
        digits.push_str(own);
    }
    hex::decode(&digits)
        .map_err(|_| format!("It has an odd number of hex digits, {}; a byte takes two.", digits.len()))
}
