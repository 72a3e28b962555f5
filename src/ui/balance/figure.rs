//! The plots.

use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, GridMark, HLine, Line, LineStyle, Plot, PlotUi, Points, VLine};

use crate::view::theme::{
    Palette, {self},
};
use crate::view::widgets;

/// An axis along the bottom names no more marks than this.
const NAMED: usize = 24;

pub struct Figure<'a> {
    pub title: &'a str,
    pub form: Form,
    pub marks: Vec<ChartMark>,
    /// What follows each number on the axis of values.
    pub unit: &'a str,
    /// Dashed lines: at a value, and at a place.
    pub target: Option<f64>,
    pub present: Option<f64>,
    pub height: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Columns,
    Line,
    /// Bars from the left, the first at the top.
    Ranking,
}

pub struct ChartMark {
    pub place: f64,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// On the axis.
    pub name: String,
    /// Under the pointer.
    pub hint: String,
    pub colour: Color32,
}

/// Which mark was clicked.
pub enum Click {
    Left(usize),
    Right(usize),
}

/// A handful, in steps of 1, 2 or 5. The plot's own go by tens, which can leave an axis with one
/// number.
pub fn round_numbers(
    egui_plot::GridInput {
        bounds: (low, high),
        ..
    }: egui_plot::GridInput,
) -> Vec<GridMark> {
    let rough = ((high - low) / 6.0).max(0.01);
    let decade = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * decade);
    let values = (0..8)
        .map(|at| ((low / step).ceil() + f64::from(at)) * step)
        .take_while(|value| *value <= high);
    values
        .map(|value| GridMark {
            value: value + 0.0,
            step_size: high - low,
        })
        .collect()
}

/// One that cannot be dragged or zoomed.
pub fn still_plot<'a>(ui: &Ui, title: &str, height: f32) -> Plot<'a> {
    Plot::new(title)
        .height(height)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .show_background(false)
        .grid_color(Palette::of(ui).line)
        .grid_spacing(22.0..=60.0)
        .set_margin_fraction(egui::vec2(0.03, (10.0 / height).min(0.05)))
}

impl<'a> Figure<'a> {
    pub fn new(title: &'a str, form: Form, unit: &'a str, marks: Vec<ChartMark>) -> Self {
        Self {
            title,
            form,
            marks,
            unit,
            target: None,
            present: None,
            height: 210.0,
        }
    }

    fn point(&self, place: f64, value: f64) -> [f64; 2] {
        if self.form == Form::Ranking {
            [value, -place]
        } else {
            [place, value]
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Click> {
        let palette = Palette::of(ui);
        let sideways = self.form == Form::Ranking;
        ui.label(widgets::strong(self.title));
        let font = theme::regular(theme::SMALL);
        let along = |mark: &ChartMark| self.point(mark.place, 0.0)[usize::from(sideways)];
        let named = self.marks.iter().step_by(if sideways {
            1
        } else {
            self.marks.len().div_ceil(NAMED).max(1)
        });
        let names: Vec<_> = named
            .map(|mark| {
                (
                    along(mark),
                    if mark.name.chars().count() > 19 {
                        format!("{:.18}…", mark.name)
                    } else {
                        mark.name.clone()
                    },
                )
            })
            .collect();
        // The plot leaves out names that it thinks too close, unless their step is a large one.
        let step_size = names
            .last()
            .zip(names.first())
            .map_or(1.0, |(last, first)| {
                (last.0 - first.0).abs().max(1.0) * 10.0
            });
        let ticks = |_| {
            names
                .iter()
                .map(|(value, _)| GridMark {
                    value: *value,
                    step_size,
                })
                .collect()
        };
        let name = |tick: GridMark, _: &_| {
            names
                .iter()
                .find(|(at, _)| *at == tick.value)
                .map(|(_, name)| name.clone())
                .unwrap_or_default()
        };
        let number = |tick: GridMark, _: &_| {
            format!("{}{}", (tick.value * 100.0).round() / 100.0, self.unit)
        };
        let plot = still_plot(ui, self.title, self.height).show_grid([sideways, !sideways]);
        let plot = if sideways {
            plot.y_grid_spacer(ticks)
                .y_axis_formatter(name)
                .x_grid_spacer(round_numbers)
                .x_axis_formatter(number)
                .y_axis_min_width(112.0)
                .show_axes([true, self.marks.len() > 1])
        } else {
            plot.x_grid_spacer(ticks)
                .x_axis_formatter(name)
                .y_grid_spacer(round_numbers)
                .y_axis_formatter(number)
                .y_axis_min_width(34.0)
        };
        let draw = |plot: &mut PlotUi| {
            let pointer = plot
                .pointer_coordinate()
                .filter(|_| plot.response().hovered())
                .map(|at| if sideways { at.y } else { at.x });
            let distance = |at: usize, pointer: f64| (along(&self.marks[at]) - pointer).abs();
            let pointed = pointer.and_then(|pointer| {
                (0..self.marks.len())
                    .min_by(|a, b| distance(*a, pointer).total_cmp(&distance(*b, pointer)))
            });
            self.draw(plot, palette, pointed);
            pointed
        };
        let shown = ui
            .scope(|ui| {
                ui.style_mut()
                    .text_styles
                    .insert(egui::TextStyle::Body, font);
                plot.show(ui, draw)
            })
            .inner;
        let response = widgets::named(shown.response, &format!("Plot: {}", self.title));
        let pointed = shown.inner?;
        let response = response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .on_hover_text_at_pointer(&self.marks[pointed].hint);
        response
            .clicked()
            .then_some(Click::Left(pointed))
            .or(response
                .secondary_clicked()
                .then_some(Click::Right(pointed)))
    }

    fn draw(&self, plot: &mut PlotUi, palette: &Palette, pointed: Option<usize>) {
        let lit = |(at, mark): (usize, &ChartMark)| {
            if Some(at) == pointed {
                mark.colour.lerp_to_gamma(palette.text, 0.4)
            } else {
                mark.colour
            }
        };
        let coloured = self
            .marks
            .iter()
            .zip(self.marks.iter().enumerate().map(lit));
        if self.form == Form::Line {
            let points: Vec<_> = self
                .marks
                .iter()
                .map(|mark| self.point(mark.place, mark.value))
                .collect();
            plot.line(
                Line::new("", points)
                    .color(palette.accent)
                    .width(2.0)
                    .allow_hover(false),
            );
            for (mark, colour) in coloured {
                plot.points(
                    Points::new("", vec![self.point(mark.place, mark.value)])
                        .radius(4.0)
                        .color(colour)
                        .allow_hover(false),
                );
            }
        } else {
            let sideways = self.form == Form::Ranking;
            let bar = |(mark, colour): (&ChartMark, Color32)| {
                Bar::new(if sideways { -mark.place } else { mark.place }, mark.value)
                    .width(0.72)
                    .fill(colour)
                    .stroke((0.0, colour))
            };
            let bars = BarChart::new("", coloured.map(bar).collect()).allow_hover(false);
            plot.bar_chart(if sideways { bars.horizontal() } else { bars });
        }
        for (place, interval) in self
            .marks
            .iter()
            .filter_map(|mark| Some((mark.place, mark.interval?)))
        {
            let ends = interval.map(|end| self.point(place, end)).to_vec();
            // The rim keeps it apart from a bar of any colour.
            for (colour, width) in [(palette.panel, 3.5), (palette.text, 1.5)] {
                let line = Line::new("", ends.clone()).color(colour).width(width);
                plot.line(line.allow_hover(false));
            }
        }
        let dashed = LineStyle::dashed_dense();
        if let Some(at) = self.target {
            plot.hline(
                HLine::new("", at)
                    .color(palette.gold)
                    .style(dashed)
                    .allow_hover(false),
            );
        }
        if let Some(at) = self.present {
            plot.vline(
                VLine::new("", at)
                    .color(palette.muted)
                    .style(dashed)
                    .allow_hover(false),
            );
        }
    }
}
