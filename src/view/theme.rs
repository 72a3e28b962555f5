//! Every colour, font and measure of the window. No other file names a colour.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, FontTweak, Margin, Shadow, Stroke,
    TextStyle, vec2,
};

pub const CONTROL_HEIGHT: f32 = 26.0;
pub const RADIUS: u8 = 5;
pub const BODY: f32 = 13.5;
pub const SMALL: f32 = 11.5;

#[derive(Clone, Copy)]
pub struct Palette {
    /// The surfaces are listed from the back to the front.
    pub canvas: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub hover: Color32,
    pub field: Color32,
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
    pub gold: Color32,
    pub block: Color32,
    pub health: Color32,
    pub mana: Color32,
    attack: Color32,
    skill: Color32,
    pub power: Color32,
    enemy: Color32,
}

#[expect(
    clippy::disallowed_methods,
    reason = "this is where the tokens are made"
)]
const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// This colour is used on art and on bars, which are dark in both themes.
pub const ON_ART: Color32 = hex(0xfaf6ee);
pub const BEHIND_ART: Color32 = hex(0x14151c);
/// Leaves a picture's own colours as they are.
pub const UNTINTED: Color32 = Color32::WHITE;
pub const CLEAR: Color32 = Color32::TRANSPARENT;

pub const DARK: Palette = Palette {
    canvas: hex(0x16181d),
    panel: hex(0x1d2027),
    raised: hex(0x292d37),
    hover: hex(0x343946),
    field: hex(0x121418),
    line: hex(0x323743),
    text: hex(0xe3e6ec),
    muted: hex(0x98a0b0),
    accent: hex(0x7aa2ff),
    on_accent: hex(0x0d1426),
    error: hex(0xff7d7d),
    warning: hex(0xe9b552),
    good: hex(0x6fd394),
    gold: hex(0xeec35b),
    block: hex(0x74b9e6),
    health: hex(0xb8434b),
    mana: hex(0xc79bff),
    attack: hex(0xe57d6b),
    skill: hex(0x58bfa6),
    power: hex(0xb395f0),
    enemy: hex(0xd97796),
};

pub const LIGHT: Palette = Palette {
    canvas: hex(0xfdfdfe),
    panel: hex(0xf2f3f6),
    raised: hex(0xe4e7ed),
    hover: hex(0xd7dbe4),
    field: hex(0xffffff),
    line: hex(0xd3d7e0),
    text: hex(0x1d222c),
    muted: hex(0x5b6474),
    accent: hex(0x2c5bd6),
    on_accent: hex(0xffffff),
    error: hex(0xc0272d),
    warning: hex(0x8f5e00),
    good: hex(0x14763c),
    gold: hex(0x8d6500),
    block: hex(0x1a6ca3),
    health: hex(0xb8434b),
    mana: hex(0x7a3fc4),
    attack: hex(0xb8402c),
    skill: hex(0x0f7763),
    power: hex(0x6f45c2),
    enemy: hex(0xab3560),
};

impl Palette {
    pub fn of(ui: &egui::Ui) -> &'static Self {
        Self::in_context(ui.ctx())
    }

    pub fn in_context(ctx: &egui::Context) -> &'static Self {
        if ctx.theme() == egui::Theme::Dark {
            &DARK
        } else {
            &LIGHT
        }
    }

    /// The colour of a card type, a rarity or a kind of row, if the word has one.
    pub fn of_word(&self, word: &str) -> Option<Color32> {
        Some(match word.to_lowercase().as_str() {
            "attack" | "creature" => self.attack,
            "skill" | "character" | "powerup" | "equipment" => self.skill,
            "power" | "spell" => self.power,
            "temple" => self.enemy,
            "enemy" | "curse" | "monster" => self.enemy,
            "buff" | "potion" => self.good,
            "event" => self.power,
            "debuff" => self.warning,
            "uncommon" | "artifact" => self.block,
            "rare" | "relic" | "generator" => self.gold,
            _ => return None,
        })
    }

    /// A designer's own colour, brought near enough to the text's to be read in this theme.
    pub fn of_rgb(&self, [red, green, blue]: [u8; 3]) -> Color32 {
        hex(u32::from_be_bytes([0, red, green, blue])).lerp_to_gamma(self.text, 0.25)
    }

    pub fn of_severity(&self, severity: crate::table::Severity) -> Color32 {
        if severity == crate::table::Severity::Error {
            self.error
        } else {
            self.warning
        }
    }

    fn style(&self, style: &mut egui::Style) {
        style.text_styles = [
            (TextStyle::Small, regular(SMALL)),
            (TextStyle::Body, regular(BODY)),
            (TextStyle::Button, regular(BODY)),
            (TextStyle::Heading, bold(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(8.0, 6.0);
        spacing.button_padding = vec2(9.0, 4.0);
        spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
        spacing.icon_width = 16.0;
        spacing.menu_margin = Margin::same(6);
        spacing.window_margin = Margin::same(18);
        spacing.tooltip_width = 340.0;
        spacing.icon_spacing = 6.0;
        spacing.scroll = egui::style::ScrollStyle {
            bar_width: 8.0,
            foreground_color: false,
            ..egui::style::ScrollStyle::solid()
        };

        let visuals = &mut style.visuals;
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.faint_bg_color = self.canvas;
        visuals.extreme_bg_color = CLEAR;
        visuals.text_edit_bg_color = Some(self.field);
        visuals.error_fg_color = self.error;
        visuals.warn_fg_color = self.warning;
        visuals.hyperlink_color = self.accent;
        visuals.weak_text_color = Some(self.muted);
        visuals.selection.bg_fill = self.panel.lerp_to_gamma(self.accent, 0.3);
        visuals.selection.stroke = Stroke::new(1.0, self.text);
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.menu_corner_radius = CornerRadius::same(7);
        visuals.popup_shadow = Shadow {
            offset: [0, 4],
            blur: 16,
            spread: 0,
            color: BEHIND_ART.gamma_multiply(0.25),
        };
        visuals.window_shadow = visuals.popup_shadow;
        visuals.table = egui::style::TableStyle {
            striped: true,
            stripe_fill: Some(self.raised.gamma_multiply(0.4)),
            header_fill: self.raised,
            corner_radius: CornerRadius::same(RADIUS),
            row_stroke: Stroke::NONE,
            column_stroke: Stroke::NONE,
            resize_stroke: Some(Stroke::new(1.0, self.line)),
            cell_margin: Margin::symmetric(8, 0),
            ..Default::default()
        };
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke = Stroke::new(1.5, self.accent);
        let widgets = &mut visuals.widgets;
        for (state, fill, outline) in [
            (&mut widgets.noninteractive, self.panel, self.line),
            (&mut widgets.inactive, self.raised, self.line),
            (
                &mut widgets.hovered,
                self.hover,
                self.muted.gamma_multiply(0.5),
            ),
            (&mut widgets.active, self.hover, self.accent),
            (&mut widgets.open, self.hover, self.line),
        ] {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.bg_stroke = Stroke::new(1.0, outline);
            state.fg_stroke = Stroke::new(1.3, self.text);
            state.corner_radius = CornerRadius::same(RADIUS);
            state.expansion = 0.0;
        }
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// A family of its own, because Inter has glyphs at the same private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// Takes effect from the next frame.
pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let inter = |weight: f32| {
        let tweak = FontTweak {
            coords: VariationCoords::new([(b"wght", weight)]),
            ..FontTweak::default()
        };
        FontData::from_static(ttf_inter::REGULAR).tweak(tweak)
    };
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (name, data, font) in [
        ("inter", inter(400.0), regular(BODY)),
        ("inter-bold", inter(620.0), bold(BODY)),
        (
            "lucide",
            FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES),
            icons(BODY),
        ),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(
            font.family,
            [name.into()].into_iter().chain(fallbacks.clone()).collect(),
        );
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(egui::Theme::Dark, |style| DARK.style(style));
    ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.style(style));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the contrast ratio as WCAG 2 defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn every_text_colour_is_readable_in_both_themes() {
        for p in [DARK, LIGHT] {
            for ink in [
                p.text, p.muted, p.accent, p.error, p.warning, p.good, p.gold, p.block, p.attack,
                p.skill, p.power, p.enemy,
            ] {
                assert!(
                    contrast(ink, p.panel) >= 4.5 && contrast(ink, p.canvas) >= 4.5,
                    "{ink:?}"
                );
            }
            assert!(contrast(p.on_accent, p.accent) >= 4.5 && contrast(ON_ART, p.health) >= 4.5);
        }
    }
}
