import re

import pytest

from statewalk.classroom.homework.roster import MOST_STUDENTS, RosterEntry, parse_roster, read_roster
from statewalk.support.errors import StatewalkError


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada Lovelace\n\n  Alan   Turing \r\nAda Lovelace", ["Ada Lovelace", "Alan Turing", "Ada Lovelace"]),
        ('Curie, Marie\n"Noether, Emmy"\n', ["Curie, Marie", "Noether, Emmy"]),
        ("Name\nCurie, Marie\n", ["Curie, Marie"]),
        ("Ada,,\n,,\nAlan,,\n", ["Ada", "Alan"]),
        ("```csv\nid,name\n1,Ada\n```\n", ["Ada"]),
        ("Ada\tLovelace\n", ["Ada Lovelace"]),
        ("Student 1\nStudent 2\n", ["Student 1", "Student 2"]),
        ("Ada\nStudent\nAlan\n", ["Ada", "Student", "Alan"]),
        ('\ufeffGroup,NAME\r\nA,"Curie, Marie"\r\n,\r\nB,"Al ""T"""\r\n', ["Curie, Marie", 'Al "T"']),
        ("sep=;\nGroup;Student name\nA;Curie, Marie\n", ["Curie, Marie"]),
        ("Students\n\nGroup\tName\nA\tAda\n", ["Ada"]),
        ("Autumn term,\nSurname,First name\nLovelace,Ada\nEuclid,\n", ["Ada Lovelace", "Euclid"]),
        ("Name;Vorname\nNoether;Emmy\n", ["Emmy Noether"]),
        ("姓,名\n関,孝和\n", ["関 孝和"]),
        ("Student,Section\n  Points Possible,\nAda,A\n", ["Ada"]),
        ("الخوارزمي\nRe\u0301nyi\n=1+1\n<b>Ada</b>", ["الخوارزمي", "Rényi", "=1+1", "<b>Ada</b>"]),
    ],
)
def test_names_are_read_as_they_are_saved(text, names):
    assert [student.name for student in parse_roster(text)] == names


TABLES = {
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (501)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,5.00\n"Byron, Ada",71,u1,ab,Mon,\n"Vo, Kim",72,u2,kv,Mon,\n'
        '"Student, Test",79,,0a1b,Mon,\n',
        [("Byron, Ada", "u1"), ("Vo, Kim", "u2")],
    ),
    "canvas with split names": (
        "LastName,FirstName,ID,SIS User ID,Section\nPoints Possible,,,,\nByron,Ada,71,,Mon\n"
        "Vo,Kim,72,,Mon\nStudent,Test,79,,Mon\n",
        [("Ada Byron", "71"), ("Kim Vo", "72")],
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Lab\nDate,,,3-Mar\nPoints,,,20\nClass average,,,17\n"
        "Date,Jun,jd@example.org,\nVo,Kim,kv@example.org,\n",
        [("Jun Date", "jd@example.org"), ("Kim Vo", "kv@example.org")],
    ),
    "moodle grades": (
        '"First name",Surname,"ID number","Email address"\n'
        "Ada,Byron,,ab@example.org\nKim,Vo,9,kv@example.org\n",
        [("Ada Byron", "ab@example.org"), ("Kim Vo", "kv@example.org")],
    ),
    "moodle worksheet": (
        '\ufeffIdentifier,"Full name",Status\n"Participant 31","Ada Byron",-\n"Participant 32","Kim Vo",-\n',
        [("Ada Byron", "Participant 31"), ("Kim Vo", "Participant 32")],
    ),
    "brightspace": (
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#007,Byron,Ada,#\n#008,Vo,Kim,#\n",
        [("Ada Byron", "007"), ("Kim Vo", "008")],
    ),
    "surname": (
        "Name,Surname,ID\nAda,Byron,1.0\nKim Vo,Vo,2\nTotal,,\n",
        [("Ada Byron", "1"), ("Kim Vo", "2")],
    ),
    "one called Date": ("Name,Group\nDate,A\nSato,B\n", [("Date", ""), ("Sato", "")]),
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("site", TABLES)
def test_an_export_gives_its_students_and_nobody_else(site, separator):
    text, students = TABLES[site]
    assert parse_roster(re.sub(",(?! )", separator, text)) == students


def test_a_number_tells_namesakes_apart_and_keeps_its_zeros():
    roster = parse_roster("Email,Name,Student ID\na@example.org,Ada,007\nb@example.org,Ada,008\n")
    assert roster == [RosterEntry("Ada", "007"), RosterEntry("Ada", "008")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n \n", "no names"),
        ("name,id\n", "no names"),
        ("Student ID\n71\n72\n", "Line 1: .* not a name"),
        ("1,Ada\n2,Alan\n", "Line 1: .* heading “name”"),
        ("who,group\nAda,1\n", "Line 2: .* heading “name”"),
        ("id,name\n1,Curie, Marie\n", "Line 2: .*more cells"),
        ("name,id\nCurie, Marie,1\n", "Line 2: .*more cells"),
        ("id,name\n1,Ada\n2,\n", "Line 3: .*no name"),
        ('id,name\n1,"Ada\n2,Alan\n', "Line 2: .*never closed"),
        ("A" * 200, "at most 120"),
        ("A" * 200_000, "at most 120"),
        ("Ada\n" * (MOST_STUDENTS + 1), "limit is 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_roster_is_refused(text, words):
    with pytest.raises(StatewalkError, match=words):
        parse_roster(text)


def test_a_workbook_is_told_how_to_be_saved(tmp_path):
    with pytest.raises(StatewalkError, match=r"class\.xls: .* Save .* CSV"):
        read_roster(tmp_path / "class.xls")
