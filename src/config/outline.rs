//! Where each key of an experiment's text stands. It reads text that is half typed, which a YAML
//! parser would refuse.

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// Each key after the keys around it, with its line from 0. Lists are passed through.
    pub keys: Vec<(Vec<String>, usize)>,
    /// The keys around the end of the text.
    pub path: Vec<String>,
    /// Whether the text ends in the value of the last of these, and not in a new key.
    pub is_in_value: bool,
    /// What has been typed of that key or value.
    pub typed: String,
}

enum Level {
    /// A key with this indentation, and whether its line has not ended yet.
    Block(usize, String, bool),
    /// Braces, with the key whose value is being read.
    Braces(Option<String>),
    Brackets,
}

/// The spaces before a line's first key, with the dashes of a list counted as spaces.
pub fn indentation(line: &str) -> usize {
    let mut rest = line.trim_start_matches(' ');
    while let Some(item) = rest.strip_prefix("- ") {
        rest = item.trim_start_matches(' ');
    }
    line.len() - rest.len()
}

fn path(levels: &[Level]) -> Vec<String> {
    let key = |level: &Level| match level {
        Level::Block(_, key, _) | Level::Braces(Some(key)) => Some(key.clone()),
        _ => None,
    };
    levels.iter().filter_map(key).collect()
}

fn is_in_flow(levels: &[Level]) -> bool {
    matches!(levels.last(), Some(Level::Braces(_) | Level::Brackets))
}

fn is_in_value(levels: &[Level]) -> bool {
    matches!(
        levels.last(),
        Some(Level::Block(.., true) | Level::Braces(Some(_)) | Level::Brackets)
    )
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut levels) = (Self::default(), Vec::new());
        let last = text.matches('\n').count();
        for (number, line) in text.split('\n').enumerate() {
            let indent = indentation(line);
            let is_blank = line.trim().is_empty() || line.trim_start().starts_with('#');
            if !is_in_flow(&levels) && (!is_blank || number == last) {
                levels.retain(|level| matches!(level, Level::Block(own, ..) if *own < indent));
                if let Some(Level::Block(.., is_open)) = levels.last_mut() {
                    *is_open = false;
                }
            }
            outline.read_line(&line[indent..], [indent, number], &mut levels);
        }
        (outline.path, outline.is_in_value) = (path(&levels), is_in_value(&levels));
        outline
    }

    fn read_line(&mut self, line: &str, [indent, number]: [usize; 2], levels: &mut Vec<Level>) {
        self.typed.clear();
        let (mut characters, mut quote) = (line.chars().peekable(), None);
        while let Some(character) = characters.next() {
            let is_fresh = self.typed.is_empty() || self.typed.starts_with('&');
            let ends_key = character == ':' && characters.peek().is_none_or(|&next| next == ' ');
            match character {
                _ if quote == Some(character) => quote = None,
                _ if quote.is_some() => self.typed.push(character),
                ' ' if self.typed.is_empty() => {}
                '"' | '\'' if is_fresh => quote = Some(character),
                '#' if self.typed.is_empty() || self.typed.ends_with(' ') => {
                    return self.typed.push(character);
                }
                '{' | '[' if is_fresh => {
                    self.typed.clear();
                    levels.push(match character {
                        '{' => Level::Braces(None),
                        _ => Level::Brackets,
                    })
                }
                '}' | ']' | ',' if is_in_flow(levels) => {
                    self.typed.clear();
                    match (character, levels.last_mut()) {
                        (',', Some(Level::Braces(key))) => *key = None,
                        (',', _) => {}
                        _ => drop(levels.pop()),
                    }
                }
                _ if ends_key && !is_in_value(levels) => {
                    let key = std::mem::take(&mut self.typed).trim().to_string();
                    match levels.last_mut() {
                        Some(Level::Braces(own)) => *own = Some(key),
                        _ => levels.push(Level::Block(indent, key, true)),
                    }
                    self.keys.push((path(levels), number));
                }
                _ => self.typed.push(character),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_of_a_text_is_placed_in_blocks_and_in_braces() {
        let place = |text: &str| {
            let own = Outline::of(text);
            format!("{} {} {}", own.path.join("."), own.is_in_value, own.typed)
        };
        assert_eq!(place("data:\n  source: a\n\n  tar"), "data false tar");
        assert_eq!(place("data:\n  source: a # b: c\nev"), " false ev");
        assert_eq!(place("models:\n- name: 'a: b'\n  ml"), "models false ml");
        assert_eq!(
            place("models:\n  - mlp: &net {hidden: [1, 2],\n  rule: o"),
            "models.mlp.rule true o"
        );
        assert_eq!(
            place("models:\n  - cnn: {layers: [{units: 2}, {fi"),
            "models.cnn.layers false fi"
        );
        assert_eq!(place("rules:\n  a: max(u, x"), "rules.a true max(u, x");
    }
}
