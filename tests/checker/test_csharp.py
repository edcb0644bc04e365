"""Students' bugs, fair readings and real folders, with the C# solution.

The changes in a group are to parts that do not call each other, so one build finds them all.
"""
# ruff: noqa: E501

import shutil

import pytest

from tests.checker.helpers import (
    SOLUTIONS,
    Change,
    assert_found,
    name_of,
    not_ok,
    planted,
    require_dotnet,
    results_of,
    write,
)
from unoadventure.checker import check

pytestmark = pytest.mark.slow

INDEX = "int index = Array.IndexOf(Hand, card);"
FILTER = "Hand.Where((held, i) => i != index)"
TWIN = "held => held.GetCardValue() == card.GetCardValue() && ColorOf(held) == ColorOf(card)"
REJOIN = "players.Enqueue(this);\n        return false;"
BARE_PROJECT = '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>'
NEW_COLOR = "if (DiscardPile.Count > before)"

BUGS = [
    # A published solution, which gives the spec's results for the spec's examples.
    [
        Change("ShuffleDeck", "new Card[rows, 5]", "new Card[Math.Min(rows, 5), 5]"),
        Change("Play", REJOIN, "return false;"),
    ],
    [
        Change("Card", "private string Value", "public string Value"),
        Change("BasicCard", "> 1 || !char", "> 1 && !char"),
        Change("SpecialCard", "throw new UnoException();\n        Color = cardColor;\n    }\n\n", "throw new ArgumentException();\n        Color = cardColor;\n    }\n\n"),
        Change("JokerCard", "penalty > 8", "penalty > 10"),
        Change("Player", "Name { get; }", "Name { get; set; }"),
        Change("GetNumberOfCardsByColor", "counts[color]++", "counts[color] = 1"),
        Change("GetCardsByColor", "?? 4]", "?? 0]"),
        Change("GetMaxIndexCard", "i < cards.Count; i++)\n            if", "i < cards.Count - 1; i++)\n            if"),
        Change("AddPlayers", "foreach (Player player in players)", "Players.Clear(); foreach (Player player in players)"),
        Change("CreateDeck", "penalty += 4", "penalty += 2"),
        Change("DrawCard", "Hand.Append(", "Hand.Prepend("),
        Change("UseCard", INDEX, "int index = Array.FindIndex(Hand, held => held.GetCardValue() == card.GetCardValue());"),
        Change("SkipCard", "players.Enqueue(skipped);", ""),
        Change("ReverseCard", "players.Clear();", "players = new Queue<Player>();"),
        Change("ShuffleDeck", "grid[i % rows, i / rows]", "grid[i / 5, i % 5]"),
        Change("CountPoints", "int.Parse(card.GetCardValue())", "card.GetCardValue()[0]"),
    ],
    [
        Change("GetBestColor", "counts[color] > counts[best]", "counts[color] >= counts[best]"),
        Change("SortCardsWithSameColor", "i < cards.Count - 1;", "i < cards.Count - 1 && i < 5;"),
        Change("AddPlayer", "Players.Enqueue(player);", "if (Players.Count < 4) Players.Enqueue(player);"),
        Change("CreateDeck", "digit <= 9", "digit < 9"),
        Change("PickTwoCard", "drawn < 2", "drawn <= 2"),
        Change("JokerCard.UseCapacity", "players.Dequeue();\n        Enumerable", "players.Peek();\n        Enumerable"),
        Change("DealCards", "round < 7", "round < 6"),
        Change("Play", "ColorOf(card) == actualColor", "ColorOf(card) == (ColorOf(pile.Peek()) ?? actualColor)"),
    ],
    [
        Change("SortHand", "Hand = lists.SelectMany(list => list).ToArray();", ""),
        Change("SpecialCard.UseCapacity", 'case "PickTwo"', 'case "Pick2"'),
        Change("CountPoints", "SpecialCard => 20", "SpecialCard => 25"),
        Change("UseCard", "stack.Push(card);", ""),
    ],
    [
        Change("JokerCard", "penalty > 8", "penalty >= 8"),
        Change("SortHand", "Hand = lists.SelectMany(list => list).ToArray();", "lists.SelectMany(list => list).ToList().CopyTo(Hand);"),
    ],
    [
        Change("Play", "special.UseCapacity(", "((dynamic)special).UseCapacity(", "ok"),
        Change("SkipCard", "players.Dequeue();\n        players", "players.Peek();\n        players"),
    ],
    [Change("PlayGame", "?? player.GetBestColor()", "?? currentColor")],
    [Change("PlayGame", "DiscardPile.Clear();", "")],
]  # fmt: skip

READINGS = [
    [
        Change("Play", "if (card is SpecialCard special)", "if (NbCards == 0) players.Enqueue(this);\nelse if (card is SpecialCard special)", "R2"),
        Change("PlayGame", NEW_COLOR, "", "R5"),
        Change("GetMaxIndexCard", "Ordinal) > 0", "Ordinal) >= 0", "R8"),
        Change("SortHand", "list in lists)", "list in lists[..4])", "R8"),
        Change("UseCard", INDEX, f"int index = Array.FindIndex(Hand, {TWIN});", "R9"),
        Change("CreateDeck", "Deck.Clear();", "", "R10"),
        Change("Card", "private string Value", "protected readonly string Value", "ok"),
    ],
    [
        Change("Play", "sameValue = pile.Count", "sameValue = card is BasicCard && pile.Count", "R3"),
        Change("UseCard", INDEX, f"int index = Array.FindLastIndex(Hand, {TWIN});", "R9"),
        Change("CreateDeck", '{ "Skip", "PickTwo", "Reverse" }', '{ "Reverse", "Skip", "PickTwo" }', "R10"),
        Change("PlayGame", "DiscardPile.Push(top);", "Deck.Add(top);", "R14"),
    ],
]  # fmt: skip


@pytest.fixture(autouse=True)
def _dotnet():
    require_dotnet()


@pytest.mark.parametrize("changes", BUGS + READINGS, ids=name_of)
def test_each_change_earns_its_verdict(changes, tmp_path):
    folder = planted("csharp", tmp_path, *changes)
    assert_found(results_of(folder, *(change.part for change in changes)), changes)


def test_a_declaration_is_shown_beside_the_specs_and_the_rest_is_judged(tmp_path):
    changes = [
        Change("Player", "public ushort NbCards => (ushort)Hand.Length", "public int NbCards => Hand.Length"),
        Change("JokerCard", "JokerCard(ushort penalty)", "JokerCard(int penalty)"),
        Change("", "_penalty = penalty", "_penalty = (ushort)penalty"),
        Change("GetMaxIndexCard", "public int GetMax", "public static int GetMax"),
        Change("GameManager", "Deck { get; set; }", "Deck { get; private set; }"),
        Change("AddPlayers", "Player[] players", "List<Player> players"),
        Change("SkipCard", "public void SkipCard", "void SkipCard"),
        Change("DealCards", "player.DrawCard(Deck);", "{ player.Hand = player.Hand.Append(Deck[0]).ToArray(); Deck.RemoveAt(0); }"),
        Change("SortHand", "SortCardsWithSameColor(list);", "list.Sort((a, b) => string.CompareOrdinal(b.GetCardValue(), a.GetCardValue()));"),
    ]  # fmt: skip
    results = results_of(planted("csharp", tmp_path, *changes))
    assert not_ok(results) == {change.part: "wrong" for change in changes if change.part}
    assert results["Player"].detail.splitlines() == [
        "The spec  public ushort NbCards { get; }",
        "Yours     public int NbCards { get; }",
    ]
    assert "must call SortCardsWithSameColor" in results["SortHand"].detail


def test_a_stored_count_is_wrong_at_the_method_that_leaves_it_stale(tmp_path):
    changes = [
        Change("", "Hand { get; set; }", "Hand { get => _hand; set { _hand = value; NbCards = (ushort)value.Length; } } Card[] _hand;"),
        Change("", "NbCards => (ushort)Hand.Length;", "NbCards { get; private set; }"),
        Change("DrawCard", "Hand = Hand.Append(", "_hand = Hand.Append("),
    ]  # fmt: skip
    assert_found(results_of(planted("csharp", tmp_path, *changes)), changes)


def test_what_dotnet_builds_is_checked_and_showing_off_is_harmless(tmp_path):
    show = "Console.Clear(); Thread.Sleep(2000); Task.Delay(2000).Wait(); Console.SetCursorPosition(Console.WindowWidth, 0);"
    table = "static readonly Action<SpecialCard, Player, Queue<Player>>[] Table = { (card, it, all) => card.SkipCard(it, all) };"
    changes = [
        Change("", "int before =", f'{show} File.ReadAllText("banner.txt"); File.ReadAllText(AppContext.BaseDirectory + "banner.txt"); int before ='),
        Change("", "public ColorEnum Color { get; }", f"public ColorEnum Color {{ get; }} {table}"),
        Change("", 'case "Skip": SkipCard(', 'case "Skip": Table[0](this, '),
        Change("", "Name { get; }", "Name { get { var field = _name; return field; } } string _name;"),
        Change("", "Name = name;", "_name = name;"),
        Change("", "cards[i].GetCardValue()", "ValueOf(ref cards.ToArray()[i])"),
        Change("", "public void SortHand()", "static string ValueOf<T>(ref T card) where T : Card => card.GetCardValue(); public void SortHand()"),
    ]  # fmt: skip
    folder = planted("csharp", tmp_path / "TP [2026]" / "TP [2026]", *changes)
    extras = """#if NET
        partial class Extras { HttpClient web; [GeneratedRegex("a")] private static partial Regex Letter(); }
        #else
        #error
        #endif"""
    items = '<PackageReference Include="xunit" Version="2.4.2" /><Using Include="Xunit" /><Using Include="System.Text.RegularExpressions" /><Compile Remove="Old/**" /><None Update="banner.txt" CopyToOutputDirectory="Always" />'
    project = (folder / "UnoAdventure/UnoAdventure.csproj").read_text()
    files = {
        "Extras.cs": extras,
        "A.cs": "namespace Drafts { class Player { } }",
        "Old/Draft.cs": "not C#",
        "Checks.cs": "class Checks { [Fact] void Plays() {} }",
        "banner.txt": "UNO",
        "global.json": '{"sdk": {"version": "7.0.100"}}',
        "UnoAdventure.csproj": project.replace("</Project>", f"<ItemGroup>{items}</ItemGroup></Project>"),
    }  # fmt: skip
    write(folder / "UnoAdventure", files)
    assert not_ok(results_of(folder.parent)) == {}


@pytest.mark.parametrize("project", [None, "<Project>not XML", BARE_PROJECT])
def test_code_is_built_without_a_project_that_will_do(project, tmp_path):
    folder = planted("csharp", tmp_path) / "UnoAdventure"
    (folder / "Program.cs").unlink()
    (folder / "UnoAdventure.csproj").unlink()
    write(folder, {"UnoAdventure.csproj": project} if project else {})
    assert not_ok(results_of(tmp_path)) == {}


def test_tests_that_need_a_package_and_an_assembly_info_do_not_stop_the_build(tmp_path):
    files = {
        "UnoAdventure.csproj": BARE_PROJECT.replace("</PropertyGroup>", '<ImplicitUsings>enable</ImplicitUsings></PropertyGroup><ItemGroup><Using Include="Shouldly" /></ItemGroup>'),
        "Tests/Helpers.cs": "class Helpers { void Check() => Assert.That(true); }",
        "Properties/AssemblyInfo.cs": '[assembly: System.Reflection.AssemblyTitle("Uno")]',
    }  # fmt: skip
    write(planted("csharp", tmp_path) / "UnoAdventure", files)
    assert not_ok(results_of(tmp_path)) == {}


def test_a_real_folder(tmp_path):
    folder = planted("csharp", tmp_path / "TP 7, é; Alice's")
    project = folder / "UnoAdventure"
    for built in ("bin/Debug", "obj", ".idea"):
        shutil.copytree(project / "Cards", project / built)
    (folder / "Tests").mkdir()
    (folder / "Tests" / "Tests.csproj").write_text('<PackageReference Include="xunit" />')
    (folder / "Tests" / "Usings.cs").write_text("global using Xunit;")
    (folder / "Tests" / "PlayerTests.cs").write_text("class PlayerTests { [Fact] void Plays() {} }")
    (project / "Program.cs").write_text("class Program { static void Main() { /* class Card */ } }")
    for name, encoding in (("Player", "utf-8-sig"), ("GameManager", "utf-16"), ("Enums", "cp1252")):
        text = (project / f"{name}.cs").read_text() + f"class Modèle{name} {{ }}"
        (project / f"{name}.cs").write_text(text, encoding=encoding, newline="\r\n")
    (project / "Enums.cs").rename(project / "Colors.CS")
    before = sorted(folder.rglob("*"))

    report = check(folder)
    assert (report.language, report.error) == ("C#", None)
    assert {result.verdict for result in report.results} == {"ok"}
    assert sorted(folder.rglob("*")) == before
    assert report.notes[0].endswith("UnoAdventure.sln, UnoAdventure/Enums.cs.")
    assert report.notes[1].startswith("On an empty deck, DrawCard throws ArgumentOutOfRange")


def test_unwritten_parts_are_missing_and_blame_goes_through_lambdas(tmp_path):
    changes = [
        Change("", "Hand = Hand.Append(deck[0]).ToArray();\n        deck.RemoveAt(0);", "// To do."),
        Change("", "void SortHand(", "void Later("),
        Change("", "int rows = (Deck.Count + 4) / 5;", "int rows; throw new NotImplementedException();"),
    ]  # fmt: skip
    results = results_of(planted("csharp", tmp_path, *changes), "PlayGame")
    waiting = ["Play", "PickTwoCard", "JokerCard.UseCapacity", "DealCards", "PlayGame"]
    missing = dict.fromkeys(["SortHand", "DrawCard", "ShuffleDeck"], "missing")
    assert not_ok(results) == missing | dict.fromkeys(waiting, "waiting")
    assert {results[part].detail for part in waiting[:-1]} == {"Fix DrawCard first."}
    assert results["PlayGame"].detail == "Fix DrawCard and ShuffleDeck first."
    assert results["SortHand"].detail == "It is absent."


def test_an_odd_colour_costs_one_part_and_a_shared_list_is_named(tmp_path):
    changes = [
        Change("", "ColorBlue = 2", "ColorBleu = 2"),
        Change("", "Hand { get; set; }", "Hand { get => _hand; set => _hand = value; } static Card[] _hand;"),
    ]  # fmt: skip
    assert not_ok(results_of(planted("csharp", tmp_path, changes[0]))) == {"ColorEnum": "wrong"}
    results = results_of(planted("csharp", tmp_path, *changes), "Player")
    assert "Is ColorEnum.ColorBleu meant to be it?" in results["ColorEnum"].detail
    assert results["Player"].detail.startswith("Two players share one list")


def test_the_machines_settings_do_not_fail_a_solution(tmp_path, monkeypatch):
    pinned = write(tmp_path / "temp", {"global.json": '{"sdk": {"version": "6.0.100"}}'})
    monkeypatch.setattr("tempfile.tempdir", str(pinned))
    for name, value in {
        "VERSION": "main",
        "Platform": "x86",
        "MSBUILDTERMINALLOGGER": "on",
    }.items():
        monkeypatch.setenv(name, value)
    changes = [Change("", "Name = name;", 'Name = name.ToString(new System.Globalization.CultureInfo("fr-FR"));')]  # fmt: skip
    project = planted("csharp", tmp_path / "alice", *changes) / "UnoAdventure/UnoAdventure.csproj"
    project.write_text(project.read_text().replace("<Output", "<PlatformTarget>x86</PlatformTarget><Output"))  # fmt: skip
    assert not_ok(results_of(tmp_path / "alice")) == {}


def test_a_project_that_needs_a_newer_sdk_is_not_graded(tmp_path):
    folder = planted("csharp", tmp_path, Change("", "return Value;", "return Value.Future();"))
    project = folder / "UnoAdventure/UnoAdventure.csproj"
    project.write_text(project.read_text().replace("net7.0", "net99.0"))
    report = check(folder)
    assert report.error.startswith("the project needs the .NET SDK 99")
    assert not report.graded


def test_one_object_twice_in_the_deck_with_a_filter_by_reference(tmp_path):
    joker = "Deck.Add(new JokerCard(penalty));"
    changes = [
        Change("", joker, "Deck.Add(copy == 0 ? new JokerCard(penalty) : Deck[52 + penalty / 4]);"),
        Change("", FILTER, "Hand.Where(held => held != card)"),
    ]
    found = not_ok(results_of(planted("csharp", tmp_path, *changes), "UseCard"))
    assert found.pop("UseCard") == "wrong"
    assert set(found.values()) <= {"waiting"}


def test_a_method_that_misbehaves_spoils_only_its_own_part(tmp_path):
    changes = [
        Change("GetBestColor", "var counts = GetNumberOfCardsByColor();", "GetBestColor(); var counts = GetNumberOfCardsByColor();"),
        Change("SortHand", "SortCardsWithSameColor(list);", 'while (true) Console.Write("again");'),
        Change("AddPlayers", "AddPlayer(player);", "Console.ReadLine();"),
        Change("CreateDeck", "Deck.Clear();", "Deck.Capacity = 1 << 28;"),
        Change("SkipCard", "players.Enqueue(skipped);", "Environment.Exit(3);"),
        Change("ShuffleDeck", "= Deck[i];", "= Deck[i + 1];"),
    ]  # fmt: skip
    results = results_of(planted("csharp", tmp_path, *changes))
    got = {part: it.detail.splitlines()[0] for part, it in results.items() if it.verdict == "wrong"}
    lines = (SOLUTIONS / "csharp/UnoAdventure/GameManager.cs").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "= Deck[i];" in text)
    causes = {
        "GetBestColor": "overflows the stack",
        "SortHand": "never ends",
        "AddPlayers": "waits for input",
        "CreateDeck": "runs out of memory",
        "SkipCard": "ends the program, with status 3",
        "ShuffleDeck": f"(UnoAdventure/GameManager.cs, line {line})",
    }
    assert got.keys() == causes.keys()
    assert [part for part, cause in causes.items() if cause not in got[part]] == []


def test_a_solution_that_does_not_compile_gets_the_compilers_errors(tmp_path):
    report = check(planted("csharp", tmp_path, Change("", "return Value;", "return Valeur;")))
    heading, error = report.error.splitlines()
    assert heading == "the solution does not compile:"
    assert error.replace("\\", "/").startswith("UnoAdventure/Cards/Card.cs(14,16): error CS0103")
    assert (report.results, report.graded) == ([], True)
