//! Picking the definitions of interest out of a unit.

use std::collections::HashMap;

use vblank_c::tree::{DefinitionId, Expr, ExprKind, Function, Global, Init, Initializer, Stmt};
use vblank_c::{
    AssetCall, AssetSizes, Declaration, Definition, DefinitionKind, Linkage, Problem, RecordId,
    Span, Type, Word,
};

use crate::layout::Layout;
use crate::options::Interest;
use crate::unit::{FunctionText, Object, Shape, Unit};

/// Structs inside one another that are searched for one of interest.
const MAX_RECORD_DEPTH: usize = 100;
/// The edits by which a tag may differ from one of interest, and still be taken for a typing mistake.
const MAX_TYPO_DISTANCE: usize = 2;

/// Takes any call of an undeclared name with only strings for one that a build step replaces.
pub(crate) struct UnknownAssets;

impl AssetSizes for UnknownAssets {
    fn is_asset(&self, _: &str) -> bool {
        true
    }

    fn size(&self, call: &AssetCall) -> Result<u32, String> {
        Err(format!("the size of `{}` is not known", call.name))
    }
}

pub(crate) struct Reader<'i> {
    pub source: vblank_c::Unit,
    pub unit: Unit,
    /// The index in `unit` of each definition that has been read.
    pub objects: HashMap<DefinitionId, usize>,
    /// The first mistake in the rows of the table that is being read.
    pub row_problem: Option<Problem>,
    interest: &'i Interest,
    /// Whether each record has a member of interest.
    holders: HashMap<RecordId, bool>,
}

pub(crate) fn read(mut source: vblank_c::Unit, interest: &Interest) -> Unit {
    let value_of = |name: &String| Some((Word::of(name), source.integer(name, &UnknownAssets)?));
    let constants = interest.constants.iter().filter_map(value_of).collect();
    let layout_of = |&tag: &Word| Some((tag, Layout::of(&source, source.tagged_type(tag)?)?));
    let unit = Unit {
        problems: source.problems().to_vec(),
        missing_headers: source.missing_headers().to_vec(),
        layouts: interest.records.iter().filter_map(layout_of).collect(),
        constants,
        map: source.source_map(),
        ..Unit::default()
    };
    let (objects, holders) = Default::default();
    let mut reader = Reader { source, unit, objects, row_problem: None, interest, holders };
    for id in reader.source.definitions() {
        reader.definition(id);
    }
    for bad in reader.source.bad_declarations().to_vec() {
        match reader.is_wanted(bad.ty, 0) {
            true => reader.unit.problems.push(bad.problem),
            false => _ = reader.report_stray_element(bad.extent),
        }
    }
    reader.unit
}

impl Reader<'_> {
    fn definition(&mut self, id: DefinitionId) {
        let definition = self.source.definition(id);
        match definition.kind {
            // A compound literal is read when something points to it.
            _ if definition.name.is_none() => {}
            DefinitionKind::Initialized { .. } => _ = self.object(id),
            DefinitionKind::Function { has_list } => {
                let (name, body) = (definition.span, definition.extent);
                self.unit.functions.push(FunctionText { name, body });
                let text = self.source.quote(definition.extent).as_bytes();
                if has_list
                    || self
                        .interest
                        .calls
                        .iter()
                        .any(|call| memchr::memmem::find(text, call.as_bytes()).is_some())
                {
                    self.function(id);
                }
            }
            DefinitionKind::Zeroed | DefinitionKind::Alias(_) => {}
        }
    }

    /// Adds a variable or a compound literal to the unit, and gives its index.
    pub(crate) fn object(&mut self, id: DefinitionId) -> usize {
        let definition = self.source.definition(id).clone();
        let is_wanted = self.is_wanted(definition.ty, 0);
        let outer_problem = self.row_problem.take();
        let is_asked_for =
            definition.name.is_none_or(|name| self.interest.objects.contains(&name.word));
        let is_evaluated = is_wanted || is_asked_for || self.may_be_asset(&definition);
        let initializer =
            is_evaluated.then(|| self.source.initializer(id, &UnknownAssets)).flatten();
        let value = initializer.map(|initializer| self.static_value(&initializer));
        let row_problem = std::mem::replace(&mut self.row_problem, outer_problem);
        let problem = self.source.definition(id).problem.clone().or(row_problem);
        let problem = problem.filter(|_| is_wanted || definition.name.is_none());
        if let Some(problem) = &problem {
            self.unit.problems.retain(|own| own != problem);
        } else if !is_wanted && definition.name.is_some() {
            self.check_skipped(&definition);
        }
        let name = definition.name.map(|name| self.source.spell(name).into());
        let shape = self.shape(definition.ty, definition.is_const);
        let index = self.unit.push(Object {
            name,
            span: definition.span,
            linkage: definition.linkage,
            shape,
            value,
            problem,
        });
        self.objects.insert(id, index);
        index
    }

    /// Whether an initialiser may be something like `INCBIN_U8("…")`, or a list of rows like that.
    fn may_be_asset(&mut self, definition: &Definition) -> bool {
        let types = self.source.types();
        let has_rows = matches!(types.part(definition.ty, 0), Some(Type::Array(..)));
        let has_rows = has_rows && matches!(types.base(definition.ty), (Type::Integer(_), 0));
        let mut starts_with_call = || {
            let first = self.source.names_in(definition.extent).next();
            first.is_some_and(|(name, _)| {
                matches!(self.source.declaration(name), None | Some(Declaration::Macro))
            })
        };
        definition.kind == DefinitionKind::Initialized { is_list: false }
            || has_rows && starts_with_call()
    }

    /// Reports an object that is not of interest, but looks as if it was meant to be.
    fn check_skipped(&mut self, definition: &Definition) {
        let (base, pointers) = self.source.types().base(definition.ty);
        let is_list = definition.kind == DefinitionKind::Initialized { is_list: true };
        if !is_list
            || !matches!(base, Type::Record(_) | Type::Unknown)
            || self.report_stray_element(definition.extent)
        {
            return;
        }
        let Type::Record(id) = base else { return };
        let record = self.source.types().record(id);
        let Some(tag) = record.tag.filter(|_| !record.is_defined && pointers == 0) else { return };
        let tag = self.source.spell(tag);
        let is_near = |known: &str| strsim::damerau_levenshtein(known, &tag) <= MAX_TYPO_DISTANCE;
        let mut known =
            self.interest.records.iter().filter_map(|&tag| match self.source.tagged_type(tag)? {
                Type::Record(id) => Some(self.source.spell(self.source.types().record(id).tag?)),
                _ => None,
            });
        let hint = match known.find(|known| is_near(known)) {
            Some(known) => format!("; did you mean `{known}`?"),
            None if self.source.lacks_header() => return,
            None => String::new(),
        };
        let keyword = if record.is_union { "union" } else { "struct" };
        self.unit.problems.push(Problem::new(
            definition.span,
            format!("`{keyword} {tag}` is never defined{hint}"),
        ));
    }

    /// Reports the first element macro in text that is not evaluated, and says whether there is one.
    fn report_stray_element(&mut self, extent: Span) -> bool {
        let Some(span) = self.element_macro_in(extent) else { return false };
        let message = format!(
            "`{}` is in a definition whose type could not be read",
            self.source.quote(span)
        );
        self.unit.problems.push(Problem::new(span, message));
        true
    }

    fn element_macro_in(&self, extent: Span) -> Option<Span> {
        let is_element = |name| self.interest.element_macros.iter().any(|(own, _)| *own == name);
        self.source.names_in(extent).find(|&(name, _)| is_element(name)).map(|(_, span)| span)
    }

    /// Reads the objects that a function defines, and the arguments of its calls of interest.
    fn function(&mut self, id: DefinitionId) {
        let (known, extent) = (self.source.definitions().len(), self.source.definition(id).extent);
        let Some(function) = self.source.function(id, &UnknownAssets) else { return };
        let (objects, problems) = (self.unit.objects.len(), self.unit.problems.len());
        for id in self.source.definitions().skip(known) {
            if self.source.definition(id).linkage == Linkage::Local {
                self.definition(id);
            }
        }
        function.body.walk(&mut |statement| {
            if let Stmt::Initialize(local, initializer) = statement {
                self.automatic(&function, *local, initializer);
            }
        });
        function.body.for_each_expr(&mut |expr| expr.walk(&mut |inner| self.note_arguments(inner)));
        // A syntax error may have hidden a definition.
        let is_accounted_for = self.unit.problems.len() > problems
            || self.unit.objects[objects..].iter().any(|object| {
                object.shape.tag.is_some() && object.value.is_some() || object.problem.is_some()
            });
        if !is_accounted_for && self.element_macro_in(extent).is_some() {
            match function.problem {
                Some(problem) if !self.unit.problems.contains(&problem) => {
                    self.unit.problems.push(problem)
                }
                Some(_) => {}
                None => _ = self.report_stray_element(extent),
            }
        }
    }

    fn automatic(&mut self, function: &Function, local: usize, initializer: &Initializer<Expr>) {
        let local = function.locals[local];
        if !matches!(initializer.init, Init::Value(_)) && self.is_wanted(local.ty, 0) {
            let name = local.name.map(|name| self.source.spell(name).into());
            let (shape, value) =
                (self.shape(local.ty, false), Some(self.automatic_value(initializer)));
            self.unit.push(Object {
                name,
                span: local.span,
                linkage: Linkage::Automatic,
                shape,
                value,
                problem: None,
            });
        }
    }

    fn note_arguments(&mut self, expr: &Expr) {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return };
        let ExprKind::AddressOf(function) = &callee.kind else { return };
        let name = match &function.kind {
            ExprKind::Global(Global::Named(name)) => name.word,
            ExprKind::Undeclared(name) => Word::of(name),
            _ => return,
        };
        if !self.interest.calls.iter().any(|call| Word::of(call) == name) {
            return;
        }
        for argument in arguments {
            argument.walk(&mut |inner| {
                if let ExprKind::Global(global) = inner.kind
                    && !matches!(inner.ty, Type::Function(_))
                {
                    let target = self.target(global);
                    self.unit.arguments.push(target);
                }
            });
        }
    }

    fn is_wanted(&mut self, ty: Type, depth: usize) -> bool {
        let (Type::Record(id), pointers) = self.source.types().base(ty) else { return false };
        let record = self.source.types().record(id);
        if record.tag.is_some_and(|tag| self.interest.records.contains(&tag.word)) {
            return true;
        } else if pointers > 0 || depth > MAX_RECORD_DEPTH {
            return false;
        } else if let Some(&known) = self.holders.get(&id) {
            return known;
        }
        let members: Vec<Type> = record.members.iter().map(|member| member.ty).collect();
        let holds = members.into_iter().any(|member| self.is_wanted(member, depth + 1));
        self.holders.insert(id, holds);
        holds
    }

    fn shape(&self, ty: Type, constant: bool) -> Shape {
        let types = self.source.types();
        let (base, pointers) = types.base(ty);
        let tag = if let Type::Record(id) = base { Some(self.tag_of(id)) } else { None };
        let element = if let Type::Array(..) = ty { types.inner(ty) } else { Some(ty) };
        Shape { tag, pointers, constant, stride: element.and_then(|element| types.size(element)) }
    }

    pub(crate) fn tag_of(&self, id: RecordId) -> Word {
        self.source.types().record(id).tag.map(|tag| tag.word).unwrap_or_default()
    }
}
