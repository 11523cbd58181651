//! Confusion matrices.

use super::MAX_CLASSES;
use super::svg::{self, Panel, SIDE, Svg, grid};
use crate::report::Run;
use crate::score::Confusion;
use crate::words::{joined, message};

/// What the matrices of one figure have in common.
struct Layout {
    names: Vec<String>,
    /// The columns, as positions in a [`Confusion`], where abstentions follow the last class.
    answers: Vec<usize>,
    cell: f64,
    label_width: f64,
}

pub fn confusions(run: &Run, models: &[usize]) -> String {
    let all = run.header.data.class_names();
    let names: Vec<String> = (0..all.len().min(MAX_CLASSES))
        .map(|class| svg::fitted_among(&all, class, 230.0))
        .collect();
    let confusions: Vec<_> = models.iter().map(|&model| run.confusion(model)).collect();
    let abstains = (confusions.iter()).any(|confusion| confusion.answered(all.len()) > 0);
    let answers: Vec<usize> = (0..names.len())
        .chain(abstains.then_some(all.len()))
        .collect();
    let layout = Layout {
        label_width: names
            .iter()
            .map(|name| svg::width_of(name))
            .fold(56.0, f64::max),
        cell: (0.8 * SIDE / answers.len() as f64).max(30.0),
        names,
        answers,
    };
    let (panels, width, bottom) = grid(
        models.len(),
        (
            layout.cell * layout.answers.len() as f64,
            layout.cell * layout.names.len() as f64,
        ),
        (layout.label_width + 36.0, layout.label_width * 0.72 + 40.0),
    );
    let mut page = Svg::default();
    for ((panel, &model), confusion) in panels.iter().zip(models).zip(&confusions) {
        page.model_title(panel, run, model, "");
        layout.counts(&mut page, panel, confusion);
        layout.labels(&mut page, panel);
    }
    let cut =
        (all.len() > MAX_CLASSES).then(|| message!("figure-first-classes", most = MAX_CLASSES));
    let about = message!("figure-confusion-caption", scheme = run.header.scheme());
    page.finish(
        width,
        bottom,
        &svg::caption(run, joined([about].into_iter().chain(cut), " ")),
    )
}

impl Layout {
    fn counts(&self, page: &mut Svg, panel: &Panel, confusion: &Confusion) {
        let cell = self.cell;
        for truth in 0..self.names.len() {
            for (column, &answer) in self.answers.iter().enumerate() {
                let (left, top) = (
                    panel.left + cell * column as f64,
                    panel.top + cell * truth as f64,
                );
                let count = confusion.0[truth][answer];
                let share = count as f64 / confusion.actual(truth).max(1) as f64;
                let (fill, opacity) = (
                    svg::colour(if answer == truth { 0 } else { 5 }),
                    share.powf(0.7),
                );
                let style = format!(r##"fill="{fill}" fill-opacity="{opacity:.2}" stroke="#ddd""##);
                page.rect((left, top), (cell, cell), &style);
                let ink = match count {
                    _ if share > 0.55 => "white",
                    0 => "#aaa",
                    _ => "#111",
                };
                let (middle, style) = (
                    (left + cell / 2.0, top + cell / 2.0 + 4.0),
                    format!(r#"font-size="11" fill="{ink}""#),
                );
                page.text(middle, "middle", &style, &count.to_string());
            }
        }
    }

    fn labels(&self, page: &mut Svg, panel: &Panel) {
        let below = panel.top + panel.height;
        for (truth, name) in self.names.iter().enumerate() {
            let middle = panel.top + self.cell * (truth as f64 + 0.5) + 4.0;
            page.text((panel.left - 6.0, middle), "end", "", name);
        }
        for (column, &answer) in self.answers.iter().enumerate() {
            let name = self
                .names
                .get(answer)
                .cloned()
                .unwrap_or_else(|| message!("figure-abstained").into());
            let left = panel.left + self.cell * (column as f64 + 0.6);
            page.turned_text((left, below + 12.0), -45, "end", &name);
        }
        let under = (
            panel.left + panel.width / 2.0,
            below + self.label_width * 0.72 + 30.0,
        );
        page.text(
            under,
            "middle",
            "",
            &message!("figure-predicted").to_string(),
        );
        let beside = (
            panel.left - self.label_width - 14.0,
            panel.top + panel.height / 2.0,
        );
        page.turned_text(
            beside,
            -90,
            "middle",
            &message!("figure-actual").to_string(),
        );
    }
}
