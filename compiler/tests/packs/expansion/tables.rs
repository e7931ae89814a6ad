use fracas_compiler::{Compilation, Options};

use super::{assert_errors, assert_same};
use crate::support::{BASICS, build, build_files, findings, names, program, rendered};

const PACK: &str = "creature_defs:
  <id>: {for_each: data/t.csv, name: <name>, tags: <tags>, attributes: {max_hp: <hit_points>}}";

fn with_table(sections: &str, table: &str) -> Compilation {
    let pack = format!("pack: example\n{sections}\n{BASICS}");
    build_files(&[("p/pack.yaml", &pack), ("p/data/t.csv", table)], Options::default())
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let written_out = "creature_defs:
  rat: {name: 'rat #1: \"Pip\"', attributes: {max_hp: 4}}
  ogre: {name: 'Orm, the Tall', tags: [big, dim], attributes: {max_hp: might * 5}}";
    let clean = "id,name,hit_points,tags\nrat,\"rat #1: \"\"Pip\"\"\",4,\nogre,\"Orm, the Tall\",might * 5,\"[big, dim]\"\n";
    for table in [
        clean.to_owned(),
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
        format!("\n,,,\n{}", clean.replace('\n', "\n\n , ,,\n")),
        clean.replace('\n', ",,\n"),
        format!("sep=,\r\n{clean}"),
        "ID , Name,Hit  Points,TAGS\n rat , rat #1: \"Pip\" ,4\nogre, \"Orm, the Tall\" , might * 5 ,\t\"[big, dim]\" \n".to_owned(),
        "\"id\";name;notes, in brief, if any;hit points;tags\nrat;rat #1: \"Pip\";[open;4;\nogre;Orm, the Tall;\"1,5\n<id>\";might * 5;[big, dim]".to_owned(),
        "\tid\tname\thit_points\ttags\tx\tx\n0\trat\trat #1: \"Pip\"\t4\t\t\"Big\" one\n1\togre\tOrm, the Tall\tmight * 5\t\"[\"\"big\"\", dim]\"\n".to_owned(),
    ] {
        let compilation = with_table(PACK, &table);
        assert_eq!(rendered(&compilation), "", "{table}");
        assert_same(compilation, build(written_out));
    }
}

#[test]
fn a_cell_is_a_plain_scalar_unless_it_starts_with_a_bracket() {
    let sections = "item_defs: {i<N>: {for_each: data/t.csv, meta: [<v>, is <n>]}}";
    let pack = program(with_table(
        sections,
        "n,v\n1,007x\n2,1.5\n3,TRUE\n4,\"{a: [1]}\"\n5,- a\n6,\"two\r\nlines\"\n7,'a'\n",
    ));
    let metas: Vec<_> =
        pack.items.iter().filter_map(|item| item.meta.as_deref()?.split(",\"is").next()).collect();
    assert_eq!(
        metas,
        [
            r#"["007x""#,
            "[1.5",
            "[true",
            r#"[{"a":[1]}"#,
            r#"["- a""#,
            r#"["two\nlines""#,
            r#"["'a'""#
        ]
    );
}

#[test]
fn a_table_may_have_one_column_or_no_rows() {
    let sections = "item_defs: {<id>: {for_each: data/t.csv}}";
    assert_eq!(names(&program(with_table(sections, "Id\na\n\nb")).items), ["a", "b"]);
    assert!(program(with_table(sections, "id,name\n")).items.is_empty());
}

#[test]
fn a_row_may_be_called_total_if_it_is_none() {
    let table = "id,n\nhalf,2\nmost,5\ntotal,9";
    let pack = program(with_table("item_defs: {<id>: {for_each: data/t.csv}}", table));
    assert_eq!(names(&pack.items), ["half", "most", "total"]);
}

#[test]
fn what_could_be_misread_is_refused_at_its_cell() {
    let header = "id,name,hit_points,tags\n";
    for (table, error, cause) in [
        ("id;name;hit_points;tags\nrat;;1,5;".to_owned(), "E0905 1,5", "decimal comma"),
        (format!("{header}rat,,\"1,500\","), "E0905 1,500", "thousands"),
        ("id;name;hit_points;tags\nrat;;1.500;".to_owned(), "E0905 1.500", "thousands"),
        ("id;name;hit_points;tags\nrat;;1.234;".to_owned(), "E0905 1.234", "`1.2340`"),
        (format!("{header}rat,,1\u{A0}500,"), "E0905 1\u{A0}500", "thousands"),
        (format!("{header}rat,6-Jan,6-Jan,"), "E0905 6-Jan", "date"),
        (format!("{header}rat,#N/A,1,"), "E0905 #N/A", "formula fails"),
        (format!("{header}rat,,1,\nbat,,2,\nTotal,,3,"), "E0905 Total,,3,", "totals"),
        (format!("{header}rat,(3),(3),"), "E0905 (3)", "negative"),
        (format!("{header}rat,2024-01-06,2024-01-06,"), "E0905 2024-01-06", "date"),
        (format!("{header}rat,,1,5,[a]"), "E0905 [a]", "decimal"),
        (format!("{header}bat,,1,\nrat,,1,5,"), "E0905 ", "decimal"),
        (format!("Monsters\n\n{header}rat,,1,"), "E0905 Monsters", "line 3"),
        (format!("Monsters,v2,,\n{header}rat,,1,"), "E0905 Monsters,v2,,", "title"),
        (format!("{header}rat,\"a rat,1,\nbat,\"a bat\",1,"), "E0905 \"", "not closed"),
        (format!("{header}rat,\"a rat,1,"), "E0905 \"", "not closed"),
        (
            "id,name,hit_points,tags,Name\nrat,,1,,\nbat,,1,,".to_owned(),
            "E0905 Name | name",
            "two columns",
        ),
        (String::new(), "E0905 ", "empty"),
        (
            "id,name,hitpoints,tags\nrat,,1,\nbat,,2,".to_owned(),
            "E0903 <hit_points>",
            "<hitpoints>",
        ),
        ("rat,a rat,1,\nbat,a bat,1,".to_owned(), "E0903 <id>", "no parameter or column"),
        (format!("{header},a rat,1,"), "E0903  | <id>", "no `<id>`"),
        (format!("{header}rat,,2 + mihgt,"), "E0302 mihgt | <hit_points>", "might"),
        (format!("{header}rat,,1,\"[\"\"a\"\", 2b]\""), "E0301 2b", "cannot be a name"),
        (format!("{header}rat,,1,\nrat,,2,"), "E0303 rat,,2, | rat,,1, | <id>", "twice"),
    ] {
        let compilation = with_table(PACK, &table);
        assert_errors(&compilation, &[error]);
        assert!(rendered(&compilation).contains(cause), "{}", rendered(&compilation));
    }
    let unclosed = with_table(PACK, &format!("{header}rat,,1,[a"));
    let [error] = unclosed.diagnostics() else { panic!("{}", rendered(&unclosed)) };
    assert_eq!((error.code, error.label.location.line()), ("E0102", 2));
}

#[test]
fn a_blank_cell_that_is_needed_is_the_place_of_the_error() {
    for body in [
        "name: a <n> thing",
        "modifiers: [{attr: might, value: <n>}]",
        "extends: t, with: {n: <n>}",
    ] {
        let sections = format!(
            "item_defs: {{t: {{params: [n], meta: <n>}}, <id>: {{for_each: data/t.csv, slot: neck, {body}}}}}"
        );
        let compilation = with_table(&sections, "id,n,z\na,1,\nb,,\n");
        let [error] = compilation.diagnostics() else { panic!("{}", rendered(&compilation)) };
        assert_eq!(error.label.location.to_string(), "p/data/t.csv:3:3", "{body}");
    }
}

#[test]
fn a_column_that_is_not_there_is_not_passed_off_as_text() {
    let compilation = with_table(PACK, "id,title,hit_points,tags\nrat,a rat,1,\n");
    assert_eq!(findings(&compilation), ["W0110 <name>"]);
    let markup = "item_defs: {<id>: {for_each: data/t.csv, name: a <em>fine</em> <id>}}";
    assert_eq!(rendered(&with_table(markup, "id\ncap")), "");
    for (keys, finding, help) in [
        ("name: a <coat> beast", "W0110 <coat>", "the names here are"),
        ("name: old <Full Name>", "W0110 <Full Name>", "did you mean `<full_name>`"),
        ("attributes: {might: <to-hit>}", "E0903 <to-hit>", "rename the column `to-hit`"),
        ("attributes: {might: <to_hit>}", "E0903 <to_hit>", "rename the column `to-hit`"),
    ] {
        let sections = format!("creature_defs: {{<id>: {{for_each: data/t.csv, {keys}}}}}");
        let compilation = with_table(&sections, "id,Full Name,To-Hit\nrat,Pip,1\nbat,Squeak,2");
        assert_eq!(findings(&compilation), [finding]);
        assert!(rendered(&compilation).contains(help), "{}", rendered(&compilation));
    }
}

#[test]
fn a_table_is_among_the_paths_to_watch() {
    assert!(with_table(PACK, "").paths_read().iter().any(|path| path.ends_with("data/t.csv")));
}
