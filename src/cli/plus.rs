//! `--plus GAME POSITION…`: the further games of a sum.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use sprague::report::escaped;
use sprague::{Budget, ErrorKind, Game, Part};

use super::failure::Failure;
use super::rules::{Rules, read_parts};

/// Clap's derive cannot keep the values of each use of an option apart, so this reads them itself.
pub(crate) struct Plus {
    /// The arguments of each `--plus`, of which the first is a GAME.
    terms: Vec<Vec<String>>,
    /// For each `--set`, how many `--plus` come before it.
    terms_before_settings: Vec<usize>,
}

/// The games of a sum, each once and with the arguments that gave it, and the parts.
pub(crate) struct MixedSum {
    pub(crate) games: Vec<(Rules, Game)>,
    pub(crate) parts: Vec<Part>,
}

impl Args for Plus {
    fn augment_args(command: Command) -> Command {
        command.arg(
            Arg::new("plus")
                .long("plus")
                .value_names(["GAME", "POSITION"])
                .num_args(1..)
                .allow_negative_numbers(true)
                .action(ArgAction::Append)
                .help("Add parts of another game to the sum; a --set after it is for that game"),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Plus {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = matches.get_occurrences::<String>("plus").into_iter().flatten();
        let terms: Vec<Vec<String>> = uses.map(|values| values.cloned().collect()).collect();
        let mut places = matches.indices_of("plus").into_iter().flatten();
        let ends: Vec<usize> = terms.iter().filter_map(|term| places.nth(term.len() - 1)).collect();
        let settings = matches.indices_of("set").into_iter().flatten();
        let terms_before_settings =
            settings.map(|place| ends.partition_point(|&end| end < place)).collect();
        Ok(Self { terms, terms_before_settings })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Plus {
    pub(crate) fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Every POSITION.
    pub(crate) fn positions(&self) -> impl Iterator<Item = &String> {
        self.terms.iter().flat_map(|term| &term[1..])
    }

    /// Reads the whole sum, which starts with the `positions` of the `first` game.
    pub(crate) fn read(
        &self,
        first: &Rules,
        positions: &[String],
        budget: &Budget,
    ) -> Result<MixedSum, Failure> {
        let all_positions = [positions].into_iter().chain(self.terms.iter().map(|term| &term[1..]));
        let mut sum = MixedSum { games: Vec::new(), parts: Vec::new() };
        for (rules, positions) in self.rules_of_each_term(first)?.into_iter().zip(all_positions) {
            // Parts of one game have more methods than parts of two equal games.
            let known = sum.games.iter().find(|(other, _)| *other == rules);
            let game = match known {
                Some((_, game)) => game.clone(),
                None => rules.load(budget)?,
            };
            let parts = read_parts(&game, positions, budget).map_err(|error| {
                if error.kind() == ErrorKind::Input && !self.is_empty() {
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
    fn rules_of_each_term(&self, first: &Rules) -> Result<Vec<Rules>, Failure> {
        let names = [first.game()].into_iter().chain(self.terms.iter().map(|term| &*term[0]));
        let mut all: Vec<Rules> = names.map(|name| first.for_another_game(name)).collect();
        for (setting, &nearest) in first.settings().iter().zip(&self.terms_before_settings) {
            let mut owner = nearest;
            for earlier in (0..=nearest).rev() {
                if all[earlier].has_param_of(setting)? {
                    owner = earlier;
                    break;
                }
            }
            all[owner].add_setting(setting);
        }
        Ok(all)
    }
}
