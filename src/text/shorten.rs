//! Shortening one of a set of names, so that what tells it from the others stays.

use unicode_width::UnicodeWidthStr;

use crate::text::truncate;

/// `names[index]` in at most `room` columns.
pub fn among(names: &[impl AsRef<str>], index: usize, room: usize) -> String {
    let name = names[index].as_ref();
    if name.width() <= room {
        return truncate(name, room);
    }
    let others: Vec<&str> = (names.iter().map(AsRef::as_ref))
        .filter(|&other| other != name)
        .collect();
    let short = without_shared_words(name, &others, room);
    if short.width() <= room {
        return truncate(&short, room);
    }
    // Words are too coarse, so it resumes at the letter where its closest rival parts from it.
    let parting = |other: &&str| {
        let same = name.chars().zip(other.chars()).take_while(|(a, b)| a == b);
        same.map(|(letter, _)| letter.len_utf8()).sum()
    };
    let (head, tail) = name.split_at(others.iter().map(parting).max().unwrap_or(0));
    if head.width() + 2 <= room || room < 3 {
        return truncate(name, room);
    }
    let head = truncate(head, room.saturating_sub(tail.width()).max(room / 3));
    format!("{head}{}", truncate(tail, room - head.width()))
}

/// Cuts into the stretches that all names of the same pattern share, the longest first.
fn without_shared_words(name: &str, others: &[&str], room: usize) -> String {
    let own = words(name);
    let kin: Vec<Vec<&str>> = (others.iter().map(|other| words(other)))
        .filter(|other| other.len() == own.len() && other.iter().zip(&own).any(|(a, b)| a == b))
        .collect();
    let marked: Vec<(bool, &str)> = (own.iter().enumerate())
        .map(|(i, &word)| {
            (
                !kin.is_empty() && kin.iter().all(|other| other[i] == word),
                word,
            )
        })
        .collect();
    let stretches: Vec<(bool, String)> = (marked.chunk_by(|a, b| a.0 == b.0))
        .map(|stretch| (stretch[0].0, stretch.iter().map(|word| word.1).collect()))
        .collect();
    let cut_to = |most: usize| -> String {
        (stretches.iter())
            .map(|(is_shared, text)| truncate(text, if *is_shared { most } else { usize::MAX }))
            .collect()
    };
    (1..=room)
        .rev()
        .map(cut_to)
        .find(|short| short.width() <= room)
        .unwrap_or_else(|| name.to_string())
}

/// Each with the sign that ends it. A hyphen before a digit belongs to a number.
fn words(name: &str) -> Vec<&str> {
    let (mut words, mut start) = (Vec::new(), 0);
    for (i, sign) in name.match_indices([' ', '=', '_', '/', '-']) {
        if sign != "-" || name[i + 1..].starts_with(char::is_alphabetic) {
            words.push(&name[start..=i]);
            start = i + 1;
        }
    }
    words.push(&name[start..]);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(names: &[&str], room: usize) -> Vec<String> {
        (0..names.len()).map(|i| among(names, i, room)).collect()
    }

    #[test]
    fn what_differs_stays() {
        let rates = [
            "MLP learning_rate=0.001",
            "MLP learning_rate=0.003",
            "linear",
        ];
        assert_eq!(
            all(&rates, 14),
            ["MLP lear…0.001", "MLP lear…0.003", "linear"]
        );
        assert_eq!(
            all(&["Iris-versicolor", "Iris-virginica"], 8),
            ["Iris-ve…", "Iris-vi…"]
        );
        let sizes = ["sepal_length_cm", "sepal_width_cm", "petal_length_cm"];
        assert_eq!(all(&sizes, 10), ["sepal_len…", "sepal_wid…", "petal_len…"]);
        assert_eq!(all(&["carcinoma1", "carcinoma2"], 6), ["carc…1", "carc…2"]);
    }

    #[test]
    fn no_name_outgrows_its_room() {
        let names = [
            "細胞の種類 甲=1",
            "細胞の種類 甲=22",
            "",
            "a-b-c-d-e",
            "a-b-c-d-e-f",
        ];
        for room in 0..20 {
            assert!(all(&names, room).iter().all(|name| name.width() <= room));
        }
    }
}
