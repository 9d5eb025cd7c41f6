"""The orders that give points to another nation, and that count on such a gift."""

from warchest_rules.model.columns import Ref, column
from warchest_rules.model.records import NATION, RESOURCE, Counted, quantity


class Transfer(Counted):
    """An order that gives points to another nation."""

    verb = "transfer"
    about = "Give points to an ally, before either of you spends."
    resource: str | None = column("Item", Ref(RESOURCE), "optional: the resource", blank=None)
    qty: int = quantity("points")
    receiver: str = column("Where", Ref(NATION), "who gets them")

    @property
    def giver(self) -> str:
        return self.nation

    @property
    def addressee(self) -> str:
        return self.receiver


class Expect(Counted):
    """An order that counts on another nation's transfer while its orders are not known."""

    verb = "expect"
    about = "Count on points that an ally has promised, until its own orders are known."
    resource: str | None = column("Item", Ref(RESOURCE), "optional: the resource", blank=None)
    qty: int = quantity("points")
    giver: str = column("From", Ref(NATION), "who promised them")

    @property
    def receiver(self) -> str:
        return self.nation


class TransferByRule(Transfer):
    """A transfer in a game that has none of its own."""

    about = "Give points to another nation, if a house rule allows it."
    since = 2
    resource: str | None = column("Item", Ref(RESOURCE), "the resource", blank=None)


class ExpectByRule(Expect):
    """An expect order in a game that has none of its own."""

    about = "Count on points that a house rule lets another nation give, and that it has promised."
    since = 2
    resource: str | None = column("Item", Ref(RESOURCE), "the resource", blank=None)
