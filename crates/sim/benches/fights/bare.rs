//! The speed limit: HX-30's melee hard-wired, with no content, effects, choices or explanations.

const SIDE: usize = 4;

struct Fighter {
    health: i32,
    attack: i32,
    defence: i32,
    damage: i32,
    rating: i32,
    constitution: i32,
}

const KNIGHT: Fighter = Fighter { health: 60, attack: 8, defence: 7, damage: 23, rating: 9, constitution: 12 };
const ORC: Fighter = Fighter { health: 70, attack: 7, defence: 5, damage: 26, rating: 5, constitution: 10 };

struct Dice(u64);

impl Dice {
    fn d20(&mut self) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * 20) >> 32) as i32 + 1
    }
}

fn strike(by: &Fighter, at: &Fighter, dice: &mut Dice) -> i32 {
    let (attack, defence) = (dice.d20() + by.attack, dice.d20() + at.defence);
    if attack < defence {
        return 0;
    }
    let raw = if attack >= 2 * defence { 2 * by.damage } else { by.damage };
    let through = (raw - at.rating).max(0);
    through - (through * at.constitution + 99) / 100
}

/// Returns whether the knights won, and how many turns were taken.
fn fight(sides: &[Fighter; 2], dice: &mut Dice) -> (bool, u64) {
    let mut health = [[sides[0].health; SIDE], [sides[1].health; SIDE]];
    let (mut fallen, mut turns) = ([0, 0], 0);
    loop {
        for (us, them) in [(0, 1), (1, 0)] {
            for _ in fallen[us]..SIDE {
                turns += 1;
                let target = &mut health[them][fallen[them]];
                *target -= strike(&sides[us], &sides[them], dice);
                if *target <= 0 {
                    fallen[them] += 1;
                    if fallen[them] == SIDE {
                        return (us == 0, turns);
                    }
                }
            }
        }
    }
}

/// Returns the knights' wins and the turns taken.
pub fn play(fights: u64) -> (u64, u64) {
    let (sides, mut dice) = (std::hint::black_box([KNIGHT, ORC]), Dice(1));
    (0..fights)
        .map(|_| fight(&sides, &mut dice))
        .fold((0, 0), |all, (won, turns)| (all.0 + u64::from(won), all.1 + turns))
}
