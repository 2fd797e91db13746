//! The arguments that give a sum: `GAME POSITION…`, and then `--plus GAME POSITION…` for each further game.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use sprague::report::escaped;
use sprague::{Budget, ErrorKind, Game, Part};

use super::failure::Failure;
use super::rules::{Rules, read_parts};

/// Clap's derive cannot keep the values of each use of an option apart, so this reads them itself.
pub(crate) struct SumArguments {
    /// The first game, with every `--set`.
    pub(crate) rules: Rules,
    /// Each GAME with its positions, the first too.
    terms: Vec<(String, Vec<String>)>,
    /// For each `--set`, the place of the last term before it.
    terms_of_settings: Vec<usize>,
}

/// The games of a sum, each once and with the arguments that gave it, and the parts.
pub(crate) struct Sum {
    pub(crate) games: Vec<(Rules, Game)>,
    pub(crate) parts: Vec<Part>,
}

impl Args for SumArguments {
    fn augment_args(command: Command) -> Command {
        let parts = Arg::new("parts")
            .value_name("POSITION")
            .num_args(1..)
            .help("One argument a part, with commas between its variables; for solve, `-` reads them from standard input");
        let plus = Arg::new("plus")
            .long("plus")
            .value_names(["GAME", "POSITION"])
            .num_args(1..)
            .help("Add parts of another game to the sum; a --set after it is for that game");
        Rules::augment_args(command).args(
            [parts, plus].map(|each| each.allow_negative_numbers(true).action(ArgAction::Append)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SumArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let rules = Rules::from_arg_matches(matches)?;
        let first_parts = matches.get_many("parts").into_iter().flatten().cloned().collect();
        let mut terms = vec![(rules.game().to_owned(), first_parts)];
        // These are the places on the command line of each value, and of the last one of each use.
        let (mut places, mut ends) = (matches.indices_of("plus").into_iter().flatten(), Vec::new());
        for mut values in matches.get_occurrences::<String>("plus").into_iter().flatten() {
            ends.extend(places.nth(values.len() - 1));
            terms.extend(values.next().map(|game| (game.clone(), values.cloned().collect())));
        }
        let settings = matches.indices_of("set").into_iter().flatten();
        let terms_of_settings =
            settings.map(|place| ends.partition_point(|&end| end < place)).collect();
        Ok(Self { rules, terms, terms_of_settings })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl SumArguments {
    /// The positions, unless there is a `--plus`.
    pub(crate) fn of_one_game(&self) -> Option<&[String]> {
        if let [(_, positions)] = &self.terms[..] { Some(positions) } else { None }
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.terms.iter().flat_map(|(_, positions)| positions).any(|position| position == "-")
    }

    pub(crate) fn read(&self, budget: &Budget) -> Result<Sum, Failure> {
        let mut sum = Sum { games: Vec::new(), parts: Vec::new() };
        for (rules, (_, positions)) in self.rules_of_each_term()?.into_iter().zip(&self.terms) {
            // Parts of one game have more methods than parts of two equal games.
            let known = sum.games.iter().find(|(other, _)| *other == rules);
            let game = match known {
                Some((_, game)) => game.clone(),
                None => rules.load(budget)?,
            };
            let parts = read_parts(&game, positions, budget).map_err(|error| {
                if error.kind() == ErrorKind::Input && self.terms.len() > 1 {
                    Failure::usage(format!("{}: {error}", escaped(rules.name())))
                } else {
                    error.into()
                }
            })?;
            sum.parts.extend(parts.into_iter().map(|position| Part::new(&game, position)));
            if known.is_none() {
                sum.games.push((rules, game));
            }
        }
        Ok(sum)
    }

    /// A `--set` is for the last game before it that has its param.
    fn rules_of_each_term(&self) -> Result<Vec<Rules>, Failure> {
        let mut all: Vec<Rules> =
            self.terms.iter().map(|(game, _)| self.rules.for_another_game(game)).collect();
        for (setting, &nearest) in self.rules.settings().iter().zip(&self.terms_of_settings) {
            // The first game is not asked, since it may be a pipe that can be read only once.
            let mut owner = nearest;
            while owner > 0 && !all[owner].has_param_of(setting)? {
                owner -= 1;
            }
            all[owner].add_setting(setting);
        }
        Ok(all)
    }
}
