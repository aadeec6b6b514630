//! From the name that a user typed to the entry that they meant.

use std::path::Path;

use vblank_core::{Diagnostic, Rule, suggest};

const MAX_SHOWN: usize = 8;

/// The index in `names` that `wanted` stands for.
///
/// That is the name itself, else the name in another case, else the only name that contains it.
/// No name at all will do where there is only one.
pub fn choose(wanted: Option<&str>, names: &[impl AsRef<str>]) -> Result<usize, Diagnostic> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let Some(wanted) = wanted else {
        return match names.len() {
            0 => Err(Rule::FAILED.report("there is nothing to play in this source")),
            1 => Ok(0),
            count => Err(Rule::FAILED
                .report(format!("this source has {count} entries, so a name is needed"))
                .with_help(one_of(&names))),
        };
    };
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == wanted, &|name| name.to_lowercase() == lower, &|name| {
            name.to_lowercase().contains(&lower)
        }];
    for test in tests {
        match (0..names.len()).filter(|&index| test(names[index])).collect::<Vec<_>>().as_slice() {
            [] => {}
            [only] => return Ok(*only),
            several => {
                let several: Vec<&str> = several.iter().map(|&index| names[index]).collect();
                let message = format!("`{wanted}` could mean any of {} entries", several.len());
                return Err(Rule::FAILED.report(message).with_help(one_of(&several)));
            }
        }
    }
    // `embr` is near to the `EMBER` of `MOVE_EMBER`, which is a name for it too.
    let without_prefixes = names.iter().filter_map(|name| Some(name.split_once('_')?.1));
    let help = suggest::did_you_mean(wanted, &names)
        .or_else(|| suggest::did_you_mean(wanted, without_prefixes))
        .unwrap_or_else(|| "`vblank list` prints the names".to_owned());
    Err(Rule::FAILED.report(format!("nothing here is called `{wanted}`")).with_help(help))
}

/// `name` without the file that some systems put before it, as in `src/intro.c:sAnim_Sparkle`.
pub fn unqualified(name: &str) -> &str {
    let is_file = |file: &str| Path::new(file).extension().is_some() && !file.contains(' ');
    name.split_once(':').filter(|(file, _)| is_file(file)).map_or(name, |(_, own)| own)
}

fn one_of(names: &[&str]) -> String {
    let shown = names[..names.len().min(MAX_SHOWN)].join("`, `");
    let rest = if names.len() > MAX_SHOWN { ", or another that `vblank list` prints" } else { "" };
    format!("choose one of `{shown}`{rest}")
}

#[cfg(test)]
mod tests {
    use super::choose;

    const NAMES: [&str; 4] = ["Fire", "Fire 2", "Flare", "fire"];

    #[test]
    fn an_exact_name_beats_those_that_contain_it() {
        assert_eq!(choose(Some("fire"), &NAMES), Ok(3));
        assert_eq!(choose(Some("FLA"), &NAMES), Ok(2));
    }

    #[test]
    fn an_ambiguous_name_lists_the_candidates() {
        let error = choose(Some("FIRE"), &NAMES).unwrap_err();
        assert_eq!(
            error.to_string(),
            "`FIRE` could mean any of 2 entries (choose one of `Fire`, `fire`)"
        );
    }

    #[test]
    fn an_unknown_name_gets_the_nearest() {
        assert_eq!(
            choose(Some("Flaer"), &NAMES).unwrap_err().help.unwrap(),
            "did you mean `Flare`?"
        );
        let error = choose(Some("embr"), &["MOVE_EMBER", "MOVE_SURF"]).unwrap_err();
        assert_eq!(error.help.unwrap(), "did you mean `EMBER`?");
    }

    #[test]
    fn the_name_may_be_left_out_only_when_there_is_one_entry() {
        assert_eq!(choose(None, &["only"]), Ok(0));
        assert!(choose(None, &NAMES).is_err());
    }
}
