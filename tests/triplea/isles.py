"""Ways to change the small map in isles.xml, and to import the result."""

from pathlib import Path

from typer.testing import CliRunner

from warchest.cli.commands import make_app
from warchest.files.workbook import Workbook
from warchest.template.workbook import unchecked_workbook
from warchest.triplea.importing import import_game

ISLES = Path(__file__).with_name("isles.xml")
TEXT = ISLES.read_text(encoding="utf-8")
DOCTYPE = '<!DOCTYPE game SYSTEM "game.dtd">'


def into(tag, *children):
    return f"</{tag}>", f"{''.join(children)}</{tag}>"


def attach(target, kind, more="", **options):
    inner = "".join(f'<option name="{name}" value="{value}"/>' for name, value in options.items())
    head = (
        f'name="{kind.lower()}Attachment" attachTo="{target}" javaClass="{kind}Attachment" {more}'
    )
    return into("attachmentList", f"<attachment {head}>{inner}</attachment>")


def unit(name, **options):
    return into("unitList", f'<unit name="{name}"/>'), attach(name, "Unit", **options)


def place(qty, name, where, more=""):
    attributes = f'unitType="{name}" territory="{where}" quantity="{qty}" {more}'
    return into("unitInitialize", f"<unitPlacement {attributes}/>")


def rule(name, costs, results):
    inner = [f'<cost resource="{r}" quantity="{n}"/>' for r, n in costs.items()]
    inner += [f'<result resourceOrUnit="{r}" quantity="{n}"/>' for r, n in results.items()]
    return into("production", f'<productionRule name="{name}">', *inner, "</productionRule>")


def sell(name):
    return into("productionFrontier", f'<frontierRules name="{name}"/>')


def setting(name, value):
    return into("game", f'<propertyList><property name="{name}" value="{value}"/></propertyList>')


class Made:
    def __init__(self, path, own_rules=False):
        imported = import_game(path.read_bytes(), path.name, own_rules)
        self.contents, self.tables = imported.contents, imported.contents.tables
        self.losses = "\n".join(imported.losses.screenful())
        self.all_losses, self.doubts = "\n".join(imported.losses.lines()), imported.doubts
        self.map = {row["Territory"]: row for row in self.tables["Map"]}
        self.prices = {row["Item"]: row for row in self.tables["Prices"]}

    def play(self, *orders):
        """The report on the workbook, with these orders of the Reds."""
        headers = ("Order", "Item", "Qty", "Where", "From", "Turn")
        rows = [{"Turn": 1, **dict(zip(headers, order, strict=False))} for order in orders]
        rows = [{header: cell for header, cell in row.items() if cell} for row in rows]
        data = unchecked_workbook(self.contents.plus({"Reds": rows}))
        return Workbook.of(data).verdict.report("")


def codes(report):
    return [finding.code for finding in report.findings]


def command(xml, out, *options):
    arguments = ["import-triplea", str(xml), str(out), *options]
    return CliRunner().invoke(make_app(), arguments, catch_exceptions=False)
