//! The host's locale shows in no result, and is left as it was.

// A locale belongs to a whole process, and only C can set it.
#![allow(unsafe_code)]
#![allow(clippy::disallowed_types, clippy::disallowed_macros, clippy::disallowed_methods)]

use std::process::Command;

use crate::support::check;

const MISSING: &str = "the locale is missing";

#[test]
#[ignore = "the next test runs it in a process of its own for each locale"]
fn in_the_locale_of_the_environment() {
    if unsafe { libc::setlocale(libc::LC_ALL, c"".as_ptr()) }.is_null() {
        return println!("{MISSING}");
    }
    let host_half = || mlua::Lua::new().load("('%.1f'):format(1 / 2)").eval::<String>().unwrap();
    assert_eq!(host_half(), "0,5");

    // The second round is in a warm VM.
    for _ in 0..2 {
        check("print(10 * 0.5, 1.5e-1, tostring(2.5), 2.5 .. '', `{2.5}`)", "5 0.15 2.5 2.5 2.5");
        check("print(tonumber('0.5'), tonumber('0,5'), '1.5' + 1, -'0.5')", "0.5 nil 2.5 -0.5");
        check("print(math.floor('2.5'), math.exp('0.0'), '4.0' ^ '0.5', '5.5' % 2)", "2 1 2 1.5");
        check("for i = '0.5', '1.5' do print(i) end", "0.5\n1.5");
        check("print(('%.2f %g %.1e'):format(1234.5, 0.5, 1500))", "1234.50 0.5 1.5e+03");
        check("print(('i\\228'):upper() == 'I\\228', ('I\\196'):lower() == 'i\\196')", "true true");
        check("print(('\\228\\196\\167\\160\\133'):find('[%a%c%g%l%p%s%u%w]'))", "nil");
        check(
            "local t = {'z', 'ä', 'a', 'B'} table.sort(t) print('a' < 'B', unpack(t))",
            "false B a z ä",
        );
        check("state[0.5] = 1 print(roll('1d1+0.5'))", "1.5");
        check("error(0.5)", "11: 0.5");
        check("for _ = 0.5, math.huge do end", "11: the script ran past its 100000 steps");
        assert_eq!(host_half(), "0,5");
    }
}

#[test]
fn a_german_host_gets_the_same_results() {
    // Only where a letter is one byte does the C library take `ä` for one.
    for locale in ["de_DE.UTF-8", "de_DE.ISO-8859-1"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["in_the_locale_of_the_environment", "--ignored", "--nocapture"]);
        let output = child.env("LC_ALL", locale).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && said.contains("1 passed"), "{locale}: {said}");
        if said.contains(MISSING) {
            assert!(std::env::var_os("FRACAS_NEEDS_LOCALES").is_none(), "{locale} is missing");
            eprintln!("not tested: this machine lacks {locale}");
        }
    }
}
