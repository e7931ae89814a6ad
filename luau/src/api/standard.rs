//! The part of Luau's own library that scripts get. What is not listed does not exist.

#[derive(Clone, Copy, Debug)]
pub struct Library {
    pub name: &'static str,
    pub members: &'static [&'static str],
}

#[rustfmt::skip]
pub const BASE_FUNCTIONS: &[&str] = &[
    "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "print", "rawequal",
    "rawget", "rawlen", "rawset", "select", "setmetatable", "tonumber", "tostring", "type",
    "typeof", "unpack",
];

#[rustfmt::skip]
pub const LIBRARIES: &[Library] = &[
    Library {
        name: "bit32",
        members: &[
            "arshift", "band", "bnot", "bor", "btest", "bxor", "byteswap", "countlz", "countrz",
            "extract", "lrotate", "lshift", "replace", "rrotate", "rshift",
        ],
    },
    Library {
        name: "math",
        members: &[
            "abs", "acos", "asin", "atan", "atan2", "ceil", "clamp", "cos", "cosh", "deg", "e",
            "exp", "floor", "fmod", "frexp", "huge", "isfinite", "isinf", "isnan", "ldexp", "lerp",
            "log", "log10", "map", "max", "min", "modf", "nan", "phi", "pi", "pow", "rad", "random",
            "round", "sign", "sin", "sinh", "sqrt", "sqrt2", "tan", "tanh", "tau",
        ],
    },
    Library {
        name: "string",
        members: &[
            "byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep",
            "reverse", "split", "sub", "upper",
        ],
    },
    Library {
        name: "table",
        members: &[
            "clear", "clone", "concat", "create", "find", "freeze", "getn", "insert", "isfrozen",
            "maxn", "move", "pack", "remove", "sort", "unpack",
        ],
    },
    Library { name: "utf8", members: &["char", "charpattern", "codepoint", "len", "offset"] },
];

impl Library {
    pub fn named(name: &str) -> Option<&'static Self> {
        LIBRARIES.iter().find(|library| library.name == name)
    }
}
