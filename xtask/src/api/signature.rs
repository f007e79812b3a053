//! Items as a caller sees them: without bodies, comments and private parts.

use syn::{
    Attribute, Expr, Fields, FnArg, ImplItem, Item, ItemImpl, Pat, Signature, TraitItem,
    Visibility, parse_quote,
};

/// The attributes that a caller or a stored file can depend on.
const PROMISED: [&str; 9] = [
    "cfg",
    "default",
    "deprecated",
    "derive",
    "from",
    "must_use",
    "non_exhaustive",
    "repr",
    "serde",
];

pub(super) fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Whether it has `#[doc(hidden)]`, which marks what is public only for the sibling crates.
pub(super) fn is_hidden(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("doc")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|argument| argument == "hidden")
    })
}

/// Whether a caller may rely on it.
pub(super) fn is_shown(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    is_public(visibility) && !is_hidden(attributes)
}

/// A definition as text. Constants keep their values, and a trait's provided methods show `{}`.
pub(super) fn of_definition(mut item: Item) -> String {
    match &mut item {
        Item::Const(constant) => keep_promised(&mut constant.attrs),
        Item::Static(value) => keep_promised(&mut value.attrs),
        Item::Type(alias) => keep_promised(&mut alias.attrs),
        Item::Fn(function) => {
            trim_function(&mut function.attrs, &mut function.sig);
            function.block.stmts.clear();
            return print(item).replace(" {}\n", ";\n");
        }
        Item::Struct(structure) => {
            keep_promised(&mut structure.attrs);
            hide_private(&mut structure.fields);
            structure.fields.iter_mut().for_each(|field| keep_promised(&mut field.attrs));
        }
        Item::Enum(enumeration) => {
            keep_promised(&mut enumeration.attrs);
            let variants = std::mem::take(&mut enumeration.variants).into_iter();
            enumeration.variants = variants.filter(|variant| !is_hidden(&variant.attrs)).collect();
            for variant in &mut enumeration.variants {
                keep_promised(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| keep_promised(&mut field.attrs));
            }
        }
        Item::Trait(definition) => {
            keep_promised(&mut definition.attrs);
            for member in &mut definition.items {
                if let TraitItem::Fn(function) = member {
                    trim_function(&mut function.attrs, &mut function.sig);
                    function.default.iter_mut().for_each(|body| body.stmts.clear());
                }
            }
        }
        _ => {}
    }
    print(item).replace("__private: (),", "// private fields")
}

/// An `impl` block's first line, and its members: a trait's types, or else whatever is public.
pub(super) fn of_impl(mut block: ItemImpl) -> (String, Vec<String>) {
    keep_promised(&mut block.attrs);
    let members = std::mem::take(&mut block.items).into_iter().filter_map(of_member).collect();
    (print(Item::Impl(block)).trim_end_matches(['{', '}', ' ', '\n']).into(), members)
}

fn of_member(mut member: ImplItem) -> Option<String> {
    match &mut member {
        ImplItem::Type(associated) => keep_promised(&mut associated.attrs),
        ImplItem::Const(constant) if is_shown(&constant.vis, &constant.attrs) => {
            keep_promised(&mut constant.attrs);
            // These name fields, functions and constants that may be private.
            if let Expr::Struct(_) | Expr::Call(_) | Expr::Path(_) = constant.expr {
                constant.expr = syn::parse_quote!(_);
            }
        }
        ImplItem::Fn(function) if is_shown(&function.vis, &function.attrs) => {
            trim_function(&mut function.attrs, &mut function.sig);
            function.block.stmts.clear();
        }
        _ => return None,
    }
    let text = print(parse_quote!(impl Any { #member }));
    let inner = text.strip_prefix("impl Any {\n")?.strip_suffix("}\n")?;
    Some(inner.replace(" {}\n", ";\n").replace(",\n    {}\n", ";\n"))
}

fn print(item: Item) -> String {
    prettyplease::unparse(&parse_quote!(#item))
}

fn keep_promised(attributes: &mut Vec<Attribute>) {
    attributes.retain(|attribute| PROMISED.iter().any(|name| attribute.path().is_ident(name)));
}

fn trim_function(attributes: &mut Vec<Attribute>, signature: &mut Signature) {
    keep_promised(attributes);
    // `mut` on a parameter concerns only the body.
    for input in &mut signature.inputs {
        match input {
            FnArg::Receiver(receiver) => receiver.mutability = None,
            FnArg::Typed(parameter) => {
                if let Pat::Ident(name) = &mut *parameter.pat {
                    name.mutability = None;
                }
            }
        }
    }
}

fn hide_private(fields: &mut Fields) {
    match fields {
        Fields::Named(fields)
            if !fields.named.iter().all(|field| is_shown(&field.vis, &field.attrs)) =>
        {
            let public = fields.named.iter().filter(|field| is_shown(&field.vis, &field.attrs));
            *fields = parse_quote!({ #(#public,)* __private: () });
        }
        Fields::Unnamed(fields) => {
            for field in
                fields.unnamed.iter_mut().filter(|field| !is_shown(&field.vis, &field.attrs))
            {
                (field.vis, field.ty) = (Visibility::Inherited, parse_quote!(_));
            }
        }
        _ => {}
    }
}
