//! Commands that draw the grid or move tokens on it.

use super::LivePlay;
use crate::{Event, Flow, Game, Grid, Ground, Square, Who, grid::SIDES, tale, view::Tone};

impl<G: Game> LivePlay<'_, '_, G> {
    fn need_the_grid(&self) -> Flow<()> {
        if self.world().grid.on { Ok(()) } else { Err(self.refuse(tale!["The grid is off."])) }
    }

    fn check_on_the_grid(&self, at: Square) -> Flow<()> {
        if self.world().grid.holds(at) { Ok(()) } else { Err(self.refuse(tale!["That square is off the grid."])) }
    }

    pub(super) fn set_grid(&mut self, on: bool, width: Option<i32>, height: Option<i32>) -> Flow<()> {
        if !G::USES_GRID {
            return Err(self.refuse(tale![G::NAME, " is played without a grid."]));
        }
        let old = &self.world().grid;
        let width = self.within("The grid's width", width.unwrap_or(old.width()), SIDES)?;
        let height = self.within("The grid's height", height.unwrap_or(old.height()), SIDES)?;
        let grid = Grid::redrawn(on, width, height, |at| if old.holds(at) { old.ground(at) } else { Ground::Open });
        self.tell(|_| {
            (if on { tale!["The grid is on, ", width, " squares by ", height, "."] } else { tale!["The grid is off."] })
                .tone(Tone::Quiet)
        });
        self.redraw(grid);
        Ok(())
    }

    pub(super) fn paint_ground(&mut self, squares: &[Square], ground: Ground) -> Flow<()> {
        self.need_the_grid()?;
        let old = &self.world().grid;
        self.within("The number of squares", squares.len() as i32, 1..=SIDES.end() * SIDES.end())?;
        squares.iter().try_for_each(|at| self.check_on_the_grid(*at))?;
        let painted = |at| if squares.contains(&at) { ground } else { old.ground(at) };
        let grid = Grid::redrawn(true, old.width(), old.height(), painted);
        self.tell(|_| tale!["The ground changes."].tone(Tone::Quiet).for_the_gm());
        self.redraw(grid);
        Ok(())
    }

    /// Tokens left off the edge or inside a wall go to the nearest free square.
    pub(super) fn redraw(&mut self, grid: Grid) {
        let corner = grid.whole().bottom_right;
        self.emit(Event::GridSet(grid));
        for who in self.world().everyone() {
            let world = self.world();
            if let Some(at) = world[who].square.filter(|at| world.grid.ground(*at) == Ground::Blocked) {
                let at = self.stage.free_square_near(Square { x: at.x.min(corner.x), y: at.y.min(corner.y) });
                self.emit(Event::Placed { who: self.id(who), at });
            }
        }
        self.place_tokens(crate::Stage::is_fighting);
    }

    pub(super) fn place_token(&mut self, who: Who, at: Option<Square>) -> Flow<()> {
        self.need_the_grid()?;
        if let Some(at) = at {
            self.check_on_the_grid(at)?;
            if !self.stage.is_free(at) && self.stage[who].square != Some(at) {
                return Err(self.refuse(tale!["That square is blocked or taken."]));
            }
        }
        self.emit(Event::Placed { who: self.id(who), at });
        self.tell(|_| tale!["The GM moves ", who, "'s token."].tone(Tone::Quiet).for_the_gm());
        Ok(())
    }

    pub(super) fn walk(&mut self, who: Who, to: Square) -> Flow<()> {
        self.need_the_grid()?;
        self.check_on_the_grid(to)?;
        G::walk(self, who, to)
    }
}
