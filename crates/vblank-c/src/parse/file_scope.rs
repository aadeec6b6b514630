//! The declarations of a file. Bodies and initialisers are bookmarked and passed over.

use std::sync::Arc;

use super::declarator::Declarator;
use super::parser::{Parsed, Parser};
use super::specifiers::{Specifiers, Storage};
use crate::limits::MAX_PROBLEMS;
use crate::preprocess::{Bookmark, Group, Token};
use crate::scope::{BadDeclaration, Content, Definition, DefinitionKind, Linkage, Symbol};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::DefinitionId;
use crate::types::Type;
use crate::word;

const UNCLOSED_FUNCTION: &str = "this function never ends: a `}` is missing";

impl Parser<'_> {
    /// Reads declarations until the tokens end.
    pub(crate) fn declarations(&mut self) {
        // Once one body has run to the end of its file, no other may: that would take quadratic time.
        let mut bodies = Group::Body;
        while let first = self.peek()
            && first.kind != Kind::End
        {
            let mut ty = Type::Unknown;
            if let Err(problem) = self.external_declaration(&mut ty, &mut bodies) {
                self.skip_to_next_declaration();
                self.note_bad_declaration(ty, first.site.to(self.last), *problem);
            }
            if let Some(brace) = self.stray_brace.take() {
                self.report_stray_brace(brace);
            }
        }
    }

    fn note_bad_declaration(&mut self, ty: Type, extent: Span, problem: Problem) {
        if self.scope.bad_declarations.len() >= MAX_PROBLEMS {
            self.source
                .give_up(extent, format!("more than {MAX_PROBLEMS} declarations have mistakes"));
        }
        self.scope.bad_declarations.push(BadDeclaration { ty, extent, problem });
    }

    /// A function that has ended in the middle of a line before such a brace was cut short.
    fn report_stray_brace(&mut self, brace: Span) {
        let problem = Problem::new(brace, "this `}` closes nothing");
        let mut definitions = self.scope.definitions.iter_mut().rev();
        let last = definitions.find(|last| matches!(last.kind, DefinitionKind::Function { .. }));
        if let Some(last) = last.filter(|last| last.extent.file == brace.file)
            && !self
                .source
                .memory
                .starts_line(Span { start: last.extent.end.saturating_sub(1), ..last.extent })
        {
            last.problem.get_or_insert(problem.clone());
        }
        self.source.report(problem.span, problem.message);
    }

    fn external_declaration(&mut self, ty: &mut Type, bodies: &mut Group) -> Parsed<()> {
        if self.eat(b';') || self.eat(b'}') || self.skip_static_assertion() {
            return Ok(());
        } else if self.peek().kind != Kind::Name {
            let problem = self.unexpected("a declaration");
            self.take();
            return Err(problem);
        } else if matches!(self.peek().word, word::ASM | word::GNU_ASM) {
            return self.asm().map(drop);
        }
        let specifiers = self.specifiers()?;
        *ty = specifiers.ty;
        while !self.eat(b';') {
            let declarator = self.declarator(&specifiers)?;
            let name = declarator.name.ok_or_else(|| self.unexpected("a name"))?;
            let Declarator { ty, is_const, .. } = declarator;
            if specifiers.storage == Storage::Typedef {
                self.declare(name.word, name.name(), Symbol::Type { ty, is_const });
            } else if matches!(ty, Type::Function(_)) && self.peek().is(b'{') {
                self.function_definition(name, &declarator, &specifiers, bodies);
                return Ok(());
            } else if self.eat(b'=') {
                if !self.variable_definition(name, &declarator, &specifiers) {
                    // Its initialiser will show the mistake when it is parsed.
                    self.skip_to_next_declaration();
                    return Ok(());
                }
            } else {
                self.bare_declaration(name, &declarator, &specifiers);
            }
            if !self.eat(b',') && !self.peek().is(b';') {
                let wanted = if self.peek().is(b'{') { "`=`" } else { "`;`" };
                let problem = self.missing(wanted);
                // What was meant to have an initialiser must not pass for zeros.
                if let Some(id) = self.scope.definition_named(name.word)
                    && let definition = self.scope.definition_mut(id)
                    && definition.kind == DefinitionKind::Zeroed
                {
                    definition.problem = Some((*problem).clone());
                }
                return Err(problem);
            }
        }
        Ok(())
    }

    /// A declaration with neither body nor initialiser, which may yet define something.
    fn bare_declaration(&mut self, name: Token, declarator: &Declarator, specifiers: &Specifiers) {
        let earlier = self.declare_global(name, declarator.ty, specifiers.storage, None);
        let is_tentative =
            specifiers.storage != Storage::Extern && !matches!(declarator.ty, Type::Function(_));
        let kind = match declarator.attributes.alias {
            Some(target) => DefinitionKind::Alias(target),
            None if is_tentative && earlier.is_none() => DefinitionKind::Zeroed,
            None => return,
        };
        let id = self.define_global(name, declarator, specifiers, kind);
        let problem = declarator.odd_length.as_ref().and_then(|len| self.integer_value(len).err());
        self.scope.definition_mut(id).problem = problem.map(|problem| *problem);
    }

    /// Says whether the initialiser ends as it should.
    fn variable_definition(
        &mut self,
        name: Token,
        declarator: &Declarator,
        specifiers: &Specifiers,
    ) -> bool {
        let problems = self.source.problems.len();
        let first = self.peek();
        let is_list = first.is(b'{');
        let id = self.define_global(
            name,
            declarator,
            specifiers,
            DefinitionKind::Initialized { is_list },
        );
        let start = self.bookmark();
        if is_list
            && let skipped = self.source.skip_braces(Group::List)
            && skipped.is_balanced
        {
            self.last = skipped.end;
        } else {
            self.source.seek(&start);
            let braces = self.braces;
            self.skip_element(self.brackets);
            self.braces = braces;
        }
        self.defer(id, start, first.site.to(self.last), problems);
        // Such numbers are often defined by one another, and in order that needs no recursion.
        if declarator.is_const && declarator.ty.is_integer() {
            self.parsed_initializer(id);
        }
        matches!(self.peek().kind, Kind::Punct(b',' | b';'))
    }

    fn function_definition(
        &mut self,
        name: Token,
        declarator: &Declarator,
        specifiers: &Specifiers,
        bodies: &mut Group,
    ) {
        let (open, problems) = (self.peek().site, self.source.problems.len());
        let start = self.bookmark();
        let mut skipped = self.source.skip_braces(*bodies);
        if !skipped.is_balanced {
            *bodies = Group::IndentedBody;
            self.source.seek(&start);
            skipped = self.source.skip_braces(*bodies);
            self.source.report(name.site, UNCLOSED_FUNCTION);
        }
        let kind = DefinitionKind::Function { has_list: skipped.has_list };
        let id = self.define_global(name, declarator, specifiers, kind);
        self.last = skipped.end;
        self.defer(id, start, open.to(skipped.end), problems);
        if !skipped.is_balanced {
            self.scope.definition_mut(id).problem =
                Some(Problem::new(name.site, UNCLOSED_FUNCTION));
        }
    }

    pub(super) fn bookmark(&mut self) -> Arc<Bookmark> {
        self.unpeek();
        Arc::new(self.source.bookmark())
    }

    /// Leaves a definition for later. The preprocessor had found `problems` before it.
    fn defer(&mut self, id: DefinitionId, start: Arc<Bookmark>, extent: Span, problems: usize) {
        let content = Content::Unparsed(start, self.scope.declarations);
        let definition = self.scope.definition_mut(id);
        (definition.content, definition.extent) = (content, extent);
        if let Some(problem) = self.source.problems.get(problems) {
            definition.problem = Some(problem.clone());
        }
    }

    fn define_global(
        &mut self,
        name: Token,
        declarator: &Declarator,
        specifiers: &Specifiers,
        kind: DefinitionKind,
    ) -> DefinitionId {
        let earlier = self.declare_global(name, declarator.ty, specifiers.storage, None);
        let (ty, is_static) = match self.lookup(name.word) {
            Some(Symbol::Global { ty: ty @ Type::Array(..), is_static, .. }) => (ty, is_static),
            other => (declarator.ty, matches!(other, Some(Symbol::Global { is_static: true, .. }))),
        };
        let linkage = if is_static { Linkage::Internal } else { Linkage::External };
        let mut definition = self.definition_of(declarator, linkage);
        (definition.ty, definition.kind, definition.is_inline) = (ty, kind, specifiers.is_inline);
        let id = self.scope.define(definition);
        match earlier
            .filter(|&earlier| self.scope.definition(earlier).kind != DefinitionKind::Zeroed)
        {
            Some(earlier) => {
                let message = format!("`{}` is defined a second time", self.spell(&name));
                let problem = Problem::new(name.site, message);
                self.scope.definition_mut(id).name = None;
                if matches!(ty, Type::Function(_)) {
                    self.scope.definition_mut(earlier).problem.get_or_insert(problem.clone());
                }
                self.note_bad_declaration(ty, name.site, problem);
            }
            None => _ = self.declare_global(name, ty, specifiers.storage, Some(id)),
        }
        id
    }

    /// A definition of what `declarator` declares, as yet without content.
    pub(super) fn definition_of(&self, declarator: &Declarator, linkage: Linkage) -> Definition {
        let span = declarator.name.map_or(self.last, |name| name.site);
        Definition {
            is_const: declarator.is_const,
            is_weak: declarator.attributes.is_weak,
            alignment: declarator.attributes.packing.aligned.unwrap_or(1),
            ..Definition::new(declarator.name.map(|name| name.name()), span, declarator.ty, linkage)
        }
    }

    /// Merges a declaration with the earlier ones of its name, and gives their definition.
    pub(super) fn declare_global(
        &mut self,
        name: Token,
        mut ty: Type,
        storage: Storage,
        definition: Option<DefinitionId>,
    ) -> Option<DefinitionId> {
        let (mut is_static, mut earlier) = (storage == Storage::Static, None);
        if let Some(Symbol::Global { ty: known, is_static: was_static, definition }) =
            self.lookup(name.word)
        {
            let is_prototype =
                |ty| self.scope.types.signature(ty).map(|signature| signature.is_prototype);
            let known_says_more = match (known, ty) {
                (Type::Array(_, Some(_)), Type::Array(_, None)) => true,
                _ => (is_prototype(known), is_prototype(ty)) == (Some(true), Some(false)),
            };
            ty = if known_says_more { known } else { ty };
            (is_static, earlier) = (is_static || was_static, definition);
        }
        let symbol = Symbol::Global { ty, is_static, definition: definition.or(earlier) };
        self.declare(name.word, name.name(), symbol);
        earlier
    }
}
