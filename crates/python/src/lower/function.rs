//! The program's own functions and methods. Each is converted once, with the types that its callers pass.

use pulumi_rust_program::{self as program, Block, Expr as Code, Head, Item, Stmt as Line};
use ruff_python_ast::{self as ast, Expr, ParameterWithDefault, Parameters, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::branch::leaves;
use super::call::{Arguments, Named, Operand};
use super::scope::{Binding, ContextKind, Frame, Symbol, Variable, VariableKind};
use super::{Lowered, Lowerer, comments};
use crate::identifiers;
use crate::inference::{Capture, Flag, Slot};
use crate::types::{Site, Ty};
use crate::value::{Hold, Val};

/// Clippy's limit.
const MAX_PARAMETERS: usize = 7;

#[derive(Clone)]
pub struct Function<'a> {
    pub name: &'a str,
    pub rust: String,
    /// The module or function around it.
    pub scope: Site,
    pub class: Option<Site>,
    pub kind: Kind,
    pub context: ContextKind,
    pub parameters: Option<&'a Parameters>,
    pub body: Body<'a>,
    pub range: TextRange,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A static method too.
    Free,
    Method,
    ClassMethod,
    Property,
    Init,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Statements(&'a [Stmt]),
    Value(&'a Expr),
}

pub enum Receiver<'a> {
    None,
    Object(Val<'a>),
    /// `self`, while `__init__` runs.
    Building,
}

impl<'a> Function<'a> {
    /// Without `self`, each with whether a position can fill it.
    pub fn declared(&self) -> impl Iterator<Item = (&'a ParameterWithDefault, bool)> + use<'a> {
        let all = self.parameters.into_iter().flat_map(|parameters| {
            let positional = parameters.posonlyargs.iter().chain(&parameters.args).map(|parameter| (parameter, true));
            positional.chain(parameters.kwonlyargs.iter().map(|parameter| (parameter, false)))
        });
        all.skip(usize::from(self.kind != Kind::Free))
    }
}

/// How a parameter of some type is passed.
enum Passing {
    Value,
    Reference,
    /// As `impl Input<T>`, which takes literals and outputs alike.
    Input,
    /// Not at all: `cx` has it.
    Context,
}

fn passing(ty: &Ty) -> Passing {
    let is_scalar = |ty: &Ty| matches!(ty, Ty::Str | Ty::Int | Ty::Float | Ty::Bool);
    match ty {
        Ty::Config(_) => Passing::Context,
        Ty::Output(content, _) if is_scalar(content) => Passing::Input,
        Ty::Optional(_) | Ty::Unknown => Passing::Value,
        _ if ty.is_copy() => Passing::Value,
        _ => Passing::Reference,
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn define_function(&mut self, definition: &'a ast::StmtFunctionDef) -> Lowered<()> {
        let site = self.register_function(definition, None)?;
        self.bind(&definition.name, Binding::Symbol(Symbol::Function(site)));
        Ok(())
    }

    pub(super) fn register_function(
        &mut self,
        definition: &'a ast::StmtFunctionDef,
        class: Option<Site>,
    ) -> Lowered<Site> {
        let mut kind = match definition.name.as_str() {
            _ if class.is_none() => Kind::Free,
            "__init__" => Kind::Init,
            _ => Kind::Method,
        };
        for decorator in &definition.decorator_list {
            kind = match self.source_text(&decorator.expression).rsplit('.').next() {
                Some("staticmethod") => Kind::Free,
                Some("classmethod") => Kind::ClassMethod,
                Some("property") => Kind::Property,
                Some("override") => kind,
                _ => refuse!("the decorator `{}` is not converted", self.source_text(decorator)),
            };
        }
        if definition.is_async {
            refuse!("`async def` is not converted");
        }
        let body = Body::Statements(&definition.body);
        Ok(self.register(&definition.name, definition.range(), class, kind, Some(&definition.parameters), body))
    }

    pub(super) fn define_lambda(&mut self, name: &'a str, lambda: &'a ast::ExprLambda) {
        let site = self.register(
            name,
            lambda.range(),
            None,
            Kind::Free,
            lambda.parameters.as_deref(),
            Body::Value(&lambda.body),
        );
        self.bind(name, Binding::Symbol(Symbol::Function(site)));
    }

    fn register(
        &mut self,
        name: &'a str,
        range: TextRange,
        class: Option<Site>,
        kind: Kind,
        parameters: Option<&'a Parameters>,
        body: Body<'a>,
    ) -> Site {
        let site = self.site(&range);
        let spelling = if kind == Kind::Init { "new".to_owned() } else { identifiers::snake(name) };
        let rust = identifiers::unused(&spelling, |rust| {
            let mut others = self.functions.iter().filter(|(other, _)| **other != site && other.module == site.module);
            class.is_none() && rust == if site.module == 0 { "main" } else { "load" }
                || others.any(|(_, other)| other.rust == rust && other.class == class)
        });
        let context = match (class.map(|class| self.classes[&class].is_component()), kind) {
            (Some(true), Kind::Init) => ContextKind::Options,
            (Some(true), Kind::Method | Kind::Property) => ContextKind::Children,
            (None, _) if self.frame.context == ContextKind::Children => ContextKind::Children,
            _ => ContextKind::Root,
        };
        let scope = self.frame.owner;
        self.functions.insert(site, Function { name, rust, scope, class, kind, context, parameters, body, range });
        site
    }

    pub(super) fn reach(&mut self, site: Site) {
        if self.reached.insert(site) && self.functions.contains_key(&site) {
            self.unlowered.push_back(site);
        }
    }

    pub(super) fn call_function(
        &mut self,
        site: Site,
        receiver: Receiver<'a>,
        arguments: &mut Arguments<'a>,
    ) -> Lowered<Val<'a>> {
        self.reach(site);
        let function = self.functions[&site].clone();
        let is_method = matches!(function.kind, Kind::Method | Kind::Property);
        let receiver = match receiver {
            Receiver::Object(object) if is_method => Receiver::Object(self.stored("object", object)),
            Receiver::Building if is_method => {
                self.inference.set(site, Flag::CalledDuringInit);
                receiver
            }
            Receiver::None if is_method => refuse!("calling a method through its class is not converted"),
            _ => Receiver::None,
        };
        let mut context = match (&receiver, function.context) {
            _ if !self.inference.is(site, Flag::UsesContext) => None,
            (Receiver::Object(object), ContextKind::Children) if object.receiver() != Code::path("self") => {
                Some(Val::new(self.root_context().method("parent", [object.borrowed()]), Ty::Options))
            }
            (_, ContextKind::Children) => Some(self.context()),
            _ => Some(self.root_context()),
        };
        // Every argument is lowered before any is passed, so that one failure does not hide the others' types.
        let mut passed = Vec::new();
        for (parameter, is_positional) in function.declared() {
            if Some(self.parameter_site(site, parameter)) == self.options_parameter(site) {
                let options = arguments.next(parameter.name());
                context = Some(self.options(options, None)?);
                continue;
            }
            let (value, range) =
                self.parameter_value(function.scope, parameter.name(), is_positional, parameter.default(), arguments)?;
            self.name_dicts(&value.ty, parameter.name());
            passed.push((Slot::from(self.parameter_site(site, parameter)), value, range));
        }
        if let Some(rest) = function.parameters.and_then(|parameters| parameters.vararg.as_deref()) {
            let values = self.remaining(arguments)?;
            let list = self.list_of(values)?;
            let list = match arguments.list.take() {
                Some(more) => self.concatenated(vec![list, more])?,
                None => list,
            };
            passed.push((self.parameter_site(site, rest).into(), list, None));
        }
        if let Some(rest) = function.parameters.and_then(|parameters| parameters.kwarg.as_deref()) {
            let dict = self.parameter_site(site, rest);
            self.inference.name_dict(dict, &format!("{}_{}", function.rust, rest.name));
            passed.push((dict.into(), self.keyed_dict(dict, std::mem::take(&mut arguments.named))?, None));
        } else {
            arguments.map = None;
        }
        let captures = self.captured_values(site, &receiver);
        let codes: Vec<_> =
            passed.into_iter().map(|(slot, value, range)| (self.pass(&slot, value, arguments.site), range)).collect();
        let mut all: Vec<Code> = context.iter().map(Val::borrowed).collect();
        for (code, range) in codes {
            all.extend(code?.map(|code| if let Some(range) = range { self.with_comments(range, code) } else { code }));
        }
        for (slot, value) in captures? {
            all.extend(self.pass(&slot, value, arguments.site)?);
        }
        let code = match receiver {
            Receiver::Object(object) if !self.inference.is(site, Flag::CalledDuringInit) => {
                let is_mutated = self.inference.is(Slot::part(site, "self"), Flag::Mutated);
                let object = if is_mutated { self.changed(object, arguments.site, &Ty::Unknown)? } else { object };
                object.method(&function.rust, all)
            }
            _ => Code::call(self.function_path(site), all),
        };
        let code = if self.inference.is(site, Flag::Fallible) { self.attempt(code) } else { code };
        Ok(Val::new(code, self.inference.ty(&Slot::part(site, "return"))))
    }

    /// What a call gives a parameter: an argument, an entry behind `**`, or the default, which is written in `scope`.
    pub(super) fn parameter_value(
        &mut self,
        scope: Site,
        name: &str,
        is_positional: bool,
        default: Option<&'a Expr>,
        arguments: &mut Arguments<'a>,
    ) -> Lowered<(Val<'a>, Option<TextRange>)> {
        let by_position = if is_positional { arguments.positional.pop_front() } else { None };
        let by_position =
            by_position.map(|value| Named { name: String::new(), range: value.syntax().map(Ranged::range), value });
        let (given, range) = match by_position.or_else(|| arguments.entry(name)) {
            Some(Named { value: Operand::Maybe(value), .. }) => (Some(value), None),
            Some(entry) => return Ok((self.contained_operand(entry.value), entry.range)),
            None => (arguments.map.clone().map(|map| self.get(map, Val::literal(name), None)).transpose()?, None),
        };
        let default =
            default.map(|default| self.in_foreign_scope(scope, |this| this.default_value(default))).transpose()?;
        match (given, default) {
            (Some(given), Some(default)) if !default.is_none() => Ok((self.fallback(given, default, false)?, range)),
            (Some(value), _) | (None, Some(value)) => Ok((value, range)),
            (None, None) => refuse!("the argument `{name}` is missing"),
        }
    }

    pub(super) fn in_foreign_scope<T>(&mut self, scope: Site, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.foreign.replace(scope);
        let result = self.in_scope(lower);
        self.frame.foreign = outer;
        result
    }

    pub(super) fn captured_values(&mut self, function: Site, receiver: &Receiver<'a>) -> Lowered<Vec<(Slot, Val<'a>)>> {
        let mut values = Vec::new();
        for capture in self.inference.captures(function) {
            let slot = Slot(function, capture.key());
            let is_unset = capture.owner == self.frame.owner
                && !matches!(self.frame.find(&capture.name), Some((_, Binding::Variable(_) | Binding::Ended(_))));
            if is_unset && self.inference.is(slot.clone(), Flag::Mutated) {
                // The function is the first to assign it.
                self.declare(&capture.name, Slot(capture.owner, capture.key()), Val::none())?;
            } else if capture.owner != self.frame.owner && self.inference.is(slot.clone(), Flag::Mutated) {
                self.inference.set(Slot(self.frame.owner, capture.key()), Flag::Mutated);
            }
            values.push(match (receiver, capture.name.strip_prefix("self.")) {
                (Receiver::Object(object), Some(field)) => {
                    self.attribute(object.clone(), field).map(|value| (slot, value))
                }
                _ => self.variable(&capture).map(|value| (slot, value)),
            });
        }
        values.into_iter().collect()
    }

    /// The code for one argument, if Rust needs one.
    pub(super) fn pass(&mut self, slot: &Slot, value: Val<'a>, site: Site) -> Lowered<Option<Code>> {
        let ty = self.inference.widen(slot, &value.ty.generalized());
        if let Some(place) = value.place.as_ref().filter(|_| value.ty.has_gap()) {
            self.inference.hint(&place.slot, &place.wrap(ty.clone()));
        }
        if self.inference.is(slot.clone(), Flag::Mutated) {
            let target = if value.place.is_some() {
                self.changed(value, site, &ty)?
            } else {
                Val::new(self.coerce(value, &ty)?.owned(), ty)
            };
            return Ok(Some(match target.code {
                Code::Unary("*", reference) if matches!(*reference, Code::Path(_)) => *reference,
                code => code.unary("&mut "),
            }));
        }
        Ok(Some(match (passing(&ty), &ty) {
            (Passing::Context, _) => return Ok(None),
            (Passing::Input, Ty::Output(content, _)) => self.fitted(value, content)?,
            (Passing::Reference, Ty::Str) if value.ty.is_text() => value.borrowed(),
            (Passing::Reference, _) => {
                let value = self.coerce(value, &ty)?;
                super::coerce::vector_items(&value.code)
                    .map_or_else(|| value.borrowed(), |items| Code::Array(items.to_vec()).borrowed())
            }
            _ => self.coerce(value, &ty)?.owned(),
        }))
    }

    pub(super) fn parameter_site(&self, function: Site, parameter: &impl Ranged) -> Site {
        Site { module: function.module, offset: parameter.start().to_u32() }
    }

    /// Binds a parameter, and gives its declaration.
    fn parameter(&mut self, name: &str, spelling: &str, slot: Slot) -> Option<String> {
        let ty = self.inference.widen(&slot, &Ty::Unknown);
        if let Ty::Config(namespace) = ty {
            self.bind(name, Binding::Symbol(Symbol::Config(namespace)));
            return None;
        }
        let rust = self.rust_name(name, spelling);
        let declared = self.declared_name(&rust, &slot);
        let (spelled, hold, kind) = match (passing(&ty), &ty) {
            _ if self.inference.is(slot.clone(), Flag::Mutated) => {
                (format!("&mut {}", self.rust_type(&ty)), Hold::Named, VariableKind::Reference)
            }
            (Passing::Input, Ty::Output(content, _)) => {
                let content = self.content_type(content);
                if declared == rust {
                    self.emit(Line::bind(&rust, Code::call(format!("Output::<{content}>::new"), [Code::path(&rust)])));
                }
                (format!("impl Input<{content}>"), Hold::Named, VariableKind::Local)
            }
            (Passing::Reference, Ty::Str) => ("&str".to_owned(), Hold::Slice, VariableKind::Local),
            (Passing::Reference, Ty::List(element)) => {
                (format!("&[{}]", self.rust_type(element)), Hold::Slice, VariableKind::Local)
            }
            (Passing::Reference, _) => (format!("&{}", self.rust_type(&ty)), Hold::Borrowed, VariableKind::Local),
            _ => (self.rust_type(&ty), Hold::Named, VariableKind::Local),
        };
        self.bind(name, Binding::Variable(Variable { rust, slot, ty, hold, kind }));
        Some(format!("{declared}: {spelled}"))
    }

    pub(super) fn captured_parameters(&mut self) -> Vec<String> {
        let owner = self.frame.owner;
        let captures = self.inference.captures(owner);
        let parameter = |capture: Capture| {
            let spelling = match capture.name.strip_prefix('%').and_then(|module| module.parse().ok()) {
                Some(module) => self.module_name(module),
                None => capture.name.trim_start_matches("self.").to_owned(),
            };
            self.parameter(&capture.key(), &spelling, Slot(owner, capture.key()))
        };
        captures.into_iter().filter_map(parameter).collect()
    }

    pub(super) fn lower_function(&mut self, site: Site) {
        let function = self.functions[&site].clone();
        self.frame = Frame::new(site, function.context);
        self.frame.returns = Some(Slot::part(site, "return"));
        let receiver = self.bind_receiver(site, &function);
        let mut parameters = Vec::new();
        let rest = function
            .parameters
            .into_iter()
            .flat_map(|all| all.vararg.as_deref().into_iter().chain(all.kwarg.as_deref()));
        let declared: Vec<_> = function.declared().map(|(parameter, _)| &parameter.parameter).chain(rest).collect();
        for parameter in &declared {
            let slot = Slot::from(self.parameter_site(site, *parameter));
            if Some(slot.0) == self.options_parameter(site) {
                let options = Variable {
                    rust: "cx".to_owned(),
                    slot,
                    ty: Ty::Options,
                    hold: Hold::Borrowed,
                    kind: VariableKind::Local,
                };
                self.bind(parameter.name(), Binding::Variable(options));
                continue;
            }
            let hint = parameter.annotation().map(|annotation| self.annotation(annotation));
            self.inference
                .hint(&slot, &hint.unwrap_or(if parameter.name() == "opts" { Ty::Options } else { Ty::Unknown }));
            parameters.extend(self.parameter(parameter.name(), parameter.name(), slot));
        }
        parameters.extend(self.captured_parameters());
        for parameter in declared {
            if let Err(refusal) = self.own_if_reassigned(parameter.name()) {
                let marker = self.marker(parameter, refusal);
                self.emit(Line::Expr(marker));
            }
        }
        let docs = self.function_body(&function);
        let returns = match function.kind {
            Kind::Init if function.context == ContextKind::Options => Some("Instance<Self>".to_owned()),
            Kind::Init => Some("Self".to_owned()),
            _ => Some(self.inference.ty(&Slot::part(site, "return")))
                .filter(|ty| *ty != Ty::Unit)
                .map(|ty| self.rust_type(&ty)),
        };
        let mut item = self.finish_function(&function.rust, parameters, returns);
        item.parameters.splice(0..0, receiver);
        item.head.docs = docs;
        item.head.public = site.module != 0 && !function.name.starts_with('_')
            || function.kind == Kind::Init && site.module != 0
            || self.inference.is(site, Flag::Read);
        if item.parameters.len() > MAX_PARAMETERS {
            item.head.attributes.push("allow(clippy::too_many_arguments)".to_owned());
        }
        match function.class.and_then(|class| self.classes.get_mut(&class)) {
            Some(class) => class.items.entry(site.offset).or_default().push(Item::Function(item)),
            None => self.add_item(site, Item::Function(item)),
        }
    }

    /// Binds `self` or `cls`, and gives the declaration if Rust has one too.
    fn bind_receiver(&mut self, site: Site, function: &Function<'a>) -> Option<String> {
        let class = function.class.filter(|_| function.kind != Kind::Free)?;
        let name = function.parameters?.iter().next()?.name();
        if function.kind == Kind::ClassMethod {
            self.bind(name, Binding::Symbol(Symbol::Class(class)));
        } else if function.kind == Kind::Init || self.inference.is(site, Flag::CalledDuringInit) {
            self.bind(name, Binding::Symbol(Symbol::Building(class)));
        } else {
            let slot = Slot::part(site, "self");
            let is_mutated = self.inference.is(slot.clone(), Flag::Mutated);
            let variable = Variable {
                rust: "self".to_owned(),
                slot,
                ty: Ty::Object(class),
                hold: Hold::Named,
                kind: VariableKind::Reference,
            };
            self.bind(name, Binding::Variable(variable));
            return Some(if is_mutated { "&mut self" } else { "&self" }.to_owned());
        }
        None
    }

    /// Emits the body, and gives the docstring.
    fn function_body(&mut self, function: &Function<'a>) -> String {
        let (mut docs, mut value) = (None, Some(Ok(Val::nothing())));
        match function.body {
            Body::Value(expression) => value = Some(Ok(self.contained(expression, |this| this.expression(expression)))),
            Body::Statements(body) => {
                docs = comments::docstring(body);
                let header = function.parameters.map_or(function.range.start(), Ranged::end);
                let (start, body) = if docs.is_some() { (body[0].end(), &body[1..]) } else { (header, body) };
                self.gap(function.range.start(), header);
                if let (Kind::Init, Some(class)) = (function.kind, function.class) {
                    value = Some(self.init_body(class, body, start));
                } else {
                    self.statements(body, start);
                    value = value.filter(|_| !leaves(body));
                }
            }
        }
        match value.map(|value| self.returned(value?)) {
            Some(Ok(code)) => self.emit(Line::Return(code)),
            Some(Err(refusal)) => {
                let marker = self.marker(&function.range, refusal);
                self.emit(Line::Expr(marker));
            }
            None => {}
        }
        docs.unwrap_or_default()
    }

    /// Makes an item of the current frame, and records what its callers must know.
    pub(super) fn finish_function(
        &mut self,
        name: &str,
        mut parameters: Vec<String>,
        returns: Option<String>,
    ) -> program::Function {
        let site = self.frame.owner;
        if self.frame.attempts > 0 {
            self.inference.set(site, Flag::Fallible);
        }
        if self.frame.context_uses > 0 {
            self.inference.set(site, Flag::UsesContext);
        }
        if self.inference.is(site, Flag::UsesContext) {
            parameters.insert(0, "cx: &Context".to_owned());
        }
        let is_fallible = self.inference.is(site, Flag::Fallible);
        let returns =
            if is_fallible { Some(format!("Result<{}>", returns.as_deref().unwrap_or("()"))) } else { returns };
        let body = with_tail(std::mem::take(&mut self.frame.lines).into());
        program::Function { head: Head::default(), name: name.to_owned(), parameters, returns, body }
    }
}

/// Writes a final `return` as the block's value.
pub fn with_tail(mut block: Block) -> Block {
    fn branches(code: Code) -> Code {
        match code {
            Code::If(test, then, otherwise) => {
                Code::If(test, with_tail(then), otherwise.map(|other| Box::new(branches(*other))))
            }
            Code::Block(block) => Code::Block(with_tail(block)),
            _ => code,
        }
    }
    while block.statements.last() == Some(&Line::Blank) {
        block.statements.pop();
    }
    match block.statements.pop() {
        Some(Line::Return(Some(value))) => {
            block.value = Some(Box::new(value));
            if let Some(Line::Let { pattern, ty: None, value: Some(value) }) = block.statements.last().cloned()
                && block.value.as_deref() == Some(&Code::path(pattern))
            {
                block.statements.pop();
                block.value = Some(Box::new(value));
            }
        }
        Some(Line::Return(None)) => return with_tail(block),
        Some(Line::Expr(code @ (Code::If(..) | Code::Block(_)))) => block.statements.push(Line::Expr(branches(code))),
        last => block.statements.extend(last),
    }
    block
}
