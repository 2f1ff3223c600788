//! The report's plots, as inline SVG.

const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 260.0;
const LEFT: f64 = 52.0;
const BOTTOM: f64 = 40.0;
const EDGE: f64 = 14.0;
/// Okabe and Ito's colours, which people with any common kind of colour blindness can tell apart.
const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const MARKS: [&str; 7] = ["●", "■", "▲", "◆", "▼", "✚", "★"];

/// Makes text safe inside an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// How one series is drawn: a colour and a mark for its player, and dashes for the baseline.
#[derive(Clone, Copy)]
pub struct SeriesStyle {
    pub player: usize,
    pub dashed: bool,
}

impl SeriesStyle {
    pub fn color(self) -> &'static str {
        COLORS[self.player % COLORS.len()]
    }

    /// A line through `points`, with a mark on a dozen of them at most.
    pub fn line(self, points: &[[f64; 2]]) -> String {
        let (color, dashes) = (self.color(), if self.dashed { "5 4" } else { "none" });
        let path: String = points.iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
        let mark = |[x, y]: &[f64; 2]| {
            format!(
                r#"<text class="mark" x="{x:.1}" y="{y:.1}" fill="{color}">{}</text>"#,
                MARKS[self.player % MARKS.len()]
            )
        };
        let marks: String = points.iter().step_by(points.len().div_ceil(12).max(1)).map(mark).collect();
        format!(
            r#"<polyline points="{path}" fill="none" stroke="{color}" stroke-width="2" stroke-dasharray="{dashes}"/>{marks}"#
        )
    }
}

/// Each series against the level's number.
pub fn over_levels(title: &str, series: &[(SeriesStyle, &[f64])]) -> String {
    let values = || series.iter().flat_map(|(_, values)| values.iter().copied());
    let (least, most) = (values().fold(0.0, f64::min), values().fold(1.0, f64::max));
    let rough = (most - least) / 5.0;
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|it| it * 10f64.powf(rough.log10().floor()))
        .into_iter()
        .find(|&it| it >= rough)
        .unwrap_or(rough);
    let (low, high) = ((least / step).floor(), (most / step).ceil());
    let levels = series.iter().map(|(_, values)| values.len()).max().unwrap_or(1);
    let x = |index: usize| LEFT + EDGE + (WIDTH - LEFT - 2.0 * EDGE) * index as f64 / (levels.max(2) - 1) as f64;
    let y = |value: f64| EDGE + (HEIGHT - BOTTOM - EDGE) * (high - value / step) / (high - low);

    let rule = |tick: i32| {
        let (value, decimals) = (f64::from(tick) * step, usize::from(step < 1.0));
        format!(
            r#"<path class="rule" d="M{LEFT} {0:.1}H{WIDTH}"/><text class="y" x="{1}" y="{0:.1}">{value:.decimals$}</text>"#,
            y(value),
            LEFT - 8.0
        )
    };
    let number = |index: usize| {
        format!(r#"<text class="x" x="{:.1}" y="{}">{}</text>"#, x(index), HEIGHT - BOTTOM + 18.0, index + 1)
    };
    let line = |(pen, values): &(SeriesStyle, &[f64])| {
        pen.line(&values.iter().enumerate().map(|(index, &value)| [x(index), y(value)]).collect::<Vec<_>>())
    };
    let parts = (low as i32..=high as i32)
        .map(rule)
        .chain((0..levels).step_by(levels.div_ceil(10).max(1)).map(number))
        .chain(series.iter().map(line));
    format!(
        r#"<figure><h2>{title}</h2><svg role="img" aria-label="{title} by level" viewBox="0 0 {WIDTH} {HEIGHT}">{}<text class="x" x="{}" y="{}">Level</text></svg></figure>"#,
        parts.collect::<String>(),
        (WIDTH + LEFT) / 2.0,
        HEIGHT - 4.0
    )
}
