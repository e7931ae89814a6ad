//! Mutates CBOR, YAML and JSON as trees, since changed bytes seldom get past a decoder.

use std::collections::BTreeMap;

use ciborium::Value;
use fastrand::Rng;
use fracas_ir::Envelope;

const WHOLES: [i64; 10] = [
    -1,
    255,
    1_000,
    1_000_000,
    (1 << 31) - 1,
    (1 << 32) - 1,
    (1 << 53) - 1,
    1 << 53,
    i64::MAX,
    i64::MIN,
];
const FLOATS: [f64; 12] =
    [0.0, -0.0, -1.0, 0.5, 1e-300, 1e9, -1e9, 1e19, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];

/// Calls back with each node and its role: the nearest key above it.
pub fn visit<'a>(node: &'a Value, role: &'a str, see: &mut impl FnMut(&'a str, &'a Value)) {
    see(role, node);
    match node {
        Value::Array(items) => items.iter().for_each(|item| visit(item, role, see)),
        Value::Map(entries) => {
            entries.iter().for_each(|(key, item)| visit(item, key.as_text().unwrap_or(role), see));
        }
        _ => {}
    }
}

/// The node that [`visit`] comes to after `skip` others.
fn nth<'a>(node: &'a mut Value, skip: &mut usize) -> Option<&'a mut Value> {
    let Some(left) = skip.checked_sub(1) else { return Some(node) };
    *skip = left;
    match node {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, skip)),
        Value::Map(entries) => entries.iter_mut().find_map(|(_, item)| nth(item, skip)),
        _ => None,
    }
}

/// The nodes of good inputs, by role.
pub struct Grafts(BTreeMap<String, Vec<Value>>);

impl Grafts {
    pub fn new(trees: impl IntoIterator<Item = Value>) -> Self {
        let mut grafts = BTreeMap::<_, Vec<_>>::new();
        for tree in trees {
            visit(&tree, "", &mut |role, node| {
                grafts.entry(role.to_owned()).or_default().push(node.clone());
            });
        }
        Self(grafts)
    }

    /// Mixes one node with another of its role, or pushes it to an extreme.
    pub fn mutate(&self, tree: &mut Value, rng: &mut Rng) -> Option<()> {
        let mut nodes = Vec::new();
        visit(tree, "", &mut |role, node| nodes.push((role, node)));
        let mut place = rng.usize(..nodes.len());
        let (role, old) = nodes[place];
        let own = nodes.iter().filter(|(other, _)| *other == role).map(|(_, node)| *node);
        let mut kin: Vec<_> = match (rng.u8(..8), self.0.get(role)) {
            (0, _) => nodes.iter().map(|(_, node)| *node).collect(),
            (1..=4, Some(known)) => known.iter().collect(),
            _ => own.collect(),
        };
        if !old.is_null() && rng.u8(..8) > 0 {
            kin.retain(|node| std::mem::discriminant(*node) == std::mem::discriminant(old));
        }
        let graft = rng.choice(kin)?.clone();
        mix(nth(tree, &mut place)?, graft, rng)
    }

    /// As a libFuzzer mutator of fracas files, which seals each one again.
    pub fn mutator(&self, buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
        let rng = &mut Rng::with_seed(seed.into());
        let Some((envelope, mut items)) = unseal(&buffer[..size]) else {
            return libfuzzer_sys::fuzzer_mutate(buffer, size, max_size);
        };
        let is_bytewise = rng.u8(..10) == 0;
        if !is_bytewise {
            // What follows the first item is only a debug section.
            let item = if rng.u8(..20) == 0 { items.len() - 1 } else { 0 };
            self.mutate(&mut items[item], rng);
        }
        let mut body = Vec::new();
        items.iter().for_each(|item| ciborium::into_writer(item, &mut body).expect("it is CBOR"));
        if is_bytewise {
            let size = body.len();
            body.resize(size + 16, 0);
            let size = libfuzzer_sys::fuzzer_mutate(&mut body, size, size + 16);
            body.truncate(size);
        }
        crate::deliver(&envelope.wrap(&body), buffer, max_size)
    }
}

fn mix(node: &mut Value, graft: Value, rng: &mut Rng) -> Option<()> {
    match (node, graft, rng.u8(..6)) {
        (Value::Bool(flag), _, 1..) => *flag = !*flag,
        (Value::Integer(whole), _, 1) => *whole = rng.choice(WHOLES)?.into(),
        (Value::Integer(whole), _, 2) => *whole = rng.u8(..4).into(),
        (Value::Integer(whole), _, 3) => {
            *whole = (i128::from(*whole) + rng.i128(-2..=2)).try_into().ok()?;
        }
        (Value::Float(float), _, 2..) => *float = rng.choice(FLOATS)?,
        (Value::Array(items), _, 1) => _ = items.remove(rng.choice(0..items.len())?),
        (Value::Array(items), _, 2) => rng.shuffle(items),
        (Value::Array(items), Value::Array(more), 3..) => {
            items.insert(rng.usize(..=items.len()), rng.choice(more)?);
        }
        (Value::Map(entries), _, 1) => _ = entries.remove(rng.choice(0..entries.len())?),
        (Value::Map(entries), Value::Map(more), 2..) => {
            let entry = rng.choice(more)?;
            entries.retain(|(key, _)| *key != entry.0);
            entries.push(entry);
        }
        (node, graft, _) => *node = graft,
    }
    Some(())
}

/// The CBOR items in a file of any kind; never none.
pub fn unseal(file: &[u8]) -> Option<(Envelope, Vec<Value>)> {
    let (magic, rest) = file.split_first_chunk()?;
    let version = u32::from_be_bytes(*rest.first_chunk()?);
    let envelope = Envelope { kind: "file", magic: *magic, version };
    let (mut body, _) = envelope.body(file).ok()?;
    let items: Vec<_> = std::iter::from_fn(|| ciborium::from_reader(&mut body).ok()).collect();
    (!items.is_empty()).then_some((envelope, items))
}
