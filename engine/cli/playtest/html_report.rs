//! The report: one HTML file that needs nothing else.

use std::collections::BTreeSet;

use super::plot::{SeriesStyle, escaped, over_levels};
use super::runs::Problem;
use super::summary::{MEASURES, Summary, table};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;color:#1c2133;background:#fff;max-width:1000px;margin:2em auto;padding:0 1em}
h1{font-size:22px}h2{font-size:17px;margin:1.2em 0 .3em}figure{margin:0}code{background:#eef0f6;padding:2px 5px;overflow-wrap:anywhere}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}td,th{text-align:left;padding:4px 8px;border-bottom:1px solid #dde}
.plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(380px,1fr));gap:0 2em}.key span{white-space:nowrap;margin-right:1.5em;display:inline-block}
text{font-size:12px}.rule{stroke:#dde}.x,.y{fill:#556}.x,.mark{text-anchor:middle}.y{text-anchor:end}.y,.mark{dominant-baseline:central}
.bar{display:inline-block;height:10px;margin-right:6px}";

fn row(tag: &str, cells: impl IntoIterator<Item = String>) -> String {
    format!("<tr>{}</tr>", cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>())
}

fn countermeasures(summaries: &[Summary], pen: impl Fn(&Summary) -> SeriesStyle) -> String {
    let ids: BTreeSet<&String> = summaries.iter().flat_map(|summary| summary.countermeasures.keys()).collect();
    let Some(most) = summaries.iter().flat_map(|summary| summary.countermeasures.values()).max() else {
        return String::new();
    };
    let line = |id: &String| {
        let bar = |summary: &Summary| {
            let count = summary.countermeasures.get(id).unwrap_or(&0);
            format!(
                r#"<span class="bar" style="width:{}%;background:{}"></span>{count}"#,
                65 * count / most,
                pen(summary).color()
            )
        };
        row("td", [escaped(id)].into_iter().chain(summaries.iter().map(bar)))
    };
    let headings = row(
        "th",
        ["Levels in force".into()].into_iter().chain(summaries.iter().map(|summary| escaped(&summary.label()))),
    );
    format!("<h2>Countermeasures chosen</h2><table>{headings}{}</table>", ids.into_iter().map(line).collect::<String>())
}

pub fn page(title: &str, summaries: &[Summary], problems: &[&Problem]) -> String {
    let is_compared = summaries.iter().any(|summary| summary.side != summaries[0].side);
    let pen = |summary: &Summary| SeriesStyle {
        player: summaries.iter().position(|first| first.player == summary.player).unwrap_or(0),
        dashed: is_compared && summary.side == summaries[0].side,
    };
    let rows = table(summaries).into_iter().enumerate();
    let rows: String = rows
        .map(|(index, cells)| row(if index == 0 { "th" } else { "td" }, cells.iter().map(|cell| escaped(cell))))
        .collect();
    let note =
        if is_compared { "<p>In brackets: the change on the same seeds, with its 95% interval.</p>" } else { "" };
    let key = |summary: &Summary| {
        format!(
            r#"<span><svg width="44" height="12">{}</svg> {}</span>"#,
            pen(summary).line(&[[6.0, 6.0], [38.0, 6.0]]),
            escaped(&summary.label())
        )
    };
    let plot = |(name, heading, _): (&str, &str, _)| {
        let series: Vec<_> =
            summaries.iter().filter_map(|summary| Some((pen(summary), &summary.by_level.get(name)?[..]))).collect();
        (!series.is_empty()).then(|| over_levels(heading, &series))
    };
    let problem = |it: &&Problem| {
        format!(
            "<p>Seed {}, {}: {}<br><code>{}</code></p>",
            it.seed,
            escaped(&it.player),
            escaped(&it.problem),
            escaped(&it.command)
        )
    };
    let problems = if problems.is_empty() {
        "<p>No script failed, and no player was stuck.</p>".into()
    } else {
        problems.iter().map(problem).collect::<String>()
    };
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Playtest of {0}</title>
<style>{STYLE}</style><h1>Playtest of {0}</h1><table>{rows}</table>{note}
<p class="key">{1}</p><div class="plots">{2}</div>{3}<h2>Problems</h2>{problems}</html>
"#,
        escaped(title),
        summaries.iter().map(key).collect::<String>(),
        MEASURES.into_iter().filter_map(plot).collect::<String>(),
        countermeasures(summaries, pen),
    )
}
