//! Values as they are typed in an argument: `10^7`, `[(3,5),(6,8)]`, `"ab"`.

use num_bigint::BigInt;
use sprague_core::wording::{ascii_form, is_blank, quoted};
use sprague_core::{Error, Result, numeral};

use crate::{Type, Value, text};

const MAX_NESTING: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub(crate) value: Value,
    pub(crate) ty: Type,
}

impl Literal {
    /// Reads all of `text` as a value of type `expected`.
    pub(crate) fn parse(text: &str, expected: &Type) -> Result<Self> {
        let mut reader = Reader::new(text);
        let literal = reader.literal_or_row(expected)?;
        if reader.at_end() { Ok(literal) } else { Err(reader.unexpected("the end")) }
    }
}

pub(crate) struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// What is still to be read, after any white space.
    pub(crate) fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(is_blank)
    }

    pub(crate) fn at_end(&self) -> bool {
        self.ahead().is_empty()
    }

    pub(crate) fn eat(&mut self, wanted: char) -> bool {
        let rest = self.ahead().strip_prefix(|c| ascii_form(c) == wanted);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub(crate) fn unexpected(&self, expected: &str) -> Error {
        let found = if self.at_end() { "nothing".into() } else { quoted(self.rest.trim()) };
        Error::input(format!("expected {expected}, but found {found}"))
    }

    /// Up to the next comma or closing bracket.
    fn word(&mut self, ends: &[char]) -> &'a str {
        let end = self.rest.find(|c| ends.contains(&ascii_form(c))).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word.trim_matches(is_blank)
    }

    pub(crate) fn number(&mut self) -> Result<BigInt> {
        match self.word(&[',', ']', ')']) {
            "" => Err(self.unexpected("a number")),
            word => numeral::parse(word),
        }
    }

    /// Quoted, or bare up to the next comma.
    fn text(&mut self, nested: bool) -> Result<String> {
        if let Some((text, rest)) = text::read_quoted(self.ahead())? {
            self.rest = rest;
            return Ok(text);
        }
        let word = self.word(if nested { &[',', ']', ')'] } else { &[','] });
        text::check_bare(word)?;
        Ok(word.to_owned())
    }

    /// A literal. A list of numbers may also be a bare row, such as `3 1 2` or `3,1,2`, up to the end.
    pub(crate) fn literal_or_row(&mut self, expected: &Type) -> Result<Literal> {
        let ty = Type::Number.list();
        let is_bare = self.ahead().starts_with(|c| matches!(ascii_form(c), '0'..='9' | '-' | '+'));
        if !is_bare || !matches!(expected, Type::List(_)) || expected.join(&ty).is_none() {
            return self.literal(expected, 0);
        }
        let mut numbers = Vec::new();
        let row = std::mem::take(&mut self.rest);
        for word in
            row.split(|c| is_blank(c) || ascii_form(c) == ',').filter(|word| !word.is_empty())
        {
            if word.len() == 3 && word.starts_with('0') {
                let remedy = "a comma separates two numbers here, so write 1000 without one";
                return Err(Error::input(format!(
                    "{} looks like thousands; {remedy}",
                    quoted(word)
                )));
            }
            numbers.push(in_64_bits(numeral::parse(word)?)?);
        }
        Ok(Literal { value: numbers.into_iter().collect(), ty })
    }

    pub(crate) fn literal(&mut self, expected: &Type, depth: usize) -> Result<Literal> {
        let first = self.ahead().chars().next();
        let opening = first.map(|c| if text::is_quote(c) { '"' } else { ascii_form(c) });
        let (value, ty) = match (expected, opening) {
            _ if depth > MAX_NESTING => {
                return Err(Error::input(format!(
                    "the brackets are nested more than {MAX_NESTING} deep"
                )));
            }
            (Type::Text, _) | (Type::Unknown, Some('"')) => {
                (Value::text(&self.text(depth > 0)?), Type::Text)
            }
            (Type::List(_) | Type::Unknown, Some('[')) => {
                let mut item = expected.item().unwrap_or(Type::Unknown);
                let items = self.items('[', ']', |reader, _| {
                    let literal = reader.literal(&item, depth + 1)?;
                    item = item.join(&literal.ty).unwrap_or(literal.ty);
                    Ok(literal.value)
                })?;
                (items, item.list())
            }
            (Type::Tuple(_) | Type::Unknown, Some('(')) => {
                let (wanted, mut types) =
                    (if let Type::Tuple(types) = expected { &types[..] } else { &[] }, Vec::new());
                let items = self.items('(', ')', |reader, i| {
                    let literal =
                        reader.literal(wanted.get(i).unwrap_or(&Type::Unknown), depth + 1)?;
                    types.push(literal.ty);
                    Ok(literal.value)
                })?;
                let found = Type::Tuple(types);
                let ty = found.join(expected).filter(|_| !items.items().is_empty());
                (
                    items,
                    ty.ok_or_else(|| {
                        Error::input(format!("expected {expected}, but found {found}"))
                    })?,
                )
            }
            (Type::Number, Some('[' | '(' | '"')) => return Err(self.unexpected("a number")),
            (Type::Number | Type::Unknown, _) => (in_64_bits(self.number()?)?.into(), Type::Number),
            (Type::List(_), _) => {
                return Err(self.unexpected(&format!("{expected} in square brackets")));
            }
            (Type::Tuple(_), _) => return Err(self.unexpected(&expected.to_string())),
        };
        Ok(Literal { value, ty })
    }

    fn items(
        &mut self,
        open: char,
        close: char,
        mut item: impl FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Value> {
        let mut items = Vec::new();
        self.eat(open);
        while !self.eat(close) {
            if self.at_end() {
                return Err(self.unexpected(&format!("`{close}`")));
            }
            if !items.is_empty() && !self.eat(',') {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
            items.push(item(self, items.len())?);
        }
        Ok(Value::Items(items.into()))
    }
}

fn in_64_bits(number: BigInt) -> Result<i64> {
    number.try_into().map_err(|_| Error::input("a number here must fit in 64 bits"))
}
