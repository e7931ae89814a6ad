//! A walk over every field of the program's types, that cannot forget one.
//!
//! It is a serde serializer, which is told the name of each newtype and so knows an index when it
//! meets one. The verifier and the listing both ride on it.

use std::fmt::{Display, Error};

use serde::ser::{self, Serialize};

use crate::Table;

pub(crate) trait Visitor {
    fn index(&mut self, table: Table, index: u32);
    /// `None`, or a flag that is off.
    fn absent(&mut self) {}
    fn scalar(&mut self, _value: &dyn Display) {}
    fn text(&mut self, _text: &str) {}
    /// Begins a list, a struct, or an enum's variant, which ends at the matching `close`.
    fn open(&mut self, _variant: Option<&'static str>) {}
    /// Names the value that comes next.
    fn field(&mut self, _name: &'static str) {}
    fn close(&mut self) {}
}

pub(crate) fn walk(value: &impl Serialize, visitor: &mut impl Visitor) {
    value.serialize(&mut Walk { visitor, table: None }).expect("the program's types hold no maps");
}

struct Walk<'a, V> {
    visitor: &'a mut V,
    /// Set between an id and the number inside it.
    table: Option<Table>,
}

type Done = Result<(), Error>;
type Name = &'static str;

impl<V: Visitor> Walk<'_, V> {
    fn opened(&mut self, variant: Option<Name>) -> Result<&mut Self, Error> {
        self.visitor.open(variant);
        Ok(self)
    }

    fn closed(&mut self) -> Done {
        self.visitor.close();
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Done {
            self.visitor.scalar(&value);
            Ok(())
        }
    )*};
}

impl<V: Visitor> ser::Serializer for &mut Walk<'_, V> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Error>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u64: u64);
    scalars!(serialize_f32: f32, serialize_f64: f64, serialize_char: char);

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, inner: &T) -> Done {
        self.table = Table::of_id(name);
        inner.serialize(self)
    }

    fn serialize_u32(self, value: u32) -> Done {
        match self.table.take() {
            Some(table) => self.visitor.index(table, value),
            None => self.visitor.scalar(&value),
        }
        Ok(())
    }

    fn serialize_bool(self, on: bool) -> Done {
        if on {
            self.visitor.scalar(&on)
        } else {
            self.visitor.absent()
        }
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Done {
        self.visitor.text(text);
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Done {
        self.serialize_bool(false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Done {
        self.opened(Some(variant))?.closed()
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        value.serialize(self.opened(Some(variant))?)?;
        self.closed()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.opened(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.opened(None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        self.opened(None)
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, name: Name, _: usize) -> Result<Self, Error> {
        self.opened(Some(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        Err(Error)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        self.opened(None)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Self, Error> {
        self.opened(Some(name))
    }
}

macro_rules! compounds {
    ($($compound:ident::$method:ident($($key:ident)?),)*) => {$(
        impl<V: Visitor> ser::$compound for &mut Walk<'_, V> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Done {
                $(self.visitor.field($key);)?
                value.serialize(&mut **self)
            }

            fn end(self) -> Done {
                self.closed()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(key),
    SerializeStructVariant::serialize_field(key),
}
