//! Colours, as sRGB bytes with straight alpha.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// Reads any CSS colour, such as `#f50` or `orangered`.
    pub fn parse(text: &str) -> Option<Self> {
        csscolorparser::parse(text).ok().map(|color| Self(color.to_rgba8()))
    }

    /// The colour that is `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let blend = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8;
        Self(std::array::from_fn(|channel| blend(self.0[channel], other.0[channel])))
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity.clamp(0.0, 1.0) + 0.5) as u8;
        self
    }

    /// How bright it looks, from 0 to 1.
    pub fn lightness(self) -> f32 {
        let [red, green, blue, _] = self.0.map(f32::from);
        (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0
    }

    /// The contrast ratio of WCAG 2, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let luminance = |Self([red, green, blue, _]): Self| {
            let [red, green, blue, _] = csscolorparser::Color::from_rgba8(red, green, blue, 255).to_linear_rgba();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        let ratio = luminance(self) / luminance(other);
        ratio.max(ratio.recip())
    }

    /// Channels from 0 to 1, multiplied by alpha, as both painters blend them.
    pub fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.0.map(|channel| f32::from(channel) / 255.0);
        [red * alpha, green * alpha, blue * alpha, alpha]
    }
}
