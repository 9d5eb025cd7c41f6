"""An invented map of Global 1940's size, with the forms of rule that real maps use."""

from itertools import pairwise

PLAYERS = [f"Power {letter}" for letter in "ABCDEFGHIJKLMN"]
LANDS = [f"Land {number}" for number in range(210)]
SEAS = [f"{number} Sea Zone" for number in range(127)]
COMMON = {
    "infantry": (3, {"movement": 1, "transportCost": 2}),
    "armour": (6, {"movement": 2, "transportCost": 3, "fuelCost": "1:Oil"}),
    "fighter": (10, {"movement": 4, "isAir": "true", "carrierCost": 1, "blockade": 2}),
    "bomber": (12, {"movement": 6, "isAir": "true", "transportCapacity": 2}),
    "cruiser": (12, {"movement": 2, "isSea": "true", "maxBuiltPerPlayer": 4}),
    "harbour": (15, {"isConstruction": "true", "requiresUnits": "infantry"}),
    "minor": (12, {"isFactory": "true", "canProduceXUnits": 3}),
    "major": (30, {"isFactory": "true", "canProduceXUnits": 10, "whenCapturedChangesInto": "x"}),
    "upgrade": (20, {"isFactory": "true", "canProduceXUnits": 10, "consumesUnits": "1:minor"}),
}


def tag(element, *children, **attributes):
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{element}{written}>{''.join(children)}</{element}>\n"


def attachment(kind, name, target, loop="", **options):
    inner = (tag("option", name=option, value=value) for option, value in options.items())
    java = f"games.strategy.triplea.attachments.{kind}Attachment"
    return tag("attachment", *inner, name=name, attachTo=target, javaClass=java, foreach=loop)


def lands_of(number):
    """A player's 15 territories. The first is its capital, with a major factory."""
    return LANDS[15 * number : 15 * number + 15]


def guards(player):
    return [f"{player} guard {number}" for number in range(3)]


def production():
    """Infantry costs 2, 3 or 4 by player, armour needs Oil, and each player has its own guards."""
    for number, player in enumerate(PLAYERS):
        costs = {unit: {"PUs": price} for unit, (price, _) in COMMON.items()}
        costs |= {"infantry": {"PUs": 2 + number % 3}, "armour": {"PUs": 6, "Oil": 1 + number % 2}}
        costs |= {guard: {"PUs": 4} for guard in guards(player)}
        for unit, cost in costs.items():
            parts = [tag("cost", resource=name, quantity=n) for name, n in cost.items()]
            parts.append(tag("result", resourceOrUnit=unit, quantity=1))
            yield tag("productionRule", *parts, name=f"{player} buys {unit}")
        rules = (tag("frontierRules", name=f"{player} buys {unit}") for unit in costs)
        yield tag("productionFrontier", *rules, name=player)
        yield tag("playerProduction", player=player, frontier=player)
    yield tag("productionFrontier", name="later")


def attachments():
    """Each land is worth 2, and every fifth yields 1 Oil. Two objectives of a player are exact."""
    for unit, (_, options) in COMMON.items():
        yield attachment("Unit", "unitAttachment", unit, **options, attack=1)
    for number, player in enumerate(PLAYERS):
        own, next_door = lands_of(number), lands_of((number + 1) % len(PLAYERS))
        for index, land in enumerate(own):
            more = {"capital": player, "victoryCity": 1} if index == 0 else {}
            more |= {"resources": "1:Oil"} if index % 5 == 0 else {}
            more |= {"originalOwner": PLAYERS[0]} if index == 14 else {}
            more |= {"isImpassable": "true"} if index == 13 else {}
            yield attachment("Territory", "territoryAttachment", land, production=2, **more)
        for name, options in {
            "Home": {"directOwnershipTerritories": f"3:{':'.join(own[:3])}"},
            "Abroad": {"directOwnershipTerritories": f"each:{':'.join(next_door[:3])}"},
            "Allied": {"alliedOwnershipTerritories": f"1:{own[0]}"},
            "War": {"atWarPlayers": f"1:{PLAYERS[number - 1]}"},
            "Once": {"directOwnershipTerritories": own[0], "uses": 1},
        }.items():
            name = f"objectiveAttachment_{player}_{name}"
            yield attachment("Rules", name, player, objectiveValue=5, **options)
    every = ("@Players@", "$Players$")
    yield attachment("Rules", "conditionAttachment_@Players@", *every, rounds="2-+")
    for name, options in {
        "aid": {"resource": "Oil", "resourceCount": 4},
        "list": {"frontier": "later"},
        "levy": {"purchase": "1:infantry"},
    }.items():
        needs = {"conditions": "conditionAttachment_@Players@"}
        yield attachment("Trigger", f"triggerAttachment_{name}", *every, **needs, **options)
    yield attachment("Rules", "rulesAttachment", PLAYERS[4], placementAnyTerritory="true")
    yield attachment("Player", "playerAttachment", PLAYERS[4], destroysPUs="true")
    yield attachment("Tech", "techAttachment", PLAYERS[5], shipyards="true")
    yield attachment("Canal", "canalAttachment", SEAS[0], canalName="The Cut")


def position():
    owners, units, cash = [tag("territoryOwner", territory=SEAS[0], owner=PLAYERS[0])], [], []
    for number, player in enumerate(PLAYERS):
        own = lands_of(number)
        owners += (tag("territoryOwner", territory=land, owner=player) for land in own)
        pieces = [("major", own[0]), ("minor", own[1]), *(("infantry", land) for land in own)]
        units += (
            tag("unitPlacement", unitType=unit, territory=land, quantity=1, owner=player)
            for unit, land in pieces
        )
        cash.append(tag("resourceGiven", player=player, resource="PUs", quantity=40))
        cash.append(tag("resourceGiven", player=player, resource="Oil", quantity=5))
    units.append(tag("unitPlacement", unitType="infantry", territory=LANDS[13], quantity=2))
    yield tag("ownerInitialize", *owners)
    yield tag("unitInitialize", *units)
    yield tag("resourceInitialize", *cash)


def text():
    borders = [*pairwise(LANDS), *zip(LANDS, SEAS * 2, strict=False)]
    units = [*COMMON, *(guard for player in PLAYERS for guard in guards(player))]
    steps = tag("step", name="@Players@End", delegate="end", player="@Players@")
    on = ("National Objectives", "Use Triggers", "SBR Affects Unit Production")
    players = tag("variable", *(tag("element", name=p) for p in PLAYERS), name="Players")
    return tag(
        "game",
        tag("variableList", players),
        tag(
            "map",
            *(tag("territory", name=name) for name in LANDS),
            *(tag("territory", name=name, water="true") for name in SEAS),
            *(tag("connection", t1=one, t2=other) for one, other in borders),
        ),
        tag("resourceList", *(tag("resource", name=name) for name in ("PUs", "Oil", "tokens"))),
        tag(
            "playerList",
            *(tag("player", name=player) for player in PLAYERS),
            *(tag("alliance", player=p, alliance=f"Side {n % 2}") for n, p in enumerate(PLAYERS)),
        ),
        tag("unitList", *(tag("unit", name=name) for name in units)),
        tag(
            "gamePlay",
            tag("delegate", name="end", javaClass="games.strategy.EndTurnDelegate"),
            tag("sequence", tag("forEach", steps, variable="$Players$")),
        ),
        tag("production", *production()),
        tag("attachmentList", *attachments()),
        tag("initialize", *position()),
        tag("propertyList", *(tag("property", name=name, value="true") for name in on)),
    )
