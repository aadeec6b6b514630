//! Reading makefiles line by line.

use std::path::Path;
use std::sync::Arc;

use vblank_core::Location;
use vblank_files::Files;

use super::makefile::Makefile;
use super::variables::{Runaway, split_outside, substitute};
use crate::rules;

/// Bytes that reading and expanding all of a project's makefiles may go through.
const FUEL: usize = 16 << 20;
/// Makefiles open inside one another.
const MAX_DEPTH: usize = 16;

impl Makefile {
    /// Reads `Makefile` in `root`, if there is one. `settings` act as on make's command line.
    pub(crate) fn read(files: &Files, root: &Path, settings: &[(&str, &str)]) -> Self {
        let mut makefile = Self::default();
        settings
            .iter()
            .for_each(|(name, value)| makefile.variables.set(name, value.to_string(), false));
        let mut reader =
            Reader { files, root, settings, makefile, fuel: FUEL, targets: None, depth: 0 };
        _ = reader.file("Makefile");
        reader.makefile
    }
}

struct Reader<'a> {
    files: &'a Files,
    root: &'a Path,
    settings: &'a [(&'a str, &'a str)],
    makefile: Makefile,
    fuel: usize,
    /// While a recipe may follow: the targets that still wait for its first line.
    targets: Option<Vec<String>>,
    depth: usize,
}

/// Where reading stands in a conditional, or in a `define`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    NotYet,
    Passed,
}

impl Reader<'_> {
    fn file(&mut self, name: &str) -> Result<(), Runaway> {
        // The build makes some of what it includes.
        let Ok(text) = self.files.text(&self.root.join(name)) else { return Ok(()) };
        let (mut branches, mut line) = (Vec::new(), String::new());
        for (number, part) in (1..).zip(text.as_str().lines()) {
            if let Some(continued) = part.strip_suffix('\\') {
                line.extend([continued, " "]);
                continue;
            }
            line += part;
            if self.spend(line.len()).and_then(|()| self.line(&line, &mut branches)).is_err() {
                let message = "this grows or refers to itself without end; the rest was not read";
                let place = Location::text(text.path().clone(), number, 0..0);
                if self.makefile.problems.is_empty() {
                    self.makefile.problems.push(rules::UNREADABLE.report(message).at(place));
                }
                return Err(Runaway);
            }
            line.clear();
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Runaway> {
        self.fuel = self.fuel.checked_sub(bytes + 1).ok_or(Runaway)?;
        Ok(())
    }

    fn expand(&mut self, text: &str) -> Result<String, Runaway> {
        self.makefile.variables.expand(text, Vec::new(), &mut self.fuel)
    }

    fn line(&mut self, line: &str, branches: &mut Vec<Branch>) -> Result<(), Runaway> {
        let active = branches.last().is_none_or(|&branch| branch == Branch::Taken);
        if line.starts_with('\t') && self.targets.is_some() {
            if active {
                self.command(line);
            }
            return Ok(());
        }
        let line = line.split('#').next().unwrap_or_default().trim();
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match keyword {
            "ifeq" | "ifneq" | "ifdef" | "ifndef" if active => branches.push(self.branch(line)?),
            "ifeq" | "ifneq" | "ifdef" | "ifndef" | "define" => branches.push(Branch::Passed),
            "else" => {
                let waiting = branches.pop() == Some(Branch::NotYet);
                branches.push(if waiting { self.branch(rest.trim())? } else { Branch::Passed });
            }
            "endif" | "endef" => drop(branches.pop()),
            _ if !active || line.is_empty() => {}
            "include" | "-include" => self.include(rest)?,
            "override" | "export" => self.statement(rest)?,
            _ => self.statement(line)?,
        }
        Ok(())
    }

    fn branch(&mut self, condition: &str) -> Result<Branch, Runaway> {
        let (keyword, rest) = condition.split_once([' ', '\t']).unwrap_or((condition, ""));
        let rest = rest.trim();
        let holds = match keyword {
            "ifdef" | "ifndef" => {
                let is_set = self.makefile.variables.get(rest).is_some_and(|text| !text.is_empty());
                is_set == (keyword == "ifdef")
            }
            "ifeq" | "ifneq" => {
                let inside = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                let sides = split_outside(
                    inside.unwrap_or(rest),
                    if inside.is_some() { &[','] } else { &[' '] },
                );
                let (left, right) = sides.unwrap_or_default();
                (self.expand(left)?.trim() == self.expand(right)?.trim()) == (keyword == "ifeq")
            }
            _ => true,
        };
        Ok(if holds { Branch::Taken } else { Branch::NotYet })
    }

    fn include(&mut self, names: &str) -> Result<(), Runaway> {
        self.depth += 1;
        for name in self.expand(names)?.split_whitespace() {
            // Opening a file costs far more than its name.
            self.spend(if self.depth > MAX_DEPTH { FUEL } else { 1024 })?;
            self.file(name)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn statement(&mut self, line: &str) -> Result<(), Runaway> {
        self.targets = None;
        match (assignment(line), split_outside(line, &[':'])) {
            (Some((name, operator, text)), _) => self.assign(name, operator, text),
            (None, Some((targets, rest))) => self.rule(targets, rest),
            (None, None) => Ok(()),
        }
    }

    fn assign(&mut self, name: &str, operator: &str, text: &str) -> Result<(), Runaway> {
        let variables = &self.makefile.variables;
        let is_set = self.settings.iter().any(|(setting, _)| *setting == name);
        if is_set || operator == "!" || operator == "?" && variables.get(name).is_some() {
            return Ok(());
        }
        let is_simple = operator.starts_with(':') || operator == "+" && variables.is_simple(name);
        let text = if is_simple { self.expand(text)?.replace('$', "$$") } else { text.to_owned() };
        match operator {
            "+" => self.makefile.variables.append(name, &text),
            _ => self.makefile.variables.set(name, text, is_simple),
        }
        Ok(())
    }

    fn rule(&mut self, targets: &str, rest: &str) -> Result<(), Runaway> {
        let targets = self.expand(targets)?;
        let targets = targets.split_whitespace().filter(|target| !target.contains('%'));
        let targets: Vec<String> = targets.map(str::to_owned).collect();
        if let Some((name, _, text)) = assignment(rest) {
            let variable = (Arc::from(name), Arc::from(text));
            for target in targets {
                self.makefile.rules.entry(target).or_default().variables.push(variable.clone());
            }
            return Ok(());
        }
        let (rest, command) = split_outside(rest, &[';'])
            .map_or((rest, None), |(rest, command)| (rest, Some(command)));
        let rest = self.expand(rest)?;
        let (pattern, prerequisites) = rest.split_once(':').unwrap_or(("%", &rest));
        for target in &targets {
            let made = prerequisites.split_whitespace().take_while(|&word| word != "|");
            for word in made {
                self.spend(word.len() + target.len())?;
                let rule = self.makefile.rules.entry(target.clone()).or_default();
                rule.prerequisites.push(substitute(pattern.trim(), word, target));
            }
        }
        self.targets = Some(targets);
        command.into_iter().for_each(|command| self.command(command));
        Ok(())
    }

    fn command(&mut self, line: &str) {
        let Makefile { rules, commands, .. } = &mut self.makefile;
        for target in self.targets.replace(Vec::new()).into_iter().flatten() {
            rules.entry(target).or_default().command = Some(commands.len());
        }
        commands.push(line.trim().trim_start_matches(['@', '-']).to_owned());
    }
}

/// The name, what stands before the `=`, and the text, if `line` is an assignment.
fn assignment(line: &str) -> Option<(&str, &str, &str)> {
    let (left, text) = split_outside(line, &['='])?;
    let name = left.trim_end_matches([':', '?', '+', '!']);
    (!name.contains([':', ';'])).then(|| (name.trim(), &left[name.len()..], text.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, settings: &[(&str, &str)]) -> Makefile {
        let files =
            Files::default().with("game/Makefile", text).with("game/config.mk", "GAME ?= SUN\r\n");
        Makefile::read(&files, Path::new("game"), settings)
    }

    #[test]
    fn defines_follow_includes_conditionals_and_settings() {
        let text = "include config.mk\nCPPFLAGS := -Wall -D $(GAME) -DLEVEL=2 # -DNOT\n\
            ifeq ($(GAME), MOON)\n\tCPPFLAGS += -DNIGHT\nelse ifdef GAME\n  CPPFLAGS += -DDAY\nelse\n  CPPFLAGS += -DNEVER\nendif\n";
        assert_eq!(read(text, &[]).defines(), ["SUN", "LEVEL=2", "DAY"]);
        assert_eq!(read(text, &[("GAME", "MOON")]).defines(), ["MOON", "LEVEL=2", "NIGHT"]);
    }

    #[test]
    fn rules_give_the_command_of_a_target() {
        let makefile = read(
            "ART := art\nparts = a b\n$(ART)/all.4bpp: $(parts:%=$(ART)/%.4bpp) \\\n\t$(addsuffix .4bpp,c)\n\t@cat $^ >$@\n\techo done\n\
             $(ART)/a.4bpp: %.4bpp: %.png\n\tgfx $< $@ $(MORE)\n$(ART)/a.4bpp: MORE := -mwidth 2\n",
            &[],
        );
        let command = |target| makefile.command_for(target).map(|words| words.join(" "));
        assert_eq!(
            command("art/all.4bpp").unwrap(),
            "cat art/a.4bpp art/b.4bpp c.4bpp >art/all.4bpp"
        );
        assert_eq!(command("art/a.4bpp").unwrap(), "gfx art/a.png art/a.4bpp -mwidth 2");
        assert_eq!(command("art/b.4bpp"), None);
    }

    #[test]
    fn a_simple_variable_may_add_to_itself() {
        let makefile = read("A := -Dx\nA += $(A:%=%y)\nCPPFLAGS = $(A)\n", &[]);
        assert_eq!(makefile.defines(), ["x", "xy"]);
    }

    #[test]
    fn a_makefile_that_never_ends_is_stopped() {
        for text in ["include Makefile\n", "A = $(A) $(A)\nB := $(A)\n"] {
            assert_eq!(read(text, &[]).problems.len(), 1, "{text}");
        }
    }
}
