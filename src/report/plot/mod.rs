//! Pictures of tables: a scatter plot for one range, and a heat map for two.

mod axes;
mod font;
mod heat_map;
mod png;
mod scatter;
mod scene;
mod svg;

use super::names::quantity_title;
use crate::{Error, Ranges, Result, Table};

/// The kinds of picture file. This needs the `plot` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A bitmap. Its fonts are built in, and have every common script.
    Png,
    /// A drawing that can be scaled.
    Svg,
}

impl PictureFormat {
    /// Says, before a table is computed, whether it can be drawn.
    ///
    /// # Errors
    ///
    /// Unless there are one or two ranges of numbers, and no others and no parts.
    pub fn check(self, ranges: &Ranges) -> Result<()> {
        let Some(region) = ranges.selection.as_box() else {
            return Err(Error::input(
                "a plot has numbers along its axes, so it cannot show lists, texts or sums; \
                 write the table as text, CSV or JSON",
            ));
        };
        if !(1..=2).contains(&region.ranges().count()) {
            return Err(Error::input(
                "a plot needs one or two ranges; fix the other variables, as in `y=5`",
            ));
        }
        Ok(())
    }
}

impl Table {
    /// Draws a scatter plot of one range or a heat map of two, and returns the bytes of its file. The
    /// title calls the game `game_name`. This needs the `plot` feature.
    ///
    /// ```
    /// use sprague::report::PictureFormat;
    /// use sprague::{Game, Solver};
    ///
    /// let table = Solver::new().table(&Game::named("wythoff")?, &["0..20", "0..20"])?;
    /// assert!(table.plot("Wythoff's game", PictureFormat::Svg)?.starts_with(b"<svg"));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table [cannot be drawn](PictureFormat::check).
    pub fn plot(&self, game_name: &str, format: PictureFormat) -> Result<Vec<u8>> {
        format.check(&self.ranges())?;
        let title = format!("{} of {game_name}", quantity_title(self.quantity()));
        let scene = if self.lengths().len() == 1 {
            scatter::draw(&title, self)
        } else {
            heat_map::draw(&title, self)
        };
        Ok(match format {
            PictureFormat::Png => png::render(&scene),
            PictureFormat::Svg => svg::render(&scene),
        })
    }
}
