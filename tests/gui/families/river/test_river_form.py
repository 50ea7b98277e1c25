import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from statewalk import load
from statewalk.puzzles.river import Boat, RiverRule, TravellerSpec
from statewalk.support.i18n import set_language


def tick(editor, qtbot, picker, *names):
    editor.press(picker, *names)
    qtbot.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert QApplication.activePopupWidget() is None


def test_rules_survive_a_rename_that_passes_through_another_name(edit):
    editor = edit("wolf-goat-cabbage")
    editor.type("Name of traveller 3", "wolfhound")
    assert editor["Rule 1: who is kept safe"].currentText() == "wolfhound"
    assert editor.verdict().headline == "Solvable in 7 moves"
    assert editor.played().spec.rules == (RiverRule(("wolfhound",), ("wolf", "cabbage"), ("farmer",)),)


def test_a_repeated_or_empty_name_is_explained(edit):
    editor = edit("wolf-goat-cabbage")
    editor.type("Name of traveller 3", "wolf")
    assert "Two travellers are called" in editor.verdict().detail
    editor.type("Name of traveller 3", "")
    assert "needs a name" in editor.verdict().detail


def test_a_removed_traveller_leaves_the_rules(edit):
    editor = edit("wolf-goat-cabbage")
    editor.press("Remove cabbage")
    assert editor.verdict().headline == "Solvable in 3 moves"
    editor.press("Remove wolf")
    assert "Rule 1 needs someone on each side" in editor.verdict().detail
    editor.press("Remove rule 1")
    assert editor.played().spec.rules == ()


def test_building_missionaries_from_nothing(edit, qtbot):
    editor = edit("missionaries:3,0")
    editor.press("Add a traveller")
    editor.type("Name of traveller 2", "cannibal")
    editor.type("Count of cannibal", "3")
    editor.press("Add a rule")
    tick(editor, qtbot, "Rule 1: who is kept safe", "missionary")
    tick(editor, qtbot, "Rule 1: who is the danger", "missionary", "cannibal", "missionary")
    assert "start already breaks a rule" in editor.verdict().detail
    editor.choose("Rule 1: kind of rule", "not outnumbered by")
    assert editor.verdict().headline == "Solvable in 11 moves"
    assert editor.played().code() == "missionaries:3,3"


def test_every_field_of_a_traveller_and_the_boat(edit):
    editor = edit("missionaries:1,0")
    editor.type("Seats", "0")
    assert "needs a limit" in editor.verdict().detail
    editor.type("Greatest weight", "120")
    editor.type("Weight of missionary", "80")
    editor.type("Minutes that missionary takes to cross", "4")
    editor.press("Missionary can row")
    editor.choose("Picture of missionary", "Elder")
    editor.choose("Scenery", "Night bridge")
    spec = editor.played().spec
    assert (spec.boat, spec.scenery) == (Boat(None, 120), "bridge")
    assert spec.travellers == (TravellerSpec("missionary", 1, False, 80, 4, "elder"),)


def test_keys_without_a_control_are_kept(edit, tmp_path):
    path = tmp_path / "oxen.toml"
    path.write_text('kind="river"\nboat={seats=2}\ntravellers=[{name="ox", count=2, plural="oxen", team=3}]')
    editor = edit(path)
    editor.type("Count of ox", "4")
    assert editor.played().spec.travellers == (TravellerSpec("ox", 4, plural="oxen", team=3),)


def test_the_scenery_is_shown_and_can_be_changed(edit):
    editor = edit("monkeys")
    editor.type("Seats", "3")
    assert editor.played().scenery == "jungle"
    editor = edit("monkeys")
    editor.choose("Scenery", "Cherry blossom")
    assert editor.played().scenery == "blossom"


@pytest.mark.parametrize(
    "name", ["restless-gold", "changing-sides", "timid-mouse", "two-kings", "safety-in-numbers"]
)
def test_an_edit_keeps_every_other_key(edit, name):
    editor = edit(name)
    editor.choose("Island", "Must stop there")
    assert editor.played().spec == replace(load(name).spec, island="required")


def test_building_a_rule_on_values(edit):
    editor = edit("missionaries:3,3")
    editor.choose("Rule 1: what is compared", "adding up values")
    editor.type("Value of missionary", "2.5")
    editor.type("Rule 1: the lead that is needed", "0.1")
    editor.choose("Rule 1: where it holds", "only on land")
    editor.press("Cannibal starts on the right")
    assert editor.played().code() == (
        "river:missionary/count=3/value=2.5,cannibal/count=3/start=right:seats=2"
        ":rules=missionary/not_outnumbered_by=cannibal/where=banks/margin=0.1/by=value"
    )


def test_an_impossible_river_is_offered_the_smallest_repair(edit):
    editor = edit("missionaries:6,6")
    assert editor.verdict().headline == "Impossible"
    editor.press("Add an island")
    assert editor.verdict().tone == "solvable"
    assert editor.played().code() == "missionaries:6,6:island=optional"


def test_names_are_shown_in_japanese_and_stored_as_they_were(edit, monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("LANGUAGE", "ja")
            set_language()
            editor = edit("wolf-goat-cabbage")
            assert editor["旅人 2 の名前"].text() == "オオカミ"
            assert editor.dialog.form.spec().travellers == load("wolf-goat-cabbage").spec.travellers
    finally:
        set_language()
