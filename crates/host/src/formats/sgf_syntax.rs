//! SGF's brackets. Nodes are ignored, since real files run moves together with no `;`.

/// One value of a property: `AB[aa][bb]` gives two.
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: String,
    /// The offset of the value's opening bracket.
    pub(super) at: usize,
}

/// A game's main line, which takes the first variation at each fork.
pub(super) struct MainLine {
    pub(super) properties: Vec<Property>,
    pub(super) has_variations: bool,
    /// The offset after the game, or the offset and description of what broke it.
    pub(super) end: Result<usize, (usize, &'static str)>,
}

/// The offset of the first game from `from` on. Any text may stand around games.
pub(super) fn next_game(text: &str, from: usize) -> Option<usize> {
    let opens_game =
        |&at: &usize| text[at + 1..].trim_start().starts_with(';') || text[at + 1..].starts_with("GM[");
    text[from..].match_indices('(').map(|(at, _)| from + at).find(opens_game)
}

/// Reads the game whose `(` is at `start`. It counts depth, so no nesting can exhaust the stack.
pub(super) fn main_line(text: &str, start: usize) -> MainLine {
    let cut_off = (text.trim_end().len(), "this game is cut off");
    let mut line = MainLine { properties: Vec::new(), has_variations: false, end: Err(cut_off) };
    let mut rest = text[start..].char_indices().map(|(at, c)| (start + at, c));
    let (mut depth, mut on_main_line) = (0_usize, true);
    let (mut name, mut name_is_used) = (String::new(), false);
    while let Some((at, c)) = rest.next() {
        match c {
            '[' if !name.is_empty() => {
                let Some(value) = value(&mut rest) else {
                    line.end = Err((at, "this game is cut off: this `[` is never closed"));
                    break;
                };
                if on_main_line {
                    line.properties.push(Property { name: name.clone(), value, at });
                }
                name_is_used = true;
            }
            'A'..='Z' | 'a'..='z' => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                // Old files spell names out, as in `AddBlack`, and only the capitals count.
                name.extend(Some(c).filter(|c| c.is_ascii_uppercase() && name.len() < LONGEST_NAME));
            }
            '(' | ')' | ';' if name.is_empty() || name_is_used => {
                name.clear();
                if c == '(' {
                    depth += 1;
                    line.has_variations |= !on_main_line;
                } else if c == ')' {
                    depth -= 1;
                    on_main_line = false;
                    if depth == 0 {
                        line.end = Ok(at + 1);
                        break;
                    }
                }
            }
            _ if c.is_whitespace() => {}
            _ => {
                line.end = Err((at, "this game is damaged: a property such as `B[hh]` should stand here"));
                break;
            }
        }
    }
    line
}

/// Longer than any name that means something to us.
const LONGEST_NAME: usize = 8;

/// The text up to the closing bracket, if there is one.
fn value(rest: &mut impl Iterator<Item = (usize, char)>) -> Option<String> {
    let mut value = String::new();
    loop {
        match rest.next()?.1 {
            ']' => return Some(value),
            '\\' => value.extend(Some(rest.next()?.1).filter(|&escaped| escaped != '\n')),
            c => value.push(c),
        }
    }
}
